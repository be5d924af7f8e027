# A fire-breathing dragon, and a knight who needs a hand
# Put out the dragon's fire with water (w) before it reaches the knight
Set Scene dragon
Set ShowPointer true

Caption "The dragon is a clone of burning oil, and a pump"
Sleep 3s

Caption "Water saves the knight's shield"
Command "material water"
Command "brush 2"
Drag@2s 58 4 54 4

Caption "Ice will not hold for long"
Command "material ice"
Drag@500ms 48 20 48 9
Sleep 3s

Caption "But this dragon is made of glass"
Command "material c4"
Command "brush 3"
Drag@1s 18 15 34 9
Command "material fire"
Drag@300ms 36 7 30 8
Sleep 5s
