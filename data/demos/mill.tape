# A stream turns a mill wheel, which works a hammer
# Pour more water on the wheel, or put something on the anvil
Set Scene mill
Set ShowPointer true

Caption "A hinge is the axle, and falling water does the rest"
Sleep 7s
Caption "Each paddle lifts the hammer, and lets it drop"
Sleep 7s
Caption "Dam the stream, and the wheel runs down"
Command "material stone"
Command "box 57 37 58 39 filled"
Sleep 6s
