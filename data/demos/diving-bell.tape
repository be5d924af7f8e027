# Trapped air keeps two diving bells dry
# Right-click the roof of a bell to hole it
Set Scene diving-bell

Caption "The deeper a bell, the more its air is squeezed"
Sleep 4s
Caption "The pressure view shows it"
Command "view pressure"
Sleep 3s
Command "view normal"
Caption "Hole the roof, and the air bubbles out"
Command "material air"
Command "line 56 20 56 23"
Command "line 55 20 55 23"
Sleep 8s
