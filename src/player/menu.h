// A panel of choices: the palette, the help, the tools, the worlds to open, a question.
// Choosing an item closes the panel and runs the item's command line.
#pragma once

#include "core/scree.h"
#include "io/event.h"
#include "player/box.h"

typedef enum {
    MENU_NONE,
    MENU_PALETTE,  // a grid in groups; typing filters
    MENU_COMMANDS, // the same, of commands
    MENU_HELP,     // columns with keys; any other key closes it and does what it always does
    MENU_LIST,     // one column; typing filters
    MENU_PICKER,   // the same, beside a preview
    MENU_QUESTION, // answered by an item's first letter
} MenuKind;

typedef struct {
    char label[48];
    char keys[32];   // shown before the label, in `keys_cols` columns
    char group[16];  // items of one group must be added together
    char about[120]; // shown at the foot of the panel while the item is selected
    char *line;      // the command line, or NULL if the item only closes the panel
    Kind kind;       // a material to show before the label, in 2 columns, unless KIND_AIR
    bool unlisted;   // is left out until a filter finds it

    // Set by the layout.
    int line_number; // among the lines of items, or -1 if the filter leaves it out
    int column;
    Box box;     // on the screen; empty if it is left out or scrolled away
    Box heading; // where its group's name goes, if it is the first shown of the group
} MenuItem;

typedef struct {
    MenuKind kind;
    char title[120];
    char filter[32];
    MenuItem *items;
    int count, capacity;
    int selected; // -1 if the filter leaves nothing
    int scroll;   // the first line shown
    int lines;    // of items, shown or not

    // Any of these may be empty on a small screen.
    Box frame;   // with a border one character wide, whose top holds the title and the filter
    Box close;   // "[x]", on the top border
    Box body;    // the items and their headings
    Box up;      // on the right border, when there are lines above
    Box down;    // and below
    Box foot;    // the selected item's `about`, over one or two rows
    Box preview; // of MENU_PICKER
    int keys_cols;
} Menu;

// Replaces any open panel with an empty one. It is laid out once the command returns.
void menu_open(Menu *menu, MenuKind kind, const char *title);
// False if memory ran out.
bool menu_add(Menu *menu, const MenuItem *item, const char *line);
void menu_close(Menu *menu);
// A yes-or-no question, which runs `line` on yes.
bool menu_ask(Menu *menu, const char *question, const char *line);

// Places everything within a view, with the selected item in sight.
void menu_lay_out(Menu *menu, int cols, int rows);
// False if the event closed the panel and had no use in it. If it chose an item that has a command
// line, the caller gets that in `chosen`, to run and to free.
bool menu_handle(Menu *menu, const Event *event, char **chosen);
