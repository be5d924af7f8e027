# Gas in a cave drives its water up a pipe, again and again
# Press v twice to see the pressure
Set Scene geyser

Caption "A fumarole belches gas under the roof of the cave"
Sleep 7s
Caption "The pressure throws the water out, and a spring refills the cave"
Command "view pressure"
Sleep 5s
Command "view normal"
Sleep 3s
