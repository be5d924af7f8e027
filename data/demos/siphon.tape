# A full tube lifts water out of its tank, and turns a wheel with it
# Right-click the plug at the foot of the tube; then try a hole in its top
Set Scene siphon
Set ShowPointer true

Caption "The tube is full of water, and plugged"
Command "brush 1"
Sleep 2s
Caption "Pull the plug, and the long leg draws the water uphill"
RightDrag@200ms 45 12 46 12
Sleep 4s
Caption "It runs until air gets in"
Sleep 4s
Caption "Rewound, and coloured by pressure"
Command "rewind 7.5"
Command "view pressure"
Command "pause off"
Sleep 4s
Command "view normal"
Sleep 3s
