# One switch starts a chain: valve, belts, a sensor, a laser and a water wheel
# Click the green switch at the top left, and follow the chain
Set Scene workshop
Set ShowPointer true

Caption "Belts and motors with no wire run by themselves"
Sleep 2s
Caption "The switch opens a valve, and the belts carry the sand"
Command "speed 1/2"
Click 3 4
Sleep 3.5s
Caption "A sensor feels it, and powers the lamp, the laser and another valve"
Sleep 3s
Command "speed 1"
Caption "The laser has cut the rope, and the water turns the wheel"
Sleep 5s
