#include "script/overlay.h"

#include "io/keys.h"

#include <stdio.h>
#include <string.h>

enum { KEYS_BEATS = BEATS_PER_SECOND, MOST_KEYS_SHOWN = 28 };

Glyphs overlay_glyphs(const Overlay *overlay, const Player *player) {
    if (!overlay->restyled) return player->glyphs;
    if (overlay->glyphs > GLYPHS_BLOCKS || player->glyphs > GLYPHS_BLOCKS) return overlay->glyphs;
    // Between ascii and blocks the viewer chooses only the start, so that a tape's `g` still shows.
    if (player->mode.named) return player->glyphs;
    return (overlay->glyphs == GLYPHS_BLOCKS) != player->mode.steps % 2 ? GLYPHS_BLOCKS
                                                                        : GLYPHS_ASCII;
}

void overlay_add_key(Overlay *overlay, Key key) {
    char *keys = overlay->keys;
    const KeyText name = key_name(key);
    // A key that is held down would fill the space with its name.
    const char *last = strrchr(keys, ' ') ? strrchr(keys, ' ') + 1 : keys;
    const bool repeated = strlen(name.text) > 1 && strcmp(last, name.text) == 0;
    const size_t length = strlen(keys);
    if (!repeated)
        snprintf(keys + length, sizeof overlay->keys - length, "%s%s", length ? " " : "",
                 name.text);
    while (strlen(keys) > MOST_KEYS_SHOWN && strchr(keys, ' ')) {
        const char *rest = strchr(keys, ' ') + 1;
        memmove(keys, rest, strlen(rest) + 1);
    }
    overlay->keys_beats = KEYS_BEATS;
}

void overlay_show_pace(Overlay *overlay, TickWork work, double rate) {
    if (work.left && work.kind != WORK_BEATS)
        snprintf(overlay->pace, sizeof overlay->pace, "%s %d of %d%s",
                 work.kind == WORK_STEP ? "step" : "replaying", (int)work.done,
                 (int)(work.done + work.left), overlay->playing ? "" : ", Esc stops");
    else if (rate > 0)
        snprintf(overlay->pace, sizeof overlay->pace, "slow world: %.*f ticks/s", rate < 10, rate);
}

void overlay_glide(Overlay *overlay, const Camera *from, int64_t beats) {
    overlay->glide = (Glide){*from, beats, beats};
}

void overlay_age(Overlay *overlay, int64_t beats) {
    overlay->glide.left = max_int64(overlay->glide.left - beats, 0);
    overlay->keys_beats = overlay->keys_beats > beats ? overlay->keys_beats - beats : 0;
    if (!overlay->keys_beats) *overlay->keys = '\0';
}
