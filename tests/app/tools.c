#include "app/clipboard.h"
#include "app/preview.h"
#include "support/player.h"

static Game *play_tool(World *world, const char *tool_line) {
    Game *game = play_picture(world);
    type(game, "[t");
    command(game, tool_line);
    return game;
}

static const char *const stretching[] = {"tool line", "tool box", "tool ellipse"};

TEST_EACH(a_shape_is_the_same_by_keys_by_mouse_and_in_its_preview, COUNT_OF(stretching)) {
    Game *keys = play_tool(empty_world(20, 12, 1), stretching[_i]);
    Game *dragged = play_tool(empty_world(20, 12, 1), stretching[_i]);
    drag(dragged, BUTTON_LEFT, 2, 5, 18, 1);
    type(keys, ":goto 2 0\r LLK");
    Ghost ghosts[12][20];
    preview_draw(keys, *ghosts);
    ck_assert_int_eq(cells_of(keys->world, "stone"), 0);
    type(keys, " ");
    ck_assert_int_gt(cells_of(keys->world, "stone"), 16);
    ck_assert(world_hash(keys->world) == world_hash(dragged->world));
    for (int y = 0; y < 12; y++)
        for (int x = 0; x < 20; x++)
            ck_assert_int_eq(ghosts[11 - y][x].kind, world_get(keys->world, x, y).kind);
    game_free(keys);
    game_free(dragged);
}

TEST(escape_cancels_a_shape_and_then_the_tool) {
    Game *game = play_tool(empty_world(20, 12, 1), "tool box");
    type(game, " HJ\033");
    ck_assert(game->hand.tool == TOOL_BOX && !game->edits);
    type(game, "\033");
    ck_assert_int_eq(game->hand.tool, TOOL_BRUSH);
    game_free(game);
}

TEST(fill_takes_what_the_character_shows) {
    Game *game = play_tool(PICTURE("%%.%", "...%"), "tool fill");
    click(game, 0, 0);
    ASSERT_PICTURE(game->world, "##.%", "...%");
    game_free(game);
}

TEST(replace_changes_only_what_the_stroke_began_on) {
    Game *game = play_tool(PICTURE(":%.:", ":~::"), "tool replace");
    drag(game, BUTTON_LEFT, 0, 0, 3, 0);
    ASSERT_PICTURE(game->world, "#%.#", "#~##");
    game_free(game);
}

TEST(spray_thickens_while_it_is_held) {
    Game *game = play_tool(empty_world(40, 40, 1), "tool spray");
    type(game, "JJ\r");
    const int64_t first = cells_of(game->world, "stone");
    game_step(game, 200);
    ck_assert_int_gt(first, 0);
    ck_assert_int_gt(cells_of(game->world, "stone"), 4 * first);
    game_free(game);
}

TEST(pick_takes_a_material_and_returns_to_the_brush) {
    Game *game = play_tool(PICTURE("%.", ".~"), "tool pick");
    click(game, 1, 0);
    ck_assert_str_eq(material_in_hand(game), "water");
    ck_assert_int_eq(game->hand.tool, TOOL_BRUSH);
    type(game, "hi");
    ck_assert_str_eq(material_in_hand(game), "dirt");
    ck_assert_int_eq(game->edits, 0);
    game_free(game);
}

TEST(a_copy_is_pasted_flipped_and_rotated) {
    Game *game = play_picture(PICTURE("#..........", "%%:........"));
    type(game, "Hxllcll");
    type(game, "FP");
    ASSERT_PICTURE(game->world, "#....#.....", "%%::%%.....");
    type(game, "ulllRRP");
    ASSERT_PICTURE(game->world, "#.....%%:..", "%%:...#....");
    game_free(game);
}

TEST(a_selection_is_cut_and_turned_in_place_by_the_mouse) {
    Game *game = play_world(PICTURE("....", "....", "#...", "%%:."), 80, 24);
    click_on(game, "brush");
    click_on(game, "select");
    drag(game, BUTTON_LEFT, 38, 22, 40, 22);
    click_on(game, "menu");
    click_on(game, "rotate");
    click_on(game, "right");
    ASSERT_PICTURE(game->world, "....", "%#..", "%...", ":...");
    click_on(game, "menu");
    click_on(game, "cut");
    ck_assert_int_eq(cells_of(game->world, "air"), 16);
    type(game, "uu");
    ASSERT_PICTURE(game->world, "....", "....", "#...", "%%:.");
    game_free(game);
}

TEST(the_wind_blows_the_way_that_it_is_dragged) {
    Game *game = play_tool(empty_world(60, 40, 1), "tool wind");
    drag(game, BUTTON_LEFT, 40, 10, 30, 10);
    ck_assert_int_lt(world_wind(game->world, 30, 18).vx, 0);
    game_free(game);
}

static int aux_at(const Game *game, int x, int y) {
    return world_get(game->world, x, y).aux;
}

TEST(a_machine_faces_as_it_is_painted_turned_and_flipped) {
    Game *game = play_picture(empty_world(1, 2, 1));
    type(game, ":material fan\ro ");
    ck_assert_int_eq(aux_at(game, 0, 0) & AUX_FACING, FACING_UP);
    type(game, "f");
    ck_assert_int_eq(aux_at(game, 0, 0) & AUX_FACING, FACING_LEFT);
    type(game, "xF");
    ck_assert_int_eq(aux_at(game, 0, 0) & AUX_FACING, FACING_RIGHT);
    game_free(game);
}

TEST(a_click_flips_a_switch_and_paints_nothing) {
    Game *game = play_picture(empty_world(3, 2, 1));
    type(game, "[:material switch\r t");
    click(game, 1, 0);
    ck_assert(aux_at(game, 1, 0) & AUX_FLIPPED);
    ck_assert_int_eq(cells_of(game->world, "stone"), 0);
    game_free(game);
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
