# A one-minute tour of the keys
Set ShowKeys true
Set ShowPointer true

Caption "Welcome to scree. During this tour, p freezes it and q leaves"
Sleep 3s

Caption "Space paints at the cursor, and the arrow keys move it"
Space@400ms 2
Repeat 3  Left@50ms 7  Space  Sleep 300ms  EndRepeat
Sleep 500ms

Caption "Enter puts the pen down, so that it pours, and lifts it again"
Sleep 500ms
Enter  Sleep 1.5s
Left@120ms 8  Sleep 500ms
Enter  Sleep 1s

Caption "t is stone, d dirt, w water, s sand. The mouse paints too"
Sleep 500ms
Type "t"  Sleep 500ms
MouseDown 42 10  MouseMove@400ms 46 16  MouseMove@700ms 66 16  MouseMove@400ms 70 10  MouseUp
Sleep 500ms

Caption "[ and ] change the size of the brush. Hold the button to pour"
Type@500ms "w]]]"
Click 56 3  Sleep 1s
Type@300ms "[[["
Click@1s 52 3
Sleep 1s

Caption "m shows all the materials: type to find one"
Type "m"  Sleep 1.5s
Type@250ms "oil"  Sleep 500ms
Enter
Drag@700ms 50 3 62 3
Sleep 1s

Caption ": opens a command line, and Tab completes a word"
Type@150ms ":mat"  Tab  Sleep 400ms
Type@150ms "fire"  Sleep 400ms
Enter
Caption "Oil floats, and it burns"
Drag@1s 48 9 64 13
Sleep 3s

Caption "v shows heat, pressure and speed"
Type@2s "v"
Type@1s "vvv"

Caption "The right button erases, and so does e"
Sleep 1s
RightDrag@600ms 52 18 52 14
Sleep 3s

Caption "p pauses, < rewinds and > goes forward"
Type@600ms "p<<<>"
Type "p"  Sleep 1.5s

Caption "r empties the world, and u undoes anything"
Sleep 1s
Type@1.2s "ru"

Caption "g draws in half blocks, where the terminal has them"
Type@1.5s "gg"

Caption "? lists every key, Ctrl+S saves, and q quits"
Sleep 1.5s
Type "?"  Sleep 3s
Escape
Type "s"
Sleep 2s
