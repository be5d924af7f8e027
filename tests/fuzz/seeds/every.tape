# The words that the demos do not use.
Set Seed 7  Set Screen 80x24  Set Size 40x20  Set TickRate 90  Set Paused true
Set TypingSpeed 20ms  Set WaitTimeout 2s  Set WaitPattern /sand/  Set SkipFiles true
Set Framerate 30  Set PlaybackSpeed 0.5  Set Theme { "name": "dark" }  Set FontSize 20
Set Materials
| [slime]
| phase = liquid
Set World
| .::~
| ####
Output demo.cast  Require scree  Env NAME "value"
Bind Ctrl+L "material lava"
Type@10ms `w`  Type 'a"b'  Ctrl+R  Shift+Tab 2  PageUp  Escape  Sleep 90t
RightClick 4 3  MiddleDrag@1s 1 2 7 2  RightMouseDown 1 1  MouseMove 2 2  MouseUp  ScrollUp 3
Resize 100x30  Copy "text"  Paste  Hide  Show
Wait Still  Wait+Screen@10s /(?i)^w[a-z\d]{2,4}(?:er|x)+\b.*$/  Wait+Line /\s\/?/
Repeat 2  Repeat 3  Command "brush 3"  EndRepeat  EndRepeat
Stamp
| :~
Screenshot frame.txt
