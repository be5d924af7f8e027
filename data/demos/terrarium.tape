# Bees keep flowers seeding, a tree grows, ants dig and fish graze
# Drop seeds by the water, or press + to watch it grow faster
Set Scene terrarium
Set ShowPointer true

Caption "Seeds and an acorn sprout on damp ground, and bees come"
Sleep 4s

Caption "Ants tunnel, and fungus takes the log"
Command "material ant"
Command "brush 1"
Click 26 9
Sleep 6s

Caption "Weed drinks the pond, and fish graze it back"
Command "material fish"
Click 60 10
Sleep 5s

Caption "Mites eat whatever grows"
Command "material mite"
Click 7 2
Click 10 2
Sleep 8s
