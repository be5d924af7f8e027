# A car on two motors drives over rough ground
# Reverse a motor with the operate tool, or draw hills in its way
Set Scene car
Set ShowPointer true
Command "edges wrap"

Caption "Each wheel is a ball, with a dab of motor in its middle"
Sleep 11s
Caption "Give it a load"
Command "material sand"
Command "brush 2"
Drag@1s 8 3 18 3
Sleep 10s
