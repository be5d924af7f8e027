# A heater boils the water at the foot of a shaft, and the steam throws it out
# Put a heater in the shaft for a wilder one, or a cooler to calm it
Set Scene geyser

Caption "A heater warms the rock under a shaft of water"
Command "view heat"
Sleep 3s
Command "view normal"
Caption "Steam cannot slip past in so narrow a shaft, and throws the water out"
Sleep 8s
Caption "The pond refills it, and it boils again"
Sleep 6s
