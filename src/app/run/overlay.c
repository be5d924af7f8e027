// What a viewer is shown of a tape's keys and pointer.
#include "app/run/state.h"
#include "io/keys.h"

#include <string.h>

enum { KEYS_LIFE = BEATS_PER_SECOND, MOST_KEYS_SHOWN = 28 };

static void show_key(Run *run, Key key) {
    char *keys = run->overlay.keys;
    const KeyText name = key_name(key);
    // A key that is held down would fill the space with its name.
    const char *last = strrchr(keys, ' ') ? strrchr(keys, ' ') + 1 : keys;
    const bool repeated = strlen(name.text) > 1 && strcmp(last, name.text) == 0;
    const size_t length = strlen(keys);
    if (!repeated)
        snprintf(keys + length, sizeof run->overlay.keys - length, "%s%s", length ? " " : "",
                 name.text);
    while (strlen(keys) > MOST_KEYS_SHOWN) {
        const char *rest = strchr(keys, ' ') + 1;
        memmove(keys, rest, strlen(rest) + 1);
    }
    run->player.keys_life = KEYS_LIFE;
}

void overlay_show(Run *run, Event event) {
    Overlay *overlay = &run->overlay;
    const Event pointer = run->player.cues.pointer;
    overlay->idle &= event.type == EVENT_RESIZE;
    if (event.type == EVENT_KEY) {
        overlay->pointer = false;
        // What is typed into the prompt is on the screen already.
        if ((run->tape->show_keys || run->setup.show_keys) && !run->game->prompt.open)
            show_key(run, event.key);
    } else if (event.type != EVENT_PASTE && event.type != EVENT_RESIZE) {
        overlay->pointer = run->tape->show_pointer || run->setup.show_keys;
        overlay->pressed = pointer.button != BUTTON_NONE;
        overlay->col = pointer.col;
        overlay->row = pointer.row;
    }
}

void overlay_age(Run *run, int64_t beats) {
    Player *player = &run->player;
    player->keys_life = player->keys_life > beats ? player->keys_life - beats : 0;
    if (!player->keys_life) *run->overlay.keys = '\0';
}
