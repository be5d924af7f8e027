# The best of the game in a minute
Set ShowKeys true
Set ShowPointer true
Set Paused true

Caption "Welcome to scree"
Command "text 28 30 scree"
Sleep 1.5s
Command "pause off"
Sleep 1.5s

Caption "Paint with the mouse. t is stone, w is water, and g changes the look"
Type "t"
MouseDown 22 9  MouseMove@300ms 27 16  MouseMove@600ms 53 16  MouseMove@300ms 58 9  MouseUp
Type "w]]"
Click@1200ms 36 4
Type "g[["
Sleep 800ms

Caption "m shows all the materials. Oil floats, and it burns"
Type "m"  Sleep 700ms
Type@150ms "oil"  Enter
Drag@700ms 30 4 50 4
Sleep 800ms
Command "material fire"
Drag@600ms 30 11 50 13
Sleep 2.5s

Caption "S opens a scene. The right button erases"
Type "S"  Sleep 700ms
Type@200ms "dam"  Sleep 400ms
Enter
Command "brush 6"
Sleep 500ms
RightDrag@300ms 33 3 34 18
Sleep 4s

Caption "Wire up a switch, and stand back"
Command "scene demolition"
Command "brush 2"
Sleep 500ms
Click 4 19
Click 75 19
Sleep 4.5s

Caption "Missed it? < rewinds, - slows time, and u undoes anything"
Type@400ms "<<<"
Type "-p"
Sleep 3s
Type "+"

Caption "Blocks, ropes and balls tumble, swing and float"
Command "scene wrecking"
Sleep 4.5s

Caption "Machines: one switch starts a chain"
Command "scene workshop"
Sleep 500ms
Click 3 4
Sleep 6s

Caption "Everything has a temperature, and v shows it"
Command "scene volcano"
Hide  Sleep 5s  Show
Sleep 2s
Type "v"
Sleep 2s
Command "view normal"

Caption "N opens the puzzles. In some you are the hero"
Command "puzzle lava"
Command "brush 3"
Drag@1200ms 20 14 59 14
Drag@1200ms 59 14 20 14
Drag@1200ms 20 14 59 14
Sleep 800ms
KeyDown Right  Repeat 8  Sleep 650ms  Up  EndRepeat  KeyUp Right
Sleep 500ms

Caption "G makes a landscape. M is the menu, ? lists the keys, and q quits"
Command "generate islands 3"
Command "brush 2"
Sleep 1.5s
Type "M"  Sleep 2.5s
Escape
Type "s"
Sleep 1s
