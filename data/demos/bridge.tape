# A rope bridge sags under sand, and snaps under one load too many
# Pour more sand on the bridge until it snaps, or set its rope alight
Set Scene bridge
Set ShowPointer true

Caption "Rope ties itself to what it touches, and sags under a load"
Sleep 4s
Caption "A crate is no trouble"
Command "material block"
Command "brush 3"
Drag@300ms 38 8 42 8
Sleep 3s
Caption "A ton of brick is"
Command "material brick"
Command "brush 6"
Drag@500ms 40 3 40 5
Sleep 5s
