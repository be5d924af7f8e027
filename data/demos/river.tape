# A river cuts its bed in a hill of sand
# Dam it with stone, and the sand settles behind the dam
Set Scene river

Caption "A spring runs over a hill of sand"
Sleep 6s
Caption "Fast water lifts the grains, and carries them off"
Sleep 6s
Caption "Four times as fast: it digs down to the rock"
Command "speed 4"
Sleep 10s
