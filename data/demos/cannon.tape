# A cannon knocks down a castle
# Put fire to the end of the green fuse
Set Scene cannon

Caption "Gunpowder behind an iron ball"
Sleep 2s
Caption "Light the fuse"
Command "material fire"
Command "brush 2"
Command "goto 3 18"
Command "paint"
Sleep 1s
Caption "The gas of the powder drives the ball out"
Sleep 5s
