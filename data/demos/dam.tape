# A dam springs a leak, and then gives way
# Right-click a hole in the dam, low down, and watch the valley
Set Scene dam
Set ShowPointer true

Caption "A dam, and a village below it"
Command "brush 1"
Sleep 2s

Caption "It springs a leak"
RightDrag@300ms 37 9 31 9
Sleep 2s

Caption "It gives way, in slow motion"
Command "speed 1/2"
Command "brush 6"
RightDrag@300ms 33 3 34 18
Sleep 4s
Command "speed 1"
Wait@20s Still
Sleep 2s
