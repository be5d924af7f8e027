# A jet of steam from a boiler turns a wheel
# Plug the nozzle with wall, and the wheel stops
Set Scene steam-engine

Caption "Water boils, and its steam has only one way out"
Sleep 6s
Caption "The jet strikes the paddles"
Command "view speed"
Sleep 4s
Command "view normal"
Sleep 3s
