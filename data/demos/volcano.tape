# A volcano burns its forest and builds new land in the sea
# Wall off the lava with stone (t), or quench it with water (w)
Set Scene volcano
Set ShowPointer true

Caption "Gas in the chamber drives the lava out"
Sleep 6s

Caption "Lava and water give stone and steam"
Sleep 4s

Caption "v shows the heat"
Type "v"
Sleep 3s
Command "view normal"

Caption "Snow will not last long here"
Command "material snow"
Command "brush 1"
Drag@1s 20 2 55 2
Sleep 4s
