#include "support/screen.h"

#include <stdlib.h>
#include <string.h>

Game *screen_game(World *world, int cols, int rows) {
    Game *game = game_new(&(GameSetup){.materials = builtin_materials(),
                                       .world = world,
                                       .seed = 1,
                                       .cols = cols,
                                       .rows = rows,
                                       .paused = true});
    ck_assert_ptr_nonnull(game);
    game->notice.kind = NOTICE_NONE;
    return game;
}

void screen_type(Game *game, const char *keys) {
    for (; *keys; keys++) game_handle(game, &(Event){.type = EVENT_KEY, .key = *keys});
}

const Frame *screen_frame(const Game *game, Display display) {
    static View *view;
    view_free(view);
    view = view_new();
    const Frame *frame = view_draw(view, game, &(Overlay){0}, display, game->cols, game->rows);
    ck_assert_ptr_nonnull(frame);
    return frame;
}

const char *screen_text(const Game *game, Display display) {
    static char *text;
    free(text);
    return text = frame_text(screen_frame(game, display));
}

void screen_assert(Game *game, Display display, const char *const *rows) {
    const Point cursor = game->hand.cursor;
    game->hand.cursor = (Point){-WORLD_MAX_SIDE, 0};
    const char *whole = screen_text(game, display), *text = whole;
    game->hand.cursor = cursor;
    for (; *rows; text += strlen(*rows++) + 1)
        ck_assert_msg(strncmp(text, *rows, strlen(*rows)) == 0 && text[strlen(*rows)] == '\n',
                      "expected the row \"%s\" in:\n%s", *rows, whole);
}
