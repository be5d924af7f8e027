# A generated landscape, as a terminal with graphics shows it.
Set FontSize 13.5
Set WindowBar Colorful
Set Padding 8
Set Generate islands
Set Glyphs pixels

Caption ""
Command "material lava"
Command "ellipse 150 150 172 172 filled"
Sleep 3s
Screenshot pixels.png
