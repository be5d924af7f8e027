#include "app/mouse.h"

#include "app/change.h"
#include "app/history.h"
#include "app/status.h"

static void click_status(Game *game, int col, int row) {
    Status status;
    status_lay_out(game, &status);
    for (int i = 0; i < status.count; i++)
        if (box_contains(status.labels[i].box, col, row)) game_command(game, status.labels[i].line);
}

static void visit_minimap(Game *game, int col, int row) {
    const Box map = minimap_box(game);
    if (!map.cols) return;
    const int across = 2 * clamp_int(col - map.col, 0, map.cols - 1) + 1;
    const int up = 2 * clamp_int(map.row + map.rows - 1 - row, 0, map.rows - 1) + 1;
    hand_place(game, (Point){across * world_width(game->world) / (2 * map.cols),
                             up * world_height(game->world) / (2 * map.rows)});
    camera_centre(&game->camera, game->world, game->hand.cursor);
}

static void drag_time(Game *game, int col) {
    const Box track = rewind_track(game);
    const int behind = history_ticks_behind(game->history), last = max_int(track.cols - 1, 1);
    const int kept = behind + history_ticks_ahead(game->history);
    const int place = clamp_int(col - track.col, 0, last);
    change_scrub(game, (place * kept + last - 1) / last - behind);
    game->hand.grip = GRIP_REWIND; // going to another time lets go of everything
}

// Drags the world along, so that the cell that was grabbed stays under the pointer.
static void drag_view(Game *game, int col, int row) {
    const Point grabbed = game->hand.anchor;
    const Rect under = camera_character(&game->camera, hand_cell_at(game, col, row));
    game->camera.x += grabbed.x - under.x;
    game->camera.y += grabbed.y - under.y;
    hand_settle(game);
}

static void move(Game *game, int col, int row) {
    Hand *hand = &game->hand;
    hand->pointer = (Point){col, row};
    hand->by_mouse = true;
    if (hand->grip == GRIP_MINIMAP)
        visit_minimap(game, col, row);
    else if (hand->grip == GRIP_REWIND)
        drag_time(game, col);
    else if (hand->grip == GRIP_MOUSE && hand->held == TOOL_PAN)
        drag_view(game, col, row);
    else
        hand_move(game, hand_cell_at(game, col, row));
}

static Tool tool_of_button(const Game *game, Button button) {
    const Hand *hand = &game->hand;
    if (button == BUTTON_MIDDLE) return TOOL_PAN;
    if (button == BUTTON_RIGHT) return tool_paints(hand->tool) ? hand->tool : TOOL_BRUSH;
    const Kind kind = hand_subject_kind(game);
    const bool flips = material_is_flippable(&world_materials(game->world)->of[kind]);
    return flips && hand->tool == TOOL_BRUSH && hand->kind != KIND_AIR ? TOOL_OPERATE : hand->tool;
}

static void press(Game *game, const Event *event) {
    Hand *hand = &game->hand;
    // A release outside the window may never have come.
    if (hand->grip != GRIP_KEYS) hand_cancel(hand);
    if (event->row == game->rows - 1) {
        click_status(game, event->col, event->row);
        return;
    }
    hand_cancel(hand);
    hand->held = TOOL_PAN; // what makes no mark, for the two grips below
    if (box_contains(minimap_box(game), event->col, event->row)) hand->grip = GRIP_MINIMAP;
    if (history_ticks_ahead(game->history) && event->row == rewind_track(game).row) {
        if (!box_contains(rewind_track(game), event->col, event->row)) return;
        hand->grip = GRIP_REWIND;
    }
    move(game, event->col, event->row);
    if (!hand->grip)
        hand_press(game, GRIP_MOUSE, tool_of_button(game, event->button),
                   event->button == BUTTON_RIGHT);
}

static void release(Game *game, const Event *event) {
    const Hand *hand = &game->hand;
    if (!hand->grip || hand->grip == GRIP_KEYS) return;
    move(game, event->col, event->row);
    hand_release(game);
}

void mouse_handle(Game *game, const Event *event) {
    switch (event->type) {
    case EVENT_PRESS: press(game, event); break;
    case EVENT_RELEASE: release(game, event); break;
    case EVENT_MOVE:
        // A pen that the keys put down belongs to them: a nudge of the mouse must not draw.
        if (game->hand.grip != GRIP_KEYS || !hand_is_pouring(&game->hand))
            move(game, event->col, event->row);
        break;
    case EVENT_WHEEL_UP: game_command(game, "brush bigger"); break;
    case EVENT_WHEEL_DOWN: game_command(game, "brush smaller"); break;
    default: break;
    }
}
