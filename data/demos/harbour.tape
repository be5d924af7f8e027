# A wave machine rocks a boat in a harbour
# Drop a brick by the boat, or blow on its sail with the wind tool
Set Scene harbour

Caption "A paddle on a motor makes the waves"
Sleep 7s
Caption "They lift the boat, and come back from the quay"
Sleep 9s
