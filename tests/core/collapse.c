// What loses its support falls, and what never had any stays.
#include "core/bodies/push.h"
#include "core/bodies/support.h"
#include "support/places.h"
#include "support/stage.h"

static void erase(World *world, int x, int y, bool paused) {
    world_edit(world, &(Edit){.x0 = x, .y0 = y, .x1 = x, .y1 = y, .size = 1, .paused = paused});
    settle(world, 300);
}

static World *table(void) {
    return PICTURE(".......", //
                   ".#####.", //
                   "...w...", //
                   ".......");
}

static World *table_on_a_leg(void) {
    World *world = table();
    fill(world, "wood", (Rect){3, 0, 1, 1});
    return world;
}

TEST(a_piece_that_is_cut_off_falls_as_its_own_material) {
    World *world = table_on_a_leg();
    erase(world, 3, 1, false);
    ASSERT_PICTURE(world, ".......", //
                   ".......",        //
                   ".#####.",        //
                   "...w...");
    world_free(world);
}

TEST_EACH(it_stays_in_mid_air_or_while_paused_or_with_collapse_off, 3) {
    World *world = _i == 0 ? table() : table_on_a_leg();
    world_set_collapse(world, _i != 2);
    World *copy = copy_world(world);
    erase(copy, 3, 1, _i == 1);
    ck_assert_int_eq(cells_in(copy, "stone", (Rect){1, 2, 5, 1}), 5);
    world_free(copy);
    world_free(world);
}

TEST(a_wall_holds_what_touches_it_until_it_is_erased) {
    World *world = PICTURE("......", //
                           ".XGGG.", //
                           "....G.", //
                           "....G.");
    erase(world, 4, 0, false);
    erase(world, 4, 1, false);
    ck_assert_int_eq(cells_in(world, "glass", (Rect){2, 2, 3, 1}), 3);
    erase(world, 1, 2, false);
    ck_assert_int_gt(cells_in(world, "glass", (Rect){0, 0, 6, 1}), 0);
    world_free(world);
}

TEST(editing_a_circuit_never_drops_it) {
    World *world = PICTURE("..........", //
                           ".YMMMMMMO.", //
                           "....#.....", //
                           "....#.....");
    erase(world, 4, 0, false);
    erase(world, 2, 2, false);
    erase(world, 7, 2, false);
    erase(world, 1, 2, false);
    ASSERT_PICTURE(world, "..........", //
                   "...MMMM.O.",        //
                   "....#.....",        //
                   "..........");
    world_free(world);
}

TEST(taking_a_source_off_a_shelf_leaves_the_shelf) {
    World *world = PICTURE(".....", //
                           "..C..", //
                           ".###.", //
                           ".....");
    erase(world, 2, 2, false);
    ck_assert_int_eq(bounds_of(world, "stone").y, 1);
    world_free(world);
}

TEST(a_fuse_neither_holds_things_up_nor_drops_them) {
    World *world = PICTURE(".......", //
                           ".#.###.", //
                           ".-.-w..", //
                           ".-..w..", //
                           ".-.....");
    fill(world, "wood", (Rect){4, 0, 1, 1});
    erase(world, 1, 0, false);
    erase(world, 4, 0, false);
    ck_assert_int_eq(cells_in(world, "fuse", (Rect){1, 1, 1, 2}), 2);
    ck_assert_int_eq(cells_in(world, "stone", (Rect){1, 3, 1, 1}), 1);
    ck_assert_int_eq(cells_in(world, "fuse", (Rect){2, 0, 5, 2}), 1);
    world_free(world);
}

TEST_EACH(dirt_crumbles_to_loose_dirt, STAGES) {
    const Stage stage = stage_new(30, 20, _i);
    stage_fill(&stage, "stone", (Rect){0, 0, 4, 16});
    stage_fill(&stage, "dirt", (Rect){4, 12, 12, 4});
    stage_paint(&stage, "air", (Rect){4, 12, 1, 4});
    settle(stage.world, 1500);
    ck_assert_int_eq(cells_of(stage.world, "loose-dirt"), 44 * stage.scale * stage.scale);
    ck_assert_int_eq(stage_cells(&stage, "loose-dirt", (Rect){0, 9, 30, 11}), 0);
    world_free(stage.world);
}

