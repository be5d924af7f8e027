#include "support/picture.h"

static World *drawn(int width, int height, Edit edit) {
    World *world = empty_world(width, height, 1);
    edit.kind = kind_named("stone");
    ck_assert(world_edit(world, &edit));
    ck_assert(!world_edit(world, &edit));
    return world;
}

TEST(a_tip_is_round_or_square) {
    World *world =
        drawn(12, 6, (Edit){.x0 = 2, .y0 = 2, .x1 = 2, .y1 = 2, .size = 3, .tall = true});
    world_edit(world, &(Edit){9, 2, 9, 2, .kind = kind_named("dirt"), .size = 3, .square = true});
    ASSERT_PICTURE(world,          //
                   ".###........", //
                   "#####..%%%%%", //
                   "#####..%%%%%", //
                   "#####..%%%%%", //
                   "#####..%%%%%", //
                   ".###...%%%%%");
    world_free(world);
}

TEST(a_thin_line_has_no_gaps) {
    World *world = drawn(8, 3, (Edit){.x1 = 7, .y1 = 2, .size = 1});
    ASSERT_PICTURE(world,      //
                   "......##", //
                   "..####..", //
                   "##......");
    world_free(world);
}

TEST(an_ellipse_touches_each_side_of_its_box) {
    World *world = drawn(9, 5, (Edit){.x0 = 8, .y1 = 4, .size = 1, .shape = SHAPE_ELLIPSE});
    ASSERT_PICTURE(world,       //
                   "..#####..", //
                   "##.....##", //
                   "#.......#", //
                   "##.....##", //
                   "..#####..");
    world_free(world);
}

TEST_EACH(an_outline_holds_a_flood, 40) {
    uint64_t state = _i + 1;
    const Edit outline = {.x0 = 1,
                          .y0 = 1,
                          .x1 = 8 + random_below(&state, 50),
                          .y1 = 8 + random_below(&state, 50),
                          .size = 1 + _i % 3,
                          .shape = _i % 4 ? SHAPE_ELLIPSE : SHAPE_BOX};
    World *world = drawn(60, 60, outline);
    world_edit(world, &(Edit){.kind = kind_named("dirt"), .shape = SHAPE_FLOOD});
    ck_assert_int_eq(world_get(world, 59, 59).kind, kind_named("dirt"));
    ck_assert_int_eq(world_get(world, (outline.x1 + 1) / 2, (outline.y1 + 1) / 2).kind, KIND_AIR);
    world_free(world);
}

TEST(a_flood_winds_round_corners_but_not_through_them) {
    World *world = PICTURE("...#..#.", //
                           ".#.#.#..", //
                           ".#...#..");
    world_edit(world, &(Edit){.kind = kind_named("water"), .shape = SHAPE_FLOOD});
    ASSERT_PICTURE(world,      //
                   "~~~#~~#.", //
                   "~#~#~#..", //
                   "~#~~~#..");
    world_free(world);
}

TEST(loose_matter_spares_what_could_hold_it) {
    World *world = PICTURE("#%:3.", "#%:3.", "#%:3.");
    world_edit(world, &(Edit){0, 2, 4, 2, .kind = kind_named("water"), .size = 1});
    world_edit(world, &(Edit){0, 1, 4, 1, .kind = kind_named("sand"), .size = 1});
    world_edit(world, &(Edit){0, 0, 4, 0, .kind = kind_named("dirt"), .size = 1});
    ASSERT_PICTURE(world, "#%:~~", "#%:::", "%%%%%");
    world_free(world);
}

TEST(fire_lights_the_fuel_that_it_is_painted_on_and_steam_does_not) {
    World *world = empty_world(3, 3, 1);
    fill(world, "wood", (Rect){0, 0, 3, 3});
    ck_assert(!world_edit(world, &(Edit){1, 1, 1, 1, .kind = kind_named("steam"), .size = 1}));
    ck_assert(world_edit(world, &(Edit){1, 1, 1, 1, .kind = kind_named("fire"), .size = 1}));
    ck_assert_int_eq(cells_of(world, "wood"), 8);
    ck_assert_int_eq(world_get(world, 1, 1).holds, kind_named("wood"));
    world_free(world);
}

TEST(a_pour_is_grainy_only_for_loose_matter) {
    World *world = empty_world(20, 20, 1);
    Edit pour = {
        0, 0, 19, 19, .shape = SHAPE_BLOCK, .effect = EFFECT_POUR, .kind = kind_named("sand")};
    world_edit(world, &pour);
    ck_assert(cells_of(world, "sand") > 60 && cells_of(world, "sand") < 140);
    pour.kind = kind_named("stone");
    world_edit(world, &pour);
    ck_assert_int_eq(cells_of(world, "stone"), 400);
    world_free(world);
}

