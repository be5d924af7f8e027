# A half adder of wires and inverters: the switches A and B light the sum and the carry
# Click the two switches at the left, and watch the lamps add them up
Set Scene adder
Caption "0 + 0 = 0"
Sleep 3s
Click 17 7
Caption "1 + 0 = 1: the sum lights"
Sleep 3.5s
Click 17 17
Caption "1 + 1 = 2: the carry lights"
Sleep 3.5s
Click 17 7
Caption "0 + 1 = 1"
Sleep 3.5s