// There is room at the sides, or a broken piece could stay propped against the edge of the world.
// With torches of one cell, about one fire in 40 leaves the roof standing.
TEST_EACH(a_stone_roof_falls_when_its_pillars_burn, STAGES) {
    const Stage stage = stage_new(60, 24, _i);
    stage_fill(&stage, "stone", (Rect){16, 12, 28, 2});
    for (int x = 19; x < 42; x += 20) {
        stage_fill(&stage, "wood", (Rect){x, 0, 2, 12});
        stage_fill(&stage, "torch", (Rect){x < 30 ? x - 1 : x + 2, 0, 1, 2});
    }
    world_step(stage.world, 1800);
    ck_assert_int_eq(stage_cells(&stage, "stone", (Rect){0, 0, 60, 8}),
                     56 * stage.scale * stage.scale);
    world_free(stage.world);
}

TEST_EACH(a_felled_tree_goes_down_with_its_leaves, STAGES) {
    const Stage stage = stage_new(70, 36, _i);
    stage_fill(&stage, "dirt", (Rect){0, 0, 70, 2});
    stage_fill(&stage, "wood", (Rect){34, 2, 3, 20});
    stage_fill(&stage, "plant", (Rect){29, 22, 13, 8});
    for (int x = 34; x < 37; x++) stage_paint(&stage, "air", (Rect){x, 5, 1, 1});
    settle(stage.world, 1500);
    ck_assert_int_eq(stage_cells(&stage, "plant", (Rect){0, 0, 34, 18}),
                     104 * stage.scale * stage.scale);
    world_free(stage.world);
}

TEST(plants_fall_when_their_soil_is_dug_away_unless_they_have_another_root) {
    enum { PLANTS = 12, SOIL = 4, LAST = 5 * PLANTS };
    World *world = empty_world(LAST + 30, 20, 1);
    fill(world, "sand", (Rect){0, 0, LAST + 30, SOIL});
    for (int x = 3; x < LAST; x += 5) fill(world, "plant", (Rect){x, SOIL, 3, 3});
    fill(world, "plant", (Rect){LAST + 2, SOIL, 22, 2});
    settle(world, 300);
    fill(world, "air", (Rect){0, 0, LAST + 6, SOIL});
    settle(world, 900);
    ck_assert_int_eq(cells_in(world, "plant", (Rect){0, 0, LAST + 2, SOIL}), 9 * PLANTS);
    ck_assert_int_eq(cells_in(world, "plant", (Rect){LAST + 2, SOIL, 22, 2}), 44);
    world_free(world);
}

TEST_EACH(acid_melting_and_a_blast_all_cut, 3) {
    static const char *const legs[] = {"wood", "wax", "glass"}, *const causes[] = {"acid", "lava",
                                                                                   "c4"};
    World *world = empty_world(40, 60, 1);
    fill(world, legs[_i], (Rect){19, 0, 2, 40});
    fill(world, "metal", (Rect){14, 40, 12, 3});
    fill(world, causes[_i], (Rect){_i == 2 ? 16 : 0, 0, _i == 2 ? 3 : 19, 3});
    if (_i == 2) fill(world, "fire", (Rect){15, 0, 1, 3});
    world_step(world, 900);
    ck_assert_int_lt(bounds_of(world, "metal").y, 38);
    world_free(world);
}

// Counts the pieces by taking away the floor's middle, which only a whole slab can span.
TEST_EACH(stone_and_glass_break_in_a_long_fall_and_metal_does_not, 6) {
    const char *material = ROWS("stone", "glass", "metal")[_i % 3];
    const int height = _i < 3 ? 22 : 100;
    World *world = empty_world(40, 120, 1);
    fill(world, "wall", (Rect){1, 0, 39, 20});
    fill(world, material, (Rect){0, height, 35, 3});
    world_edit(world,
               &(Edit){.y0 = height, .x1 = 4, .y1 = height + 2, .size = 1, .shape = SHAPE_BLOCK});
    settle(world, 900);
    fill(world, "air", (Rect){8, 0, 24, 20});
    settle(world, 900);
    ck_assert_int_eq(bounds_of(world, material).y < 20, _i == 3 || _i == 4);
    ck_assert_int_eq(cells_of(world, material), 90);
    world_free(world);
}

TEST_EACH(wood_and_ice_float_and_stone_sinks, 3) {
    const char *material = ROWS("wood", "ice", "stone")[_i];
    World *world = empty_world(40, 40, 1);
    fill(world, "water", (Rect){0, 0, 40, 20});
    fill(world, material, (Rect){0, 22, 20, 4});
    world_step(world, 300); // fresh ice is cold enough to freeze what it lands in
    world_edit(world, &(Edit){.y0 = 22, .x1 = 5, .y1 = 25, .size = 1, .shape = SHAPE_BLOCK});
    settle(world, 2500);
    ck_assert_int_eq(bounds_of(world, material).y > 12, _i < 2);
    world_free(world);
}

