// Several players, each with a screen of their own, in one room.
#include "io/materials.h"
#include "support/documents.h"
#include "support/player.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Room *room;
    Player *small, *large;
} TwoPlayers;

static TwoPlayers join_both(World *world, bool auto_resize) {
    Room *room = room_new(&(RoomSetup){.world = world,
                                       .materials = builtin_materials(),
                                       .auto_resize = auto_resize,
                                       .history_budget = HISTORY_BUDGET});
    Player *small = player_new(room, &(PlayerSetup){.cols = 40, .rows = 12});
    return (TwoPlayers){room, small, player_new(room, &(PlayerSetup){.cols = 120, .rows = 40})};
}

static void leave_both(TwoPlayers pair) {
    player_free(pair.small);
    player_free(pair.large);
    room_free(pair.room);
}

static const char *material_at(const Room *room, int x, int y) {
    return material_label(room_world(room), world_get(room_world(room), x, y).kind);
}

TEST(two_players_with_different_screens_drive_one_room) {
    const TwoPlayers pair = join_both(empty_world(120, 78, 1), false);
    command(pair.small, "zoom 2");
    type(pair.small, "t:goto 10 4\r");
    type(pair.large, "d:goto 100 60\r");
    const Camera camera = pair.small->camera;
    type(pair.large, " ");
    type(pair.small, " ");
    ck_assert_str_eq(material_at(pair.room, 10, 4), "stone");
    ck_assert_str_eq(material_at(pair.room, 100, 60), "dirt");

    // The same place on each screen is another cell.
    click(pair.large, 20, 5);
    ck_assert_str_eq(material_at(pair.room, 20, 66), "dirt");
    ck_assert_mem_eq(&pair.small->camera, &camera, sizeof camera);
    click(pair.small, 20, 5);
    ck_assert_str_eq(material_at(pair.room, 20, 66), "dirt");
    const Point cell = camera_cell_at(
        &camera, (Point){20 * CHARACTER_PARTS, 5 * CHARACTER_PARTS + CHARACTER_PARTS / 2});
    ck_assert_str_eq(material_at(pair.room, cell.x, cell.y), "stone");

    // Panels, the selection and the clipboard are each player's own. The clock is the room's.
    type(pair.large, ":select all\rcm");
    ck_assert(pair.large->clipboard && pair.large->menu.kind);
    ck_assert(!pair.small->clipboard && !pair.small->menu.kind && !pair.small->selection.width);
    type(pair.small, "p");
    ck_assert(status_shows(pair.large, "paused"));
    leave_both(pair);
}

TEST(both_pour_in_the_same_ticks_until_one_leaves) {
    TwoPlayers pair = join_both(empty_world(120, 78, 1), false);
    type(pair.small, "s:goto 20 70\r\r");
    type(pair.large, "w:goto 100 70\r\r");
    room_advance(pair.room, 30);
    const World *world = room_world(pair.room);
    const int64_t sand = cells_of(world, "sand"), water = cells_of(world, "water");
    ck_assert_int_gt(sand, 20);
    ck_assert_int_gt(water, 20);
    player_free(pair.small);
    pair.small = NULL;
    room_advance(pair.room, 10);
    ck_assert_int_eq(cells_of(world, "sand"), sand);
    ck_assert_int_gt(cells_of(world, "water"), water);
    leave_both(pair);
}

TEST(a_player_follows_what_another_does_to_the_world) {
    const TwoPlayers pair = join_both(empty_world(120, 78, 1), false);
    type(pair.large, "w:select all\r:goto 119 77\r");
    command(pair.small, "resize 30x20");
    const Point cursor = pair.large->cursor.cell;
    ck_assert(world_contains(room_world(pair.room), cursor.x, cursor.y));
    ck_assert_int_eq(pair.large->selection.width, 0);
    type(pair.large, "w\r");
    type(pair.small, "r");
    room_advance(pair.room, 10);
    ck_assert(!pair.large->stroke.source && !cells_of(room_world(pair.room), "water"));
    leave_both(pair);
}

TEST(a_world_that_follows_the_screen_fills_the_largest) {
    const TwoPlayers pair = join_both(empty_world(40, 22, 1), true);
    ck_assert_int_eq(world_width(room_world(pair.room)), 120);
    resize_screen(pair.small, 50, 60);
    ck_assert_int_eq(world_width(room_world(pair.room)), 120);
    ck_assert_int_eq(world_height(room_world(pair.room)), 118);
    leave_both(pair);
}

