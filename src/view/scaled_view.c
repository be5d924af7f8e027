#include "view/scaled_view.h"

#include "view/glyphs.h"
#include "view/hud.h"
#include "view/status_line.h"

// One side is stretched at most this many times as much as the other.
enum { MOST_DISTORTION = 2 };

// Centred, on the status line.
static Box place(const Frame *frame, const Player *player) {
    const int rows = frame->rows - 1, across = player->camera.cols, down = player->camera.rows;
    Box box = {.cols = min_int(frame->cols, MOST_DISTORTION * rows * across / down),
               .rows = min_int(rows, MOST_DISTORTION * frame->cols * down / across)};
    box.col = (frame->cols - box.cols) / 2;
    box.row = rows - box.rows;
    return box;
}

// Which of `count` things lies under the middle of one of `places`.
static int under(int place, int places, int count) {
    return (2 * place + 1) * count / (2 * places);
}

static void draw_world(const Ui *ui, Box box, const ViewportCache *cache) {
    const Viewport viewport = cache->viewport;
    for (int up = 0; up < box.rows; up++) {
        const Dot *lower = viewport_cache_row(cache, under(2 * up, 2 * box.rows, viewport.height));
        const Dot *upper =
            viewport_cache_row(cache, under(2 * up + 1, 2 * box.rows, viewport.height));
        Tile *tiles = frame_row(ui->frame, box.row + box.rows - 1 - up) + box.col;
        for (int col = 0; col < box.cols; col++) {
            const int x = under(col, box.cols, viewport.width);
            tiles[col] = tile_for(ui->colors, upper[x], lower[x]);
        }
    }
}

bool scaled_view_draw(const Ui *ui, const Player *player, const Overlay *overlay, const Frame *own,
                      ViewportCache *cache) {
    const Frame *frame = ui->frame;
    const Camera *camera = &player->camera;
    const Viewport viewport = {camera->x,        camera->y, camera->cols,
                               2 * camera->rows, 1,         player->lens};
    if (!viewport_cache_update(cache, player_world(player), viewport)) return false;
    const Box box = place(frame, player);
    draw_world(ui, box, cache);
    if (player->notice.kind) notice_draw(ui, player);

    const Tile *status = frame_row(own, own->rows - 1);
    for (int col = 0; col < frame->cols; col++)
        frame_row(frame, frame->rows - 1)[col] =
            col < own->cols ? status[col] : ui_style(ui, TEXT_PLAIN);

    Overlay moved = *overlay;
    moved.col = box.col + under(overlay->col, camera->cols, box.cols);
    moved.row = box.row + under(overlay->row, camera->rows, box.rows);
    overlay_draw(ui, &moved);
    return true;
}
