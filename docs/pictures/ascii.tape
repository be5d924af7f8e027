# The default look, which any terminal can show.
Set FontSize 13.5
Set WindowBar Colorful
Set Padding 8
Set Scene volcano

Caption ""
Sleep 4s
Screenshot ascii.png
