// The queries that a terminal is asked, under the names that xterm's and kitty's manuals give them.
#pragma once

#define ASK_STATUS "\033[5n"             // DSR
#define ASK_IDENTITY "\033[c"            // DA1, which every terminal answers
#define ASK_VERSION "\033[>c"            // DA2
#define ASK_NAME "\033[>0q"              // XTVERSION
#define ASK_BACKGROUND "\033]11;?\033\\" // OSC 11
#define ASK_PALETTE "\033]4;255;?\033\\" // OSC 4, for the last of 256 colours
#define ASK_SYNCHRONIZED "\033[?2026$p"  // DECRQM
#define ASK_PIXEL_MOUSE "\033[?1016$p"   // DECRQM
#define ASK_KEYBOARD "\033[?u"           // kitty's progressive enhancement flags
#define ASK_CELL_SIZE "\033[16t"         // XTWINOPS
#define ASK_SIXEL_COLORS "\033[?1;1;0S"  // XTSMGRAPHICS
// Sets a colour, and reads it back by DECRQSS.
#define ASK_TRUE_COLOR "\033[48;2;1;2;3m\033P$qm\033\\\033[m"
// Offers an image of one pixel, which is not kept.
#define ASK_KITTY_GRAPHICS "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
