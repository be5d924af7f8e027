#include "player/preview.h"

#include "player/stroke.h"
#include "room/clip.h"

// A flood is followed this far, in cells, which keeps a frame quick in the largest world.
enum { FLOOD_REACH = 512 };

typedef struct {
    const Player *player;
    Preview *preview;
    Rect view;
    PreviewRole role;
    Kind kind;
    const Edit *only; // if set, marks only the cells of its target
} PreviewPainter;

// Joins it to the last span if it can.
static void add_span(const PreviewPainter *painter, int y, int left, int right) {
    const Rect view = painter->view;
    Preview *preview = painter->preview;
    if (y < view.y || y >= view.y + view.height || right < view.x || left >= view.x + view.width)
        return;
    if (preview->count) {
        PreviewSpan *last = &preview->items[preview->count - 1];
        if (last->cells.y == y && last->cells.x + last->cells.width == left &&
            last->role == painter->role && last->kind == painter->kind) {
            last->cells.width += right + 1 - left;
            return;
        }
    }
    (void)LIST_ADD(*preview,
                   (PreviewSpan){{left, y, right + 1 - left, 1}, painter->role, painter->kind});
}

static void visit_span(void *context, int y, int left, int right) {
    const PreviewPainter *painter = context;
    if (!painter->only) {
        add_span(painter, y, left, right);
        return;
    }
    for (int x = left; x <= right; x++)
        if (world_get(player_world(painter->player), x, y).kind == painter->only->target)
            add_span(painter, y, x, x);
}

static void trace_edit(PreviewPainter painter, Edit edit, PreviewRole role) {
    painter.role = role;
    painter.kind = edit.effect == EFFECT_BLOW ? KIND_AIR : edit.kind;
    if (edit.effect == EFFECT_REPLACE) painter.only = &edit;
    edit_trace(player_world(painter.player), &edit, FLOOD_REACH, visit_span, &painter);
}

static void trace_outline(PreviewPainter painter, Rect area) {
    trace_edit(painter, rect_as_edit(area, SHAPE_BOX), PREVIEW_SELECTION);
}

// Zoomed out, one cell stands for each dot.
static void trace_clip(PreviewPainter painter, const World *clip, Rect place) {
    const World *world = player_world(painter.player);
    const Rect view = painter.view;
    const int span = camera_span(&painter.player->camera);
    const int right =
        min_int(min_int(view.x + view.width, place.x + place.width), world_width(world));
    const int top =
        min_int(min_int(view.y + view.height, place.y + place.height), world_height(world));
    Kind kinds[MAX_KINDS + 1];
    clip_kinds(clip, world, kinds);
    painter.role = PREVIEW_SHAPE;
    for (int y = max_int(max_int(view.y, place.y), 0); y < top; y += span)
        for (int x = max_int(max_int(view.x, place.x), 0); x < right; x += span) {
            painter.kind = kinds[world_get(clip, x - place.x, y - place.y).kind];
            if (painter.kind) add_span(&painter, y, x, min_int(x + span, right) - 1);
        }
}

void preview_trace(const Player *player, bool tip, Preview *preview) {
    const ToolKind tool = player_active_tool(player);
    const PreviewPainter painter = {
        .player = player, .preview = preview, .view = camera_area(&player->camera)};
    preview->count = 0;
    const World *draft = player->draft ? room_world(player->draft) : NULL;
    if (draft) trace_clip(painter, draft, rect_of_world(draft));
    if (player->selection.width) trace_outline(painter, player->selection);
    if (tool == TOOL_SELECT) {
        if (player->stroke.source) trace_outline(painter, stroke_area(player));
    } else if (tool == TOOL_PASTE) {
        if (player->clipboard) trace_clip(painter, player->clipboard, clipboard_place(player));
    } else if (tool_stretches(tool) && player->stroke.source) {
        trace_edit(painter, stroke_edit(player, player->stroke.anchor), PREVIEW_SHAPE);
    } else if (tool == TOOL_FILL) {
        trace_edit(painter, stroke_dab(player), PREVIEW_SHAPE);
    } else if (tip && (tool_paints(tool) || tool_pours(tool))) {
        trace_edit(painter, stroke_dab(player), PREVIEW_TIP);
    }
}
