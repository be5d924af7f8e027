# A counterweight on a hinged arm throws a ball at two towers
# Right-click the rope to shoot
Set Scene trebuchet
Set ShowPointer true

Caption "The arm is block, the weight brick and the pivot a hinge"
Sleep 3s
Caption "Cut the rope"
RightDrag@400ms 9 20 13 20
Sleep 6s
