# Recorded by scree 1.2.3. Play it
Set Theme { "background": "#123", "brightPurple": "#a0b0c0" }
Set Theme "Builtin Solarized Dark"  Set Width 600px  Set LoopOffset 20 %
Set WindowBar RingsRight  Set MarginFill "#6b50ff"  Set LetterSpacing -1.5
Set Film world  Set Glyphs fine  Set FontFamily "A, 'B'"
Zoom@2s 1/2 4 5  Pan 3 4  Set PlaybackSpeed 2  Click 40.5 3.25
Wait+Screen /(?s)^a[\-z]+$/
