# A clock of wire sends sparks to four clones, which reload fireworks for ever
# Press v to see the heat, or erase a wire to stop the clock
Set Scene fireworks
Sleep 15s
