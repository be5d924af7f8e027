#include "player/main_menu.h"

#include "player/command.h"

#include <stdio.h>

typedef struct {
    const char *group, *label;
    const char *line; // what choosing it runs
    const char *about;
    const char *key_line; // whose key it shows, if that is not `line`
} MainMenuEntry;

// clang-format off
static const MainMenuEntry entries[] = {
    {"Play", "Scenes", "scene", "Ready-made worlds to play with", NULL},
    {"Play", "Landscapes", "generate", "Caves, islands, dunes or a volcano, new each time", NULL},
    {"Play", "Puzzles", "puzzle", "Things to solve, from a first pour to a descent through caves", NULL},
    {"Play", "The tour", "demo tour", "The best of the game in a minute. Your world waits for you", NULL},
    {"Play", "Demos", "demo", "A scene that plays itself. Your world waits for you", NULL},
    {"Play", "Be a hero", "control", "Paint one with the material hero, then walk it about", NULL},
    {"Paint", "Materials", "palette", "Everything that you can paint with", NULL},
    {"Paint", "Tools", "menu tool", "Lines, boxes, fill, spray, wind and more", "tool next"},
    {"Paint", "Brush size", "menu brush", "The mouse wheel changes it too", "brush bigger"},
    {"Edit", "Undo", "undo", "Take back the last stroke or other change", NULL},
    {"Edit", "Redo", "redo", "Take back an undo", NULL},
    {"Edit", "Start again", "reset", "Empty the world, or restart the puzzle. Undo brings it back", NULL},
    {"Edit", "Select", "tool select", "Drag over a part, to copy, flip or rotate it", "select"},
    {"Edit", "Copy", "copy", "Copy the selection; each click then places one", NULL},
    {"Edit", "Rotate", "rotate right", "Turn the selection or the copy by a quarter", NULL},
    {"Time", "Pause", "pause", "You can paint while the world stands still", NULL},
    {"Time", "Rewind", "rewind", "Go back a second, or drag the bar to go further", NULL},
    {"Time", "Speed", "menu speed", "Slow motion or fast forward", "speed faster"},
    {"Look", "The look", "glyphs", "Draw the world in letters, or more finely", NULL},
    {"Look", "See heat", "menu view", "Colour the world by its heat, pressure or speed", "view"},
    {"Look", "Zoom", "menu zoom", "Look closer, or see all of a large world", "zoom in"},
    {"Files", "Save", "save", "Save the world under a name", NULL},
    {"Files", "Open", "open", "Your saves, and the worlds that were kept for you", NULL},
    {"Files", "Last world", "resume", "The world that you edited last", NULL},
    {"More", "All keys", "help", "Every key, on one screen", NULL},
    {"More", "All commands", "menu all", "Everything else, such as the world's size and edges", NULL},
    {"More", "Quit", "quit", "Your world is kept for next time", NULL},
};
// clang-format on

bool main_menu_add(Player *player) {
    bool added = true;
    for (const MainMenuEntry *entry = entries; entry < entries + sizeof entries / sizeof *entries;
         entry++) {
        if (!command_is_available(player, entry->line)) continue;
        MenuItem item = {0};
        const KeyText key = command_key(player, entry->key_line ? entry->key_line : entry->line);
        snprintf(item.keys, sizeof item.keys, "%s", key.text);
        snprintf(item.label, sizeof item.label, "%s", entry->label);
        snprintf(item.group, sizeof item.group, "%s", entry->group);
        snprintf(item.about, sizeof item.about, "%s", entry->about);
        added &= menu_add(&player->menu, &item, entry->line);
    }
    return added;
}
