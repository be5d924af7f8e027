# Oil floats, and so does its fire
# The oil is alight: save the pier with water (w), or a wall of stone (t)
Set Scene oil-fire
Set ShowPointer true

Caption "A spill in the harbour has caught fire"
Sleep 2s

Caption "Water only sinks under burning oil"
Command "material water"
Command "brush 2"
Drag@1500ms 16 4 34 4
Sleep 2s

Caption "But it fights burning wood"
Drag@1s 66 4 48 4
Drag@1s 48 4 68 4
Drag@1s 68 4 54 4
Sleep 3s