TEST(a_rope_goes_with_the_beam_that_it_is_tied_to) {
    World *world = empty_world(30, 60, 1);
    fill(world, "wood", (Rect){0, 50, 20, 2});
    fill(world, "rope", (Rect){15, 52, 1, 4});
    settle(world, 600);
    world_edit(world, &(Edit){.y0 = 50, .y1 = 51, .size = 1});
    assert_one_result(world, 60);
    settle(world, 900);
    ck_assert_int_lt(bounds_of(world, "rope").y, 4);
    world_free(world);
}

TEST_EACH(collapse_keeps_the_laws, 8) {
    static const char *const solids[] = {"stone", "wood",  "dirt",  "glass", "wax",
                                         "fuse",  "metal", "water", "rope",  NULL};
    World *world = random_world(solids, 40 + _i);
    world_set_edges(world, _i % 2 ? EDGES_WRAP : EDGES_SOLID);
    world_edit(world, &(Edit){.x1 = world_width(world) - 1,
                              .y1 = world_height(world) - 1,
                              .size = 1,
                              .shape = SHAPE_BOX});
    const int64_t stone = cells_of(world, "stone"), water = amount_of(world, "water");
    assert_one_result(world, 60);
    settle(world, 4000);
    ck_assert_int_eq(cells_of(world, "stone"), stone);
    ck_assert_int_eq(amount_of(world, "water"), water);
    world_free(world);
}

TEST_EACH(a_burning_collapse_has_one_result, 4) {
    static const char *const burning[] = {"stone", "wood", "wood", "dirt",
                                          "fire",  "c4",   "wax",  NULL};
    World *world = random_world(burning, 60 + _i);
    world_set_edges(world, (Edges)(_i % 3));
    assert_one_result(world, 300);
    world_free(world);
}

// The upper piece stood on the ground only through the lower one.
TEST(every_piece_falls_when_one_stroke_cuts_a_shape_twice) {
    World *world = PICTURE("..........", //
                           ".######...", //
                           "......#...", //
                           "......#...", //
                           "......#...", //
                           "..#####...", //
                           "..#.......", //
                           "..#.......", //
                           "..#.......", //
                           "..#######.", //
                           "........#.", //
                           "........#.", //
                           "........#.");
    world_edit(world, &(Edit){.x0 = 4, .y0 = 3, .x1 = 4, .y1 = 7, .size = 1});
    ck_assert_int_ne(bodies_owner(world, 2, 5), 0);
    ck_assert_int_ne(bodies_owner(world, 6, 9), 0);
    ck_assert_int_eq(bodies_owner(world, 8, 1), 0);
    world_free(world);
}

// Turns to wall each stone that touches a wall or an edge, and returns whether there were any.
static bool spread_ground(World *world) {
    const int width = world_width(world), height = world_height(world);
    const bool wraps = world_edges(world) == EDGES_WRAP;
    const Kind stone = kind_named("stone"), wall = kind_named("wall");
    bool any = false;
    for (int i = 0; i < 9 * width * height; i++) {
        const Point at = {i / 9 % width, i / 9 / width};
        const int x = wrap_x(world, at.x + i % 3 - 1), y = at.y + i / 3 % 3 - 1;
        const bool outside = y < 0 || y == height || (!wraps && (x < 0 || x == width));
        if (kind_at(world, at.x, at.y) != stone || !(outside || kind_at(world, x, y) == wall))
            continue;
        fill(world, "wall", (Rect){at.x, at.y, 1, 1});
        any = true;
    }
    return any;
}

// The sizes cut the tiles of the search in every way.
TEST_EACH(the_search_finds_just_what_is_joined_to_the_ground, 32) {
    const int width = 3 + _i, height = 40 - _i;
    uint64_t seed = _i;
    World *world = empty_world(width, height, 1);
    world_set_edges(world, _i % 3 ? EDGES_WRAP : EDGES_SOLID);
    for (int i = 0; i < width * height; i++) {
        const int pick = random_below(&seed, 300);
        if (pick < 110) fill(world, pick ? "stone" : "wall", (Rect){i % width, i / width, 1, 1});
    }
    World *flooded = copy_world(world);
    while (spread_ground(flooded)) continue;
    ck_assert(support_begin(world));
    for (int i = 0; i < width * height; i++) {
        const Point at = {i % width, i / width};
        if (kind_at(world, at.x, at.y) == kind_named("stone"))
            ck_assert_int_eq(support_is_grounded(world, SEARCH_NOW, at),
                             kind_at(flooded, at.x, at.y) == kind_named("wall"));
    }
    world_free(flooded);
    world_free(world);
}
