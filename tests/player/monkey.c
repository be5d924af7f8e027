// Random keys, clicks and resizes, with every material.
#include "player/preview.h"
#include "player/status.h"
#include "player/stroke.h"
#include "support/player.h"

enum { MOST_COLS = 100, MOST_ROWS = 30, EVENTS = 1200 };

static Event random_event(const Player *player, uint64_t *state) {
    static const Key controls[] = {K_ENTER, K_ESCAPE, K_TAB, K_BACKSPACE, ' ', 0xe9};
    const int dice = random_below(state, 100);
    Event event = {.button = 1 + random_below(state, BUTTON_RIGHT)};
    event.col = random_below(state, player->cols + 2) - 1;
    event.row = random_below(state, player->rows + 2) - 1;
    if (dice < 30) {
        event.key = ' ' + random_below(state, 95);
    } else if (dice < 45) {
        event.key = controls[random_below(state, COUNT_OF(controls))];
    } else if (dice < 55) {
        event.key = K_UP + random_below(state, K_SHIFT_TAB - K_UP + 1);
    } else if (dice < 98) {
        event.type = EVENT_PRESS + random_below(state, dice < 92 ? 3 : 5);
    } else {
        event.type = EVENT_RESIZE;
        event.col = random_below(state, dice % 2 ? MOST_COLS : 12);
        event.row = random_below(state, dice % 2 ? MOST_ROWS : 6);
    }
    return event;
}

static void assert_on_screen(const Player *player, Box box) {
    if (!box.cols || !box.rows) return;
    const Box screen = {0, 0, player->cols, player->rows};
    if (!box_contains(screen, box.col, box.row) ||
        !box_contains(screen, box.col + box.cols - 1, box.row + box.rows - 1))
        ck_abort_msg("%dx%d at %d,%d is off a screen of %dx%d", box.cols, box.rows, box.col,
                     box.row, player->cols, player->rows);
}

static void assert_sound(const Player *player) {
    static Preview preview;
    const Point cursor = player->cursor.cell;
    if (!world_contains(player_world(player), cursor.x, cursor.y))
        ck_abort_msg("the cursor left the world");
    if (!rect_contains(camera_area(&player->camera), cursor))
        ck_abort_msg("the cursor left the view");
    Status status;
    status_lay_out(player, &status);
    for (int i = 0; i < status.count; i++) assert_on_screen(player, status.labels[i].box);
    for (int i = 0; i < player->menu.count; i++)
        assert_on_screen(player, player->menu.items[i].box);
    assert_on_screen(player, player->menu.frame);
    assert_on_screen(player, minimap_box(player));
    preview_trace(player, true, &preview);
}

// Large worlds and high speeds have their own tests, and would only make this one slow.
static void keep_quick(Player *player) {
    if (world_width(player_world(player)) * world_height(player_world(player)) > 200 * 100)
        input_command(player, "resize 150x70");
    if (player_clock(player)->speed > 1) input_command(player, "speed 2");
}

static uint64_t play_at_random(uint64_t state, bool batched) {
    Player *player = play_screen(60, 20);
    player->restricted = true;
    for (int i = 0; i < EVENTS; i++) {
        const Event event = random_event(player, &state);
        input_handle(player, &event);
        const int kind = random_below(&state, 8 * world_materials(player_world(player))->count);
        if (kind < world_materials(player_world(player))->count)
            tool_set_material(&player->tool, player_world(player), (Kind)kind);
        stroke_hold(player);
        keep_quick(player);
        if (batched) assert_sound(player);
        const int beats = random_below(&state, 4);
        for (int done = 0; done < beats; done += batched ? beats : 1)
            if (!advance(player, batched ? beats : 1)) ck_abort_msg("out of memory");
    }
    const uint64_t hash = world_hash(player_world(player)) ^ world_tick(player_world(player));
    solo_free(player);
    return hash;
}

TEST_EACH(a_monkey_breaks_nothing_however_the_beats_are_batched, 6) {
    ck_assert(play_at_random(_i + 1, true) == play_at_random(_i + 1, false));
}

// Each is one undo step.
static const char *const changes[] = {
    " ",
    "w Ll",
    "t\rHHJ\r",
    ":tool box\r KL \033",
    ":material block\r]] [[",
    "r",
    ":edges\r",
    ":scene dam\r",
    ":generate caves\r",
    ":resize 50x50\r",
    ":resize screen\r",
    ":select all\rV\033",
    ":select all\rc \033",
    ":select all\r:delete\r\033",
};

TEST_EACH(undo_and_redo_retrace_any_mixture_of_changes_and_play, 4) {
    enum { STEPS = 40 };
    uint64_t state = _i + 1, hashes[STEPS + 1];
    Player *player = play_world(empty_world(60, 38, 1), 60, 20);
    for (int i = 0; i < STEPS; i++) {
        hashes[i] = world_hash(player_world(player));
        type(player, changes[random_below(&state, COUNT_OF(changes))]);
        step(player, random_below(&state, 30));
    }
    hashes[STEPS] = world_hash(player_world(player));
    for (int i = -STEPS + 1; i <= STEPS; i++) {
        type(player, i <= 0 ? "u" : "U");
        ck_assert_uint_eq(world_hash(player_world(player)), hashes[abs(i)]);
    }
    solo_free(player);
}
