// What a tape needs of the screen, which is drawn above this layer.
#pragma once

#include "player/player.h"
#include "script/overlay.h"

typedef struct {
    void *context;
    // The player's screen as text, which the caller frees. NULL if memory ran out.
    char *(*text)(void *context, const Player *player);
    bool (*screenshot)(void *context, const Player *player, const Overlay *overlay,
                       const char *path, Error *error);
} ScreenHooks;
