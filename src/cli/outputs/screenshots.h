// What a tape's Screenshot writes: the screen as text, or a picture as its films show it.
#pragma once

#include "cli/outputs/offscreen.h"

// Set `holds_text`, and leave the rest zero.
typedef struct {
    bool holds_text; // standard output is the game's screen, so text for it waits until the end
    LIST(char *) held;
} Screenshots;

bool screenshot_is_picture(const char *path);
bool screenshots_take(Screenshots *screenshots, Offscreen *offscreen, const Player *player,
                      const Overlay *overlay, const char *path, Error *error);
// And forgets it.
void screenshots_print_held(Screenshots *screenshots);