static TwoPlayers share(Role first, Role second, bool owned) {
    Room *room = room_new(&(RoomSetup){.world = empty_world(40, 22, 1),
                                       .materials = builtin_materials(),
                                       .history_budget = HISTORY_BUDGET});
    Player *ann = player_new(room, &(PlayerSetup){.cols = 40, .rows = 12, .name = "ann"});
    player_act(ann, (Action){.type = ACTION_SHARE, .on = owned});
    player_act(ann, (Action){.type = ACTION_JOIN, .join = {"ann", first}});
    const PlayerSetup bob = {.cols = 60, .rows = 20, .name = "bob", .role = second};
    return (TwoPlayers){room, ann, player_new(room, &bob)};
}

static bool is_refused(Player *player, const char *line) {
    player->notice = (Notice){0};
    input_command(player, line);
    const bool refused = player->notice.kind == NOTICE_ERROR;
    player->notice = (Notice){0};
    return refused;
}

TEST(undo_takes_back_your_own_stroke_as_far_as_it_is_as_you_left_it) {
    const TwoPlayers pair = share(ROLE_OWNER, ROLE_GUEST, true);
    type(pair.small, "t:line 0 5 9 5\r");
    type(pair.large, "d:line 3 0 3 9\rt:line 6 0 6 9\r");
    type(pair.small, "u");
    ck_assert_int_eq(cells_of(room_world(pair.room), "stone"), 10);
    ck_assert_int_eq(cells_of(room_world(pair.room), "dirt"), 10);
    type(pair.small, "u");
    ck_assert_str_eq(pair.small->notice.text, "nothing to undo");
    type(pair.large, "uu");
    ck_assert_int_eq(cells_of(room_world(pair.room), "air"), 40 * 22);
    type(pair.large, "U");
    ck_assert_int_eq(cells_of(room_world(pair.room), "dirt"), 10);
    leave_both(pair);
}

TEST(a_guest_is_told_why_a_stamp_with_a_new_material_is_not_pasted) {
    const TwoPlayers pair = share(ROLE_OWNER, ROLE_GUEST, true);
    static Materials more;
    more = *builtin_materials();
    const char text[] = "[slime]\n";
    ck_assert(materials_read(&more, "mine", text, strlen(text), &(Error){0}));
    World *stamp = world_new(&more, 1, 1, 1);
    fill(stamp, "slime", (Rect){0, 0, 1, 1});
    player_set_clipboard(pair.large, stamp);
    type(pair.large, "PP");
    assert_contains(pair.large->notice.text, "add a material: only the room's owner");
    leave_both(pair);
}

TEST(undo_spares_the_grains_of_another_that_lie_where_yours_were) {
    const TwoPlayers pair = share(ROLE_OWNER, ROLE_GUEST, true);
    type(pair.small, "s:line 0 1 39 1\r");
    room_advance(pair.room, 60);
    type(pair.large, "s:line 0 15 39 15\r");
    room_advance(pair.room, 200);
    type(pair.small, "u");
    ck_assert_int_eq(cells_of(room_world(pair.room), "sand"), 80);
    ck_assert(strstr(pair.small->notice.text, "too late"));
    leave_both(pair);
}

TEST(the_work_of_one_who_has_left_is_not_undone_by_one_who_is_now_alone) {
    TwoPlayers pair = share(ROLE_OWNER, ROLE_GUEST, true);
    type(pair.small, "t:line 0 5 9 5\r");
    type(pair.large, "d:line 0 8 9 8\r");
    player_free(pair.large);
    pair.large = NULL;
    type(pair.small, "t:line 0 12 9 12\ruuu");
    ck_assert_int_eq(cells_of(room_world(pair.room), "stone"), 0);
    ck_assert_int_eq(cells_of(room_world(pair.room), "dirt"), 10);
    leave_both(pair);
}

