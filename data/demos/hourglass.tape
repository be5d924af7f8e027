# Sand runs through an hourglass, which is then turned over
# When the sand has run out, type :select all and press V to turn it over
Set Scene hourglass

Caption "An hourglass"
Wait@30s Still
Sleep 1s

Caption "Select all, flip it, and it runs again"
Command "select all"
Sleep 1s
Command "flip vertical"
Command "cancel"
Wait@30s Still
Sleep 2s
