# The props of a mine are blown, and the hill above caves in
# Put fire to the left end of the fuse, in the gallery
Set Scene mine
Set ShowPointer true

Caption "Only three props hold up the rock between the cracks"
Sleep 3.1s
Caption "Light the fuse"
Command "material fire"
Click 14 20
Sleep 4s
Caption "Stone falls and cracks, dirt crumbles, and the rest rides down"
Sleep 6s
