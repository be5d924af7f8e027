#include "player/mouse.h"

#include "player/command.h"
#include "player/puzzle_bar.h"
#include "player/status.h"
#include "player/stroke.h"

static void click_status(Player *player, int col, int row) {
    Status status;
    status_lay_out(player, &status);
    for (int i = 0; i < status.count; i++)
        if (box_contains(status.labels[i].box, col, row))
            command_enter(player, status.labels[i].line);
}

static void click_puzzle_bar(Player *player, int col, int row) {
    PuzzleBar bar;
    puzzle_bar_lay_out(player, &bar);
    for (const Chip *chip = bar.chips; chip < bar.chips + bar.count; chip++)
        if (chip->line && box_contains(chip->box, col, row)) command_enter(player, chip->line);
}

static void visit_minimap(Player *player, int col, int row) {
    const Box map = minimap_box(player);
    if (!map.cols) return;
    const int across = 2 * clamp_int(col - map.col, 0, map.cols - 1) + 1;
    const int up = 2 * clamp_int(map.row + map.rows - 1 - row, 0, map.rows - 1) + 1;
    cursor_place(&player->cursor, &player->camera, player_world(player),
                 (Point){across * world_width(player_world(player)) / (2 * map.cols),
                         up * world_height(player_world(player)) / (2 * map.rows)});
    camera_centre(&player->camera, player_world(player), player->cursor.cell);
}

static void drag_time(Player *player, int col) {
    const Box track = rewind_track(player);
    const int behind = history_ticks_behind(room_history(player->room)),
              last = max_int(track.cols - 1, 1);
    const int kept = behind + history_ticks_ahead(room_history(player->room));
    const int place = clamp_int(col - track.col, 0, last);
    player_act(player,
               (Action){.type = ACTION_SCRUB, .number = (place * kept + last - 1) / last - behind});
    player->stroke.source = STROKE_REWIND; // going to another time lets go of everything
}

// Drags the world along, so that the cell that was grabbed stays under the pointer.
static void drag_view(Player *player) {
    const Point grabbed = player->stroke.anchor;
    const Rect under =
        camera_character(&player->camera, camera_cell_at(&player->camera, player->cursor.pointer));
    player->camera.x += grabbed.x - under.x;
    player->camera.y += grabbed.y - under.y;
    player_settle(player);
}

static void move(Player *player, const Event *event) {
    const int col = event->col, row = event->row;
    const bool exact = event->exact && player->camera.density > 1;
    const Event place = {.col = col,
                         .row = row,
                         .exact = exact,
                         .part_col = event->part_col,
                         .part_row = event->part_row};
    player->cursor.pointer = (Point){event_x(&place), event_y(&place)};
    player->cursor.by_mouse = true;
    if (player->stroke.source == STROKE_MINIMAP)
        visit_minimap(player, col, row);
    else if (player->stroke.source == STROKE_REWIND)
        drag_time(player, col);
    else if (player->stroke.source == STROKE_MOUSE && player->stroke.tool == TOOL_PAN)
        drag_view(player);
    else
        stroke_move(player, camera_cell_at(&player->camera, player->cursor.pointer), exact);
}

static ToolKind tool_of_button(const Player *player, Button button) {
    if (button == BUTTON_MIDDLE) return TOOL_PAN;
    if (button == BUTTON_RIGHT)
        return tool_paints(player->tool.kind) ? player->tool.kind : TOOL_BRUSH;
    const bool flips = material_is_flippable(player_machine_material(player));
    return flips && player->tool.kind == TOOL_BRUSH && player->tool.material != KIND_AIR
               ? TOOL_OPERATE
               : player->tool.kind;
}

static void press(Player *player, const Event *event) {
    // A release outside the window may never have come.
    if (player->stroke.source != STROKE_KEYS) stroke_cancel(&player->stroke);
    if (event->row == player->rows - 1) {
        click_status(player, event->col, event->row);
        return;
    }
    if (event->row < puzzle_bar_rows(player)) {
        click_puzzle_bar(player, event->col, event->row);
        return;
    }
    stroke_cancel(&player->stroke);
    player->stroke.tool = TOOL_PAN; // what makes no mark, for the two drags below
    if (box_contains(minimap_box(player), event->col, event->row))
        player->stroke.source = STROKE_MINIMAP;
    if (room_shows_the_past(player->room) && event->row == rewind_track(player).row) {
        if (!box_contains(rewind_track(player), event->col, event->row)) return;
        player->stroke.source = STROKE_REWIND;
    }
    move(player, event);
    if (!player->stroke.source)
        stroke_press(player, STROKE_MOUSE, tool_of_button(player, event->button),
                     event->button == BUTTON_RIGHT);
}

static void release(Player *player, const Event *event) {
    if (!player->stroke.source || player->stroke.source == STROKE_KEYS) return;
    move(player, event);
    stroke_release(player);
}

void mouse_handle(Player *player, const Event *event) {
    switch (event->type) {
    case EVENT_PRESS: press(player, event); break;
    case EVENT_RELEASE: release(player, event); break;
    case EVENT_MOVE:
        // A pen that the keys put down belongs to them: a nudge of the mouse must not draw.
        if (player->stroke.source != STROKE_KEYS || !stroke_is_pouring(&player->stroke))
            move(player, event);
        break;
    case EVENT_WHEEL_UP: command_enter(player, "brush bigger"); break;
    case EVENT_WHEEL_DOWN: command_enter(player, "brush smaller"); break;
    default: break;
    }
}
