# A dam gives way, and the wave takes a village
# Right-click a hole in the dam, low down, and watch the valley
Set Scene dam
Set ShowPointer true

Caption "A dam, and a village below it"
Command "brush 4"
Sleep 2s

Caption "Its foot is dug away"
RightDrag@1s 38 19 34 19
Caption "It gives way, in slow motion"
Command "speed 1/2"
RightDrag@300ms 34 19 32 19
Sleep 6s
Caption "The wave sloshes to and fro"
Command "speed 1"
Sleep 8s