TEST_EACH(whatever_the_order_undoing_every_stroke_leaves_the_world_as_it_was, 20) {
    static const char *const paints[] = {"stone", "dirt", "wall", "eraser"};
    const TwoPlayers pair = share(ROLE_OWNER, ROLE_GUEST, true);
    Player *players[] = {pair.small, pair.large};
    int strokes[2] = {0};
    uint64_t state = _i + 1;
    command(pair.small, "pause on");
    for (int i = 0; i < 30; i++) {
        char line[80];
        const int who = random_below(&state, 2);
        snprintf(line, sizeof line, "material %s", paints[random_below(&state, COUNT_OF(paints))]);
        command(players[who], line);
        const int x = random_below(&state, 12), y = random_below(&state, 12);
        snprintf(line, sizeof line, "box %d %d %d %d filled", x, y, x + 6, y + 4);
        command(players[who], line);
        strokes[who]++;
    }
    while (strokes[0] + strokes[1]) {
        const int who = random_below(&state, 2);
        if (strokes[who]) type(players[who], "u"), strokes[who]--;
    }
    ck_assert_int_eq(cells_of(room_world(pair.room), "air"), 40 * 22);
    leave_both(pair);
}

static const char *const changes_to_everything[] = {
    "reset",      "scene dam", "generate caves", "resize 50x50", "edges wrap",
    "rewind 0.1", "pause on",  "step",           "speed 2",      "tick-rate 30"};

TEST_EACH(what_changes_everything_belongs_to_the_owner, COUNT_OF(changes_to_everything)) {
    const TwoPlayers pair = share(ROLE_OWNER, ROLE_GUEST, true);
    type(pair.large, "s ");
    room_advance(pair.room, 10);
    const uint64_t hash = world_hash(room_world(pair.room));
    const Clock clock = *room_clock(pair.room);
    ck_assert(is_refused(pair.large, changes_to_everything[_i]));
    ck_assert_uint_eq(world_hash(room_world(pair.room)), hash);
    ck_assert_mem_eq(room_clock(pair.room), &clock, sizeof clock);
    ck_assert(!is_refused(pair.small, changes_to_everything[_i]));
    leave_both(pair);
}

TEST_EACH(with_no_owner_it_belongs_to_whoever_is_alone, 2) {
    const bool owner_is_away = _i;
    TwoPlayers pair = share(ROLE_GUEST, ROLE_GUEST, owner_is_away);
    ck_assert(is_refused(pair.small, "reset") && is_refused(pair.small, "pause on"));
    ck_assert(is_refused(pair.small, "kick bob"));
    player_free(pair.large);
    pair.large = player_new(pair.room, &(PlayerSetup){.name = "cy", .role = ROLE_WATCHER});
    ck_assert(!is_refused(pair.small, "pause on"));
    ck_assert(is_refused(pair.small, "reset") == owner_is_away);
    leave_both(pair);
}

TEST(a_watcher_looks_and_talks_but_changes_nothing) {
    const TwoPlayers pair = share(ROLE_OWNER, ROLE_WATCHER, true);
    type(pair.large, "s \r");
    drag(pair.large, BUTTON_LEFT, 20, 12, 30, 14);
    room_advance(pair.room, 5);
    ck_assert_uint_eq(room_edits(pair.room), 0);
    ck_assert(!is_refused(pair.large, "zoom 2") && !is_refused(pair.large, "say nice"));
    command(pair.small, "who");
    ck_assert_str_eq(pair.small->notice.text, "2 here: ann (you, owner), bob (watching)");
    command(pair.small, "kick BOB");
    ck_assert(pair.large->quit && !pair.small->quit);
    leave_both(pair);
}

TEST(held_strokes_hang_still_and_then_fall_as_one_body) {
    const TwoPlayers pair = share(ROLE_OWNER, ROLE_GUEST, true);
    type(pair.large, "a:material block\r:line 10 15 20 15\r");
    room_advance(pair.room, 60);
    type(pair.large, ":line 0 0 5 5\ru:line 15 16 15 20\r");
    room_advance(pair.room, 60);
    ck_assert(status_shows(pair.large, "holding") && !cells_of(room_world(pair.room), "block"));
    type(pair.large, "a");
    room_advance(pair.room, 300);
    ck_assert_int_eq(cells_of(room_world(pair.room), "block"), 16);
    ck_assert_str_eq(material_at(pair.room, 10, 0), "block");
    ck_assert_str_eq(material_at(pair.room, 15, 5), "block");
    leave_both(pair);
}

TEST_EACH(held_strokes_stay_held_through_a_rewind_and_a_resize, 3) {
    const TwoPlayers pair = share(ROLE_OWNER, ROLE_GUEST, true);
    const int width = world_width(room_world(pair.room));
    type(pair.small, " ..");
    type(pair.large, "at:line 10 15 20 15\r");
    char resize[40];
    snprintf(resize, sizeof resize, ":resize %dx90\r%s", width + 8, _i == 2 ? "u" : "");
    type(pair.small, _i ? resize : "<>");
    type(pair.large, "a");
    const Rect line = {_i == 1 ? 14 : 10, 15, 11, 1};
    ck_assert_int_eq(cells_in(room_world(pair.room), "stone", line), 11);
    ck_assert(!pair.large->clipboard);
    leave_both(pair);
}

