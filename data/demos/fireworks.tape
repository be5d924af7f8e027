# A clock of wire sends sparks to four clones, which reload fireworks for ever
Set Scene fireworks
Sleep 15s
