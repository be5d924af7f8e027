# A brick on a rope swings through a tower of blocks
# Press < to rewind the crash, or right-click the rope to cut it
Set Scene wrecking
Set ShowPointer true

Caption "Joined cells of block or brick move as one body"
Sleep 5s
Caption "Draw a plank, and it falls when you let go"
Command "material block"
Command "brush 2"
Drag@700ms 56 8 74 9
Sleep 3s
Caption "Balls bounce"
Command "material ball"
Command "brush 3"
Click 8 4
Sleep 300ms
Click 16 2
Sleep 3s
Caption "Cut the rope"
RightDrag@500ms 20 4 40 4
Sleep 4s
