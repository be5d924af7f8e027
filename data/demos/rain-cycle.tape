# A lake boils, gathers as cloud, and rains back
# Paint a cooler among the clouds to make it snow
Set Scene rain-cycle
Set ShowPointer true

Caption "A hot spring boils the lake"
Sleep 4s

Caption "Steam gathers into cloud, and the cloud rains"
Sleep 5s

Caption "Near a cooler it snows instead"
Command "material cooler"
Command "brush 1"
Drag@1s 50 1 70 1
Sleep 6s

Caption "Salt melts the snow"
Command "material salt"
Drag@2s 60 4 78 4
Sleep 4s
