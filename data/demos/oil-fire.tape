# Oil floats, and so does its fire
Set Scene oil-fire
Set ShowPointer true

Caption "A spill in the harbour has caught fire"
Sleep 4s

Caption "Water fights burning wood"
Command "material water"
Command "brush 2"
Drag@1s 66 4 48 4
Drag@1s 48 4 62 4

Caption "But oil burns on, on top of it"
Drag@2s 40 4 16 4
Sleep 5s
