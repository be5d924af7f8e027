# A full tube draws water up and over the side of its tank
# Right-click a hole in the top of the tube, and the siphon stops
Set Scene siphon

Caption "A siphon: the long leg pulls the water uphill"
Command "goto 76 42"
Wait@40s Still
Caption "It runs until air gets in"
Sleep 3s
