#include "support/screen.h"

#include <stdlib.h>
#include <string.h>

Player *screen_game(World *world, int cols, int rows) {
    Player *player = play_world(world, cols, rows);
    player->notice.kind = NOTICE_NONE;
    return player;
}

const Frame *screen_frame(const Player *player, Display display) {
    static View *view;
    view_free(view);
    view = view_new();
    const Frame *frame =
        view_draw(view, player, &(Overlay){0}, display, player->cols, player->rows);
    ck_assert_ptr_nonnull(frame);
    return frame;
}

const char *screen_text(const Player *player, Display display) {
    static char *text;
    free(text);
    return text = frame_text(screen_frame(player, display));
}

void screen_assert(Player *player, Display display, const char *const *rows) {
    const Point cursor = player->cursor.cell;
    player->cursor.cell = (Point){-WORLD_MAX_SIDE, 0};
    const char *whole = screen_text(player, display), *text = whole;
    player->cursor.cell = cursor;
    for (; *rows; text += strlen(*rows++) + 1)
        ck_assert_msg(strncmp(text, *rows, strlen(*rows)) == 0 && text[strlen(*rows)] == '\n',
                      "expected the row \"%s\" in:\n%s", *rows, whole);
}
