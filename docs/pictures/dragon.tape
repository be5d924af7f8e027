# The first picture of the README. `make pictures` plays each tape of this folder.
Output dragon.gif
Set FontSize 13.5
Set Framerate 15
Set WindowBar Colorful
Set Padding 8
Set Scene dragon
Set Glyphs blocks
Set ShowPointer true

Caption ""
Hide  Sleep 1.5s  Show
Sleep 1.5s
Command "material water"
Command "brush 2"
Drag@1.2s 58 3 50 3
Sleep 1s
