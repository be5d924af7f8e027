# Two switches, two fuses: C-4 under a tower, and a hut full of gunpowder
# Click a switch to light its fuse, then press < to see it again
Set Scene demolition
Caption "A click closes the switch, and the spark lights a fuse"
Sleep 1.5s
Click 4 19
Sleep 2.5s
Caption "C-4 shatters brick and stone"
Sleep 3s
Caption "The hut is full of gunpowder"
Click 75 19
Sleep 6s
