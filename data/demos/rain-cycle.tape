# A hot spring makes the clouds, which water a garden and snow on a peak
# Pour lava in the lake for a storm, or put a heater on the snow
Set Scene rain-cycle
Set ShowPointer true

Caption "A hot spring boils the lake, and the steam gathers into cloud"
Sleep 4s

Caption "Lava makes a storm of it"
Command "material lava"
Command "brush 1"
Drag@500ms 4 14 12 14
Sleep 3s

Caption "A wind blows it inland, where it rains on the garden"
Command "tool wind"
Repeat 2  Drag@1s 6 4 50 4  EndRepeat
Command "tool brush"
Sleep 3s

Caption "Over the cold peak it snows"
Command "view heat"
Sleep 3s
Command "view normal"

Caption "Salt thaws the snow, and it runs back to the lake"
Command "material salt"
Command "brush 1"
Drag@1500ms 60 3 72 2
Sleep 5s
