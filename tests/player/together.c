// Several players, each with a screen of their own, in one room.
#include "support/player.h"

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
    const Point cell = camera_cell_at(&camera, 20, 5);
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
