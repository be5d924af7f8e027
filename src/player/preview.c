#include "player/preview.h"

#include "player/stroke.h"
#include "room/clip.h"

#include <string.h>

// A flood is followed this far, in cells, which keeps a frame quick in the largest world.
enum { FLOOD_REACH = 512 };

typedef struct {
    const Player *player;
    Ghost *pixels;
    Ghost ghost;
    const Edit *only; // if set, marks only the cells of its target
} PreviewPainter;

static void mark_span(const PreviewPainter *painter, int y, int left, int right) {
    const Camera *camera = &painter->player->camera;
    const Point low = camera_pixel(camera, (Point){left, y});
    const int grain = (1 << max_int(camera->zoom, 0)) - 1;
    const int last = min_int(camera_pixel(camera, (Point){right, y}).x + grain, camera->cols - 1);
    for (int row = max_int(low.y - grain, 0); row <= min_int(low.y, 2 * camera->rows - 1); row++)
        for (int col = max_int(low.x, 0); col <= last; col++)
            painter->pixels[row * camera->cols + col] = painter->ghost;
}

static void visit_span(void *context, int y, int left, int right) {
    const PreviewPainter *painter = context;
    if (!painter->only) {
        mark_span(painter, y, left, right);
        return;
    }
    for (int x = left; x <= right; x++)
        if (world_get(player_world(painter->player), x, y).kind == painter->only->target)
            mark_span(painter, y, x, x);
}

static void draw_edit(PreviewPainter painter, Edit edit, GhostRole role) {
    painter.ghost = (Ghost){(uint8_t)role, edit.effect == EFFECT_BLOW ? KIND_AIR : edit.kind};
    if (edit.effect == EFFECT_REPLACE) painter.only = &edit;
    edit_trace(player_world(painter.player), &edit, FLOOD_REACH, visit_span, &painter);
}

static void draw_outline(PreviewPainter painter, Rect area) {
    draw_edit(painter, rect_as_edit(area, SHAPE_BOX), GHOST_SELECTION);
}

static void draw_clip(const Player *player, const World *clip, Rect place, Ghost *pixels) {
    const Camera *camera = &player->camera;

    Kind kinds[MAX_KINDS + 1];
    clip_kinds(clip, player_world(player), kinds);
    for (int row = 0; row < 2 * camera->rows; row++) {
        for (int col = 0; col < camera->cols; col++) {
            const Point cell = camera_cell(camera, col, row);
            if (!rect_contains(place, cell) ||
                !world_contains(player_world(player), cell.x, cell.y))
                continue;
            const Kind kind = kinds[world_get(clip, cell.x - place.x, cell.y - place.y).kind];
            if (kind) pixels[row * camera->cols + col] = (Ghost){GHOST_SHAPE, kind};
        }
    }
}

void preview_draw(const Player *player, Ghost *pixels) {
    const ToolKind tool = player_active_tool(player);
    const PreviewPainter painter = {.player = player, .pixels = pixels};
    memset(pixels, 0, sizeof *pixels * player->camera.cols * player->camera.rows * 2);
    const World *draft = player->draft ? room_world(player->draft) : NULL;
    if (draft) draw_clip(player, draft, rect_of_world(draft), pixels);
    if (player->selection.width) draw_outline(painter, player->selection);
    if (tool == TOOL_SELECT) {
        if (player->stroke.source) draw_outline(painter, stroke_area(player));
    } else if (tool == TOOL_PASTE) {
        if (player->clipboard)
            draw_clip(player, player->clipboard, clipboard_place(player), pixels);
    } else if (tool_stretches(tool) && player->stroke.source) {
        draw_edit(painter, stroke_edit(player, player->stroke.anchor), GHOST_SHAPE);
    } else if (tool_paints(tool) || tool_pours(tool)) {
        draw_edit(painter, stroke_dab(player), tool == TOOL_FILL ? GHOST_SHAPE : GHOST_TIP);
    }
}
