#include "script/wait.h"

#include "script/tape_cursor.h"

#include <stdlib.h>
#include <string.h>

static bool screen_matches(const Wait *wait, const Player *player, const ScreenHooks *screen,
                           bool *matches, Error *error) {
    char *text = screen->text(screen->context, player);
    if (!text) return fail(error, "out of memory");
    const size_t length = strlen(text);
    if (length && text[length - 1] == '\n') text[length - 1] = '\0';
    const char *status = wait->step->type == STEP_WAIT_LINE ? strrchr(text, '\n') : NULL;
    *matches = pattern_matches(wait->pattern, status ? status + 1 : text);
    free(text);
    return true;
}

static bool time_out(const Step *step, bool paused, Error *error) {
    const double seconds = (double)step->time / TAPE_SECOND;
    if (step->type == STEP_WAIT_STILL)
        return fail(error, "Wait timed out: the world was not still after %gs%s", seconds,
                    paused ? "; it is paused" : "");
    return fail(error, "Wait timed out: /%s/ was not on the %s after %gs", step->text,
                step->type == STEP_WAIT_LINE ? "status line" : "screen", seconds);
}

bool wait_check(Wait *wait, const Player *player, const ScreenHooks *screen, int64_t *pause,
                Error *error) {
    const uint64_t idle = player_idle_beats(player);
    bool over = idle > 0 && world_is_still(player_world(player));
    if (wait->pattern && !screen_matches(wait, player, screen, &over, error)) return false;
    if (over) {
        wait_end(wait);
        return true;
    }
    if (!wait->beats_left) return time_out(wait->step, player_clock(player)->paused, error);
    *pause = idle < (uint64_t)wait->beats_left ? max_int64((int64_t)idle, 1) : wait->beats_left;
    wait->beats_left -= *pause;
    return true;
}

bool wait_begin(Wait *wait, const Step *step, Error *error) {
    *wait = (Wait){.step = step, .beats_left = tape_time_in_beats(step->time)};
    if (step->text) wait->pattern = pattern_new(step->text, error);
    return !step->text || wait->pattern;
}

void wait_end(Wait *wait) {
    pattern_free(wait->pattern);
    *wait = (Wait){0};
}
