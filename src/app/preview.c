#include "app/preview.h"

#include "app/clipboard.h"

#include <string.h>

// A flood is followed this far, in cells, which keeps a frame quick in the largest world.
enum { FLOOD_REACH = 512 };

typedef struct {
    const Game *game;
    Ghost *pixels;
    Ghost ghost;
    const Edit *only; // if set, marks only the cells of its target
} Sketch;

static void mark_span(const Sketch *sketch, int y, int left, int right) {
    const Camera *camera = &sketch->game->camera;
    const Point low = camera_pixel(camera, (Point){left, y});
    const int grain = (1 << max_int(camera->zoom, 0)) - 1;
    const int last = min_int(camera_pixel(camera, (Point){right, y}).x + grain, camera->cols - 1);
    for (int row = max_int(low.y - grain, 0); row <= min_int(low.y, 2 * camera->rows - 1); row++)
        for (int col = max_int(low.x, 0); col <= last; col++)
            sketch->pixels[row * camera->cols + col] = sketch->ghost;
}

static void visit_span(void *context, int y, int left, int right) {
    const Sketch *sketch = context;
    if (!sketch->only) {
        mark_span(sketch, y, left, right);
        return;
    }
    for (int x = left; x <= right; x++)
        if (world_get(sketch->game->world, x, y).kind == sketch->only->target)
            mark_span(sketch, y, x, x);
}

static void draw_edit(Sketch sketch, Edit edit, GhostRole role) {
    sketch.ghost = (Ghost){(uint8_t)role, edit.effect == EFFECT_BLOW ? KIND_AIR : edit.kind};
    if (edit.effect == EFFECT_REPLACE) sketch.only = &edit;
    edit_trace(sketch.game->world, &edit, FLOOD_REACH, visit_span, &sketch);
}

static void draw_outline(Sketch sketch, Rect area) {
    draw_edit(sketch, rect_as_edit(area, SHAPE_BOX), GHOST_SELECTION);
}

static void draw_clipboard(const Game *game, Ghost *pixels) {
    const Camera *camera = &game->camera;
    const Rect place = clipboard_place(game);
    Kind kinds[MAX_KINDS + 1];
    clip_kinds(game->clipboard, game->world, kinds);
    for (int row = 0; row < 2 * camera->rows; row++) {
        for (int col = 0; col < camera->cols; col++) {
            const Point cell = camera_cell(camera, col, row);
            if (!rect_contains(place, cell) || !world_contains(game->world, cell.x, cell.y))
                continue;
            const Kind kind =
                kinds[world_get(game->clipboard, cell.x - place.x, cell.y - place.y).kind];
            if (kind) pixels[row * camera->cols + col] = (Ghost){GHOST_SHAPE, kind};
        }
    }
}

void preview_draw(const Game *game, Ghost *pixels) {
    const Hand *hand = &game->hand;
    const Tool tool = hand_tool(hand);
    const Sketch sketch = {.game = game, .pixels = pixels};
    memset(pixels, 0, sizeof *pixels * game->camera.cols * game->camera.rows * 2);
    if (game->selection.width) draw_outline(sketch, game->selection);
    if (tool == TOOL_SELECT) {
        if (hand->grip) draw_outline(sketch, hand_area(game));
    } else if (tool == TOOL_PASTE) {
        if (game->clipboard) draw_clipboard(game, pixels);
    } else if (tool_stretches(tool) && hand->grip) {
        draw_edit(sketch, hand_edit(game, hand->anchor), GHOST_SHAPE);
    } else if (tool_paints(tool) || tool_pours(tool)) {
        draw_edit(sketch, hand_edit(game, hand->cursor),
                  tool == TOOL_FILL ? GHOST_SHAPE : GHOST_TIP);
    }
}