static void count_span(void *context, int y, int left, int right) {
    int(*visits)[20] = context;
    ck_assert(y >= 0 && y < 20 && left >= 0 && left <= right && right < 20);
    for (int x = left; x <= right; x++) ck_assert_int_eq(++visits[y][x], 1);
}

TEST_EACH(a_trace_visits_each_cell_once_and_stays_inside, 50) {
    uint64_t state = _i + 1;
    World *world = empty_world(20, 20, 1);
    Edit edit = {
        .size = 1 + random_below(&state, 6), .shape = _i % (SHAPE_FLOOD + 1), .tall = _i % 2};
    int *const ends[] = {&edit.x0, &edit.y0, &edit.x1, &edit.y1};
    for (int i = 0; i < COUNT_OF(ends); i++) *ends[i] = random_below(&state, 20);
    int visits[20][20] = {0}, count = 0;
    ck_assert(edit_trace(world, &edit, 20, count_span, visits));
    edit.kind = kind_named("stone");
    world_edit(world, &edit);
    for (int i = 0; i < 20 * 20; i++) count += visits[i / 20][i % 20];
    ck_assert_int_gt(count, 0);
    ck_assert_int_eq(cells_of(world, "stone"), count);
    world_free(world);
}

TEST(a_filled_row_is_as_fresh_cells_set_one_by_one) {
    World *filled = empty_world(70, 40, 3), *set = empty_world(70, 40, 3);
    for (int kind = 0; kind < world_materials(set)->count; kind++) {
        const int x = kind % 7, y = kind % 40, count = 1 + kind * 5 % 63;
        world_fill_row(filled, x, y, count, world_fresh(filled, kind, 0, 0));
        for (int at = x; at < x + count; at++) world_set(set, at, y, world_fresh(set, kind, at, y));
        ck_assert_uint_eq(world_hash(filled), world_hash(set));
    }
    world_free(filled);
    world_free(set);
}

static Edit random_shape(uint64_t *state, Shape shape) {
    Edit edit = {.shape = shape, .size = 1 + random_below(state, 3)};
    edit.x0 = 4 + random_below(state, 52), edit.y0 = 4 + random_below(state, 22);
    edit.x1 = 4 + random_below(state, 52), edit.y1 = 4 + random_below(state, 22);
    edit.tall = random_below(state, 2);
    return edit;
}

TEST(a_shape_is_the_same_from_either_end_and_in_a_mirror) {
    uint64_t state = 1;
    for (int round = 0; round < 200; round++) {
        const Edit edit = random_shape(&state, (Shape)(round % SHAPE_FLOOD));
        Edit other = edit;
        other.x0 = 59 - edit.x1, other.y0 = edit.y1, other.x1 = 59 - edit.x0, other.y1 = edit.y0;
        World *world = drawn(60, 30, edit), *mirrored = drawn(60, 30, other);
        for (int y = 0; y < 30; y++)
            for (int x = 0; x < 60; x++)
                if (world_get(world, x, y).kind != world_get(mirrored, 59 - x, y).kind)
                    ck_abort_msg("round %d differs at %d,%d", round, x, y);
        other = edit;
        other.x0 = edit.x1, other.y0 = edit.y1, other.x1 = edit.x0, other.y1 = edit.y0;
        world_edit(world, &other);
        ck_assert_int_eq(cells_of(world, "stone"), 0);
        world_free(world);
        world_free(mirrored);
    }
}

TEST(the_flattest_ellipse_reaches_its_ends) {
    World *world = drawn(40, 4, (Edit){.x1 = 39, .y1 = 3, .size = 1, .shape = SHAPE_ELLIPSE});
    ck_assert(world_get(world, 0, 1).kind && world_get(world, 39, 2).kind);
    world_free(world);
}

TEST(a_tip_and_a_flood_cross_a_wrapped_edge) {
    World *world = PICTURE("..#..#..", //
                           "########", //
                           "........");
    world_set_edges(world, EDGES_WRAP);
    world_edit(world, &(Edit){.x1 = 1, .y1 = 2, .shape = SHAPE_FLOOD, .kind = kind_named("dirt")});
    world_edit(world, &(Edit){7, -1, 7, -1, .size = 2, .square = true, .kind = kind_named("wood")});
    ASSERT_PICTURE(world,      //
                   "%%#..#%%", //
                   "########", //
                   "w.....ww");
    world_free(world);
}
