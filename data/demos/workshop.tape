# Machines at work: a valve, belts, a sensor, a pump, a fan and a laser
# Click the switches, and follow the sand through the machines
Set Scene workshop
Caption "A machine with no wire runs by itself"
Sleep 3s
Caption "The switch opens a valve; the sand reaches a sensor"
Click 2 4
Sleep 5s
Caption "This one fires a laser"
Click 77 3
Sleep 5s
