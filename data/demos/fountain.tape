# A pump drives a fountain of two bowls
# Pour oil into the top bowl, and then set fire to it
Set Scene fountain

Caption "A pump in the foot lifts the same water over and over"
Command "goto 76 42"
Sleep 15s
