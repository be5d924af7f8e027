#include "player/preview.h"
#include "room/clip.h"
#include "support/player.h"

static Player *play_tool(World *world, const char *tool_line) {
    Player *player = play_picture(world);
    type(player, "[t");
    command(player, tool_line);
    return player;
}

static const char *const stretching[] = {"tool line", "tool box", "tool ellipse"};

TEST_EACH(a_shape_is_the_same_by_keys_by_mouse_and_in_its_preview, COUNT_OF(stretching)) {
    Player *keys = play_tool(empty_world(20, 12, 1), stretching[_i]);
    Player *dragged = play_tool(empty_world(20, 12, 1), stretching[_i]);
    drag(dragged, BUTTON_LEFT, 2, 5, 18, 1);
    type(keys, ":goto 2 0\r LLK");
    Preview preview = {0};
    Kind shown[12][20] = {0};
    preview_trace(keys, true, &preview);
    for (const PreviewSpan *span = preview.items; span < preview.items + preview.count; span++)
        for (int x = max_int(span->cells.x, 0); x < min_int(span->cells.x + span->cells.width, 20);
             x++)
            shown[span->cells.y][x] = span->kind;
    free(preview.items);
    ck_assert_int_eq(cells_of(player_world(keys), "stone"), 0);
    type(keys, " ");
    ck_assert_int_gt(cells_of(player_world(keys), "stone"), 16);
    ck_assert(world_hash(player_world(keys)) == world_hash(player_world(dragged)));
    for (int y = 0; y < 12; y++)
        for (int x = 0; x < 20; x++)
            ck_assert_int_eq(shown[y][x], world_get(player_world(keys), x, y).kind);
    solo_free(keys);
    solo_free(dragged);
}

TEST(escape_cancels_a_shape_and_then_the_tool) {
    Player *player = play_tool(empty_world(20, 12, 1), "tool box");
    type(player, " HJ\033");
    ck_assert(player->tool.kind == TOOL_BOX && !room_edits(player->room));
    type(player, "\033");
    ck_assert_int_eq(player->tool.kind, TOOL_BRUSH);
    solo_free(player);
}

TEST(fill_takes_what_the_character_shows) {
    Player *player = play_tool(PICTURE("%%.%", "...%"), "tool fill");
    click(player, 0, 0);
    ASSERT_PICTURE(player_world(player), "##.%", "...%");
    solo_free(player);
}

TEST(replace_changes_only_what_the_stroke_began_on) {
    Player *player = play_tool(PICTURE(":%.:", ":~::"), "tool replace");
    drag(player, BUTTON_LEFT, 0, 0, 3, 0);
    ASSERT_PICTURE(player_world(player), "#%.#", "#~##");
    solo_free(player);
}

TEST(spray_thickens_while_it_is_held) {
    Player *player = play_tool(empty_world(40, 40, 1), "tool spray");
    type(player, "JJ\r");
    const int64_t first = cells_of(player_world(player), "stone");
    step(player, 200);
    ck_assert_int_gt(first, 0);
    ck_assert_int_gt(cells_of(player_world(player), "stone"), 4 * first);
    solo_free(player);
}

TEST(pick_takes_a_material_and_returns_to_the_brush) {
    Player *player = play_tool(PICTURE("%.", ".~"), "tool pick");
    click(player, 1, 0);
    ck_assert_str_eq(material_in_hand(player), "water");
    ck_assert_int_eq(player->tool.kind, TOOL_BRUSH);
    type(player, "hi");
    ck_assert_str_eq(material_in_hand(player), "dirt");
    ck_assert_int_eq(room_edits(player->room), 0);
    solo_free(player);
}

TEST(a_copy_is_pasted_flipped_and_rotated) {
    Player *player = play_picture(PICTURE("#..........", "%%:........"));
    type(player, "Hxllcll");
    type(player, "FP");
    ASSERT_PICTURE(player_world(player), "#....#.....", "%%::%%.....");
    type(player, "ulllRRP");
    ASSERT_PICTURE(player_world(player), "#.....%%:..", "%%:...#....");
    solo_free(player);
}

TEST(a_selection_is_cut_and_turned_in_place_by_the_mouse) {
    Player *player = play_world(PICTURE("....", "....", "#...", "%%:."), 80, 24);
    click_on(player, "brush");
    click_on(player, "select");
    drag(player, BUTTON_LEFT, 38, 22, 40, 22);
    click_on(player, "menu");
    click_on(player, "All commands");
    click_on(player, "rotate");
    click_on(player, "right");
    ASSERT_PICTURE(player_world(player), "....", "%#..", "%...", ":...");
    click_on(player, "menu");
    click_on(player, "All commands");
    click_on(player, "cut");
    ck_assert_int_eq(cells_of(player_world(player), "air"), 16);
    type(player, "uu");
    ASSERT_PICTURE(player_world(player), "....", "....", "#...", "%%:.");
    solo_free(player);
}

TEST(the_wind_blows_the_way_that_it_is_dragged) {
    Player *player = play_tool(empty_world(60, 40, 1), "tool wind");
    drag(player, BUTTON_LEFT, 40, 10, 30, 10);
    ck_assert_int_lt(world_wind(player_world(player), 30, 18).vx, 0);
    solo_free(player);
}

static int aux_at(const Player *player, int x, int y) {
    return world_get(player_world(player), x, y).aux;
}

TEST(a_machine_faces_as_it_is_painted_turned_and_flipped) {
    Player *player = play_picture(empty_world(1, 2, 1));
    type(player, ":material fan\ro ");
    ck_assert_int_eq(aux_at(player, 0, 0) & AUX_FACING, FACING_UP);
    type(player, "f");
    ck_assert_int_eq(aux_at(player, 0, 0) & AUX_FACING, FACING_LEFT);
    type(player, "xF");
    ck_assert_int_eq(aux_at(player, 0, 0) & AUX_FACING, FACING_RIGHT);
    solo_free(player);
}

TEST(a_click_flips_a_switch_and_paints_nothing) {
    Player *player = play_picture(empty_world(3, 2, 1));
    type(player, "[:material switch\r t");
    click(player, 1, 0);
    ck_assert(aux_at(player, 1, 0) & AUX_FLIPPED);
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 0);
    solo_free(player);
}

TEST(a_large_copy_turns_cell_for_cell_and_is_cropped_by_the_edges) {
    World *world = empty_world(150, 140, 1), *pasted = empty_world(100, 100, 1);
    ck_assert(world_generate(world, "caves"));
    const Rect area = {3, 5, 131, 70};
    World *clip = clip_copy(world, area, TURN_CLOCKWISE);
    clip_paste(clip, pasted, (Point){-10, -20});
    int wrong = 0;
    for (int y = 0; y < 100; y++) {
        for (int x = 0; x < 100; x++) {
            const Point from = {area.x + area.width - 1 - (y + 20), area.y + x + 10};
            const Kind kind = rect_contains(area, from) ? world_get(world, from.x, from.y).kind : 0;
            wrong += world_get(pasted, x, y).kind != kind;
        }
    }
    ck_assert(!wrong && cells_of(pasted, "stone"));
    world_free(world);
    world_free(pasted);
    world_free(clip);
}