TEST(held_strokes_are_kept_as_a_copy_when_the_world_goes) {
    const TwoPlayers pair = share(ROLE_OWNER, ROLE_GUEST, true);
    type(pair.large, "at:line 10 15 20 15\r");
    type(pair.small, "r");
    ck_assert(!pair.large->draft && cells_of(pair.large->clipboard, "stone") == 11);
    leave_both(pair);
}

TEST(names_and_chat_stay_text_and_a_name_that_is_taken_gets_a_number) {
    const TwoPlayers pair = share(ROLE_OWNER, ROLE_GUEST, true);
    const Members *members = room_members(pair.room);
    ck_assert_str_eq(members->of[room_join(pair.room, "Bob", ROLE_GUEST)].name, "Bob-2");
    ck_assert_str_eq(members->of[room_join(pair.room, "\033[2Jx", ROLE_GUEST)].name, "?[2Jx");
    command(pair.large, "say \033]0;hi\a");
    ck_assert_str_eq(members->chat[CHAT_LINES - 1].text, "bob: ?]0;hi?");
    int said = 1;
    while (!is_refused(pair.large, "say again")) ck_assert_int_lt(++said, 20);
    leave_both(pair);
}

static const char *const vast_changes[] = {"t:box 0 0 1023 599 filled\r",
                                           ":select all\r:flip vertical\r"};

TEST_EACH(a_vast_change_is_undone_alone_and_in_company, 2 * COUNT_OF(vast_changes)) {
    TwoPlayers pair = join_both(empty_world(1024, 600, 1), false);
    if (_i % 2) player_free(pair.large), pair.large = NULL;
    type(pair.small, "d:line 0 0 9 0\r");
    type(pair.small, vast_changes[_i / 2]);
    ck_assert_str_ne(material_at(pair.room, 5, 0), "dirt");
    ck_assert_str_eq(material_at(pair.room, 5, 599), _i / 2 ? "dirt" : "stone");
    type(pair.small, "u");
    ck_assert_str_eq(material_at(pair.room, 5, 0), "dirt");
    ck_assert_int_eq(world_get(room_world(pair.room), 5, 599).kind, KIND_AIR);
    leave_both(pair);
}

// At this size the last tiles are cut short both ways.
TEST(undoing_a_vast_change_spares_what_another_has_done_since) {
    const TwoPlayers pair = join_both(empty_world(1003, 601, 1), false);
    const World *world = room_world(pair.room);
    type(pair.large, ":material wood\r:line 0 300 1002 300\r");
    const uint64_t before = world_hash(world);
    type(pair.small, "t:box 0 0 1002 600 filled\ru");
    ck_assert_uint_eq(world_hash(world), before);
    type(pair.small, "U");
    ck_assert_int_eq(cells_of(world, "stone"), 1003 * 601);
    type(pair.large, "d:line 0 5 9 5\rt:line 983 600 1002 600\r");
    type(pair.small, "u");
    ck_assert_int_eq(cells_of(world, "wood"), 1003);
    ck_assert_int_eq(cells_of(world, "dirt"), 10);
    ck_assert_int_eq(cells_of(world, "stone"), 20);
    type(pair.small, "U");
    ck_assert_int_eq(cells_of(world, "stone"), 1003 * 601 - 10);
    leave_both(pair);
}

TEST_EACH(undoing_a_stroke_over_a_vast_change_shows_that_only_if_it_stands, 2) {
    const TwoPlayers pair = join_both(empty_world(1003, 601, 1), false);
    const World *world = room_world(pair.room);
    type(pair.large, ":material wood\r:line 0 300 1002 300\r");
    type(pair.small, "t:box 0 0 1002 600 filled\r");
    type(pair.large, "d:line 200 295 200 305\r");
    type(pair.small, _i ? "uU" : "u");
    type(pair.large, "u");
    ck_assert_int_eq(cells_of(world, "dirt"), 0);
    ck_assert_int_eq(cells_of(world, "stone"), _i ? 1003 * 601 : 0);
    ck_assert_int_eq(cells_of(world, "wood"), _i ? 0 : 1003);
    leave_both(pair);
}
