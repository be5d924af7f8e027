// A tape's Wait.
#include "app/run/state.h"

#include <stdlib.h>
#include <string.h>

static bool is_at_rest(const Game *game) {
    return world_is_still(game->world) && game_idle_beats(game) > 0;
}

static bool screen_matches(Run *run, bool *matches, Error *error) {
    const RunHooks *hooks = &run->setup.hooks;
    char *text = hooks->screen_text(hooks->context, run);
    if (!text) return fail(error, "out of memory");
    const size_t length = strlen(text);
    if (length && text[length - 1] == '\n') text[length - 1] = '\0';
    const char *status = run->player.wait->type == STEP_WAIT_LINE ? strrchr(text, '\n') : NULL;
    *matches = pattern_matches(run->player.pattern, status ? status + 1 : text);
    free(text);
    return true;
}

static bool fail_to_wait(const Run *run, const Step *wait, Error *error) {
    const double seconds = (double)wait->time / TAPE_SECOND;
    if (wait->type == STEP_WAIT_STILL)
        return fail(error, "Wait timed out: the world was not still after %gs%s", seconds,
                    run->game->paused ? "; it is paused" : "");
    return fail(error, "Wait timed out: /%s/ was not on the %s after %gs", wait->text,
                wait->type == STEP_WAIT_LINE ? "status line" : "screen", seconds);
}

bool wait_go_on(Run *run, Error *error) {
    Player *player = &run->player;
    bool over = is_at_rest(run->game);
    if (player->pattern && !screen_matches(run, &over, error)) return false;
    if (over) {
        wait_end(player);
        return true;
    }
    if (!player->patience) return fail_to_wait(run, player->wait, error);
    const uint64_t idle = game_idle_beats(run->game);
    player->pause = !idle                               ? 1
                    : idle < (uint64_t)player->patience ? (int64_t)idle
                                                        : player->patience;
    player->patience -= player->pause;
    return true;
}

bool wait_begin(Player *player, const Step *step, Error *error) {
    player->wait = step;
    player->patience = cues_beats(step->time);
    if (step->text) player->pattern = pattern_new(step->text, error);
    return !step->text || player->pattern;
}

void wait_end(Player *player) {
    pattern_free(player->pattern);
    player->pattern = NULL;
    player->wait = NULL;
}
