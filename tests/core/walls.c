// No rule reaches across a wall, even one that is a cell thick and diagonal.
#include "support/picture.h"

enum { SIDE = 24 };

static const char *const restless[][12] = {
    {"fire", "torch", "wood", "oil", "lava", "thermite", "heater", "spark", NULL},
    {"c4", "gunpowder", "fuse", "firework", "rocket", "fire", "gas", "torch", NULL},
    {"seed", "mud", "water", "plant", "fungus", "wood", "ant", "mite", "fish", "bee", "acorn",
     NULL},
    {"battery", "metal", "brine", "spark", "laser", "pump", "valve", "fan", "conveyor", NULL},
    {"clone", "drain", "vent", "acid", "salt", "cooler", "steam", "molten", "water", NULL},
};

static const char *const bystanders[] = {"air",   "wood",  "gunpowder", "fuse", "water",
                                         "brine", "metal", "clone",     "dirt", "salt"};

// Above 0 on one side of the wall, and below 0 on the other.
static int side_of_wall(int layout, int x, int y) {
    const int sides[] = {x - y, x + y - (SIDE - 1), x - SIDE / 2};
    return layout % 2 ? sides[layout / 2] : -sides[layout / 2];
}

TEST_EACH(nothing_beyond_a_wall_changes, COUNT_OF(restless) * COUNT_OF(bystanders) * 3) {
    const char *const *names = restless[_i % COUNT_OF(restless)];
    const char *bystander = bystanders[_i / COUNT_OF(restless) % COUNT_OF(bystanders)];
    uint64_t rng = _i;
    const int layout = random_below(&rng, 5);
    int count = 0;
    while (names[count]) count++;
    World *world = empty_world(SIDE, SIDE, _i);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const int side = side_of_wall(layout, x, y), pick = random_below(&rng, count * 3 / 2);
            const char *name = pick < count ? names[pick] : "air";
            fill(world, side > 0 ? bystander : side == 0 ? "wall" : name, (Rect){x, y, 1, 1});
            if (side < 0) world_aim(world, x, y, (Facing)random_below(&rng, FACINGS));
        }
    const Cell fresh = world_fresh(world, kind_named(bystander), 0, 0);
    for (int tick = 0; tick < 300; tick += 3) {
        world_step(world, 3);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const Cell cell = world_get(world, x, y);
                if (side_of_wall(layout, x, y) > 0 &&
                    (cell.kind != fresh.kind || cell.amount != fresh.amount || cell.heat ||
                     cell.aux || cell.holds))
                    ck_abort_msg("%s changed at %d,%d by tick %d", bystander, x, y, tick);
            }
    }
    world_free(world);
}

TEST_EACH(a_flower_opens_only_on_its_own_side_of_a_wall, 20) {
    World *world = picture_world(ROWS(".......", //
                                      "X......", //
                                      ".X.....", //
                                      "..X....", //
                                      "...X...", //
                                      "....X..", //
                                      ".,.,.X.", //
                                      "mmmmmmX"),
                                 _i);
    settle(world, 3000);
    ck_assert_int_gt(cells_of(world, "flower"), 0);
    for (int y = 0; y < 8; y++) ck_assert_int_eq(cells_in(world, "air", (Rect){7 - y, y, y, 1}), y);
    world_free(world);
}

TEST(a_seed_does_not_drink_through_a_wall) {
    World *world = PICTURE("...X~", //
                           "..X~~", //
                           ".,X~~", //
                           "%%X~~");
    settle(world, 3000);
    ck_assert_int_eq(cells_of(world, "seed"), 1);
    world_free(world);
}

TEST(a_fish_does_not_breathe_through_a_wall) {
    World *world = PICTURE("X~", "FX");
    settle(world, 1000);
    ck_assert_int_eq(cells_of(world, "fish"), 0);
    world_free(world);
}

TEST(fire_does_not_pass_a_diagonal_wall_of_wood_that_still_stands) {
    World *world = PICTURE("wp", "fw");
    world_step(world, 1);
    ck_assert_int_eq(cells_of(world, "gunpowder"), 1);
    world_free(world);
}

TEST(a_wire_and_a_fuse_run_diagonally_inside_rock) {
    World *world = PICTURE("#####MO####-#", //
                           "####M#####-##", //
                           "###M#####-###", //
                           "##M#####-####", //
                           "YM#####-#####", //
                           "######Y-#####");
    settle(world, 300);
    ck_assert(world_get(world, 6, 5).aux & AUX_ON);
    ck_assert_int_eq(cells_of(world, "fuse"), 0);
    world_free(world);
}

TEST(fuel_gets_no_air_through_a_diagonal_wall) {
    World *world = PICTURE("X...", //
                           "wX..", //
                           "HHX.");
    world_step(world, 200);
    ck_assert_int_eq(cells_of(world, "wood"), 1);
    world_free(world);
}
