#include "io/materials.h"
#include "support/picture.h"

#include <stdlib.h>

// Each pair is shut in a box, the second on top of the first, until either changes.
static const struct {
    const char *lower, *upper, *lower_becomes, *upper_becomes;
} pairs[] = {
    {"lava", "water", "stone", "steam"},
    {"lava", "brine", "stone", "brine"}, // no room for steam and salt
    {"lava", "ice", "lava", "water"},
    {"lava", "snow", "lava", "water"},
    {"lava", "sand", "lava", "glass"},
    {"molten", "water", "metal", "steam"},
    {"wood", "lava", "fire", "lava"},
    {"salt", "water", "air", "brine"},
    {"salt", "ice", "air", "brine"},
    {"salt", "snow", "air", "brine"},
    {"water", "fire", "water", "air"},
    {"wood", "fungus", "fungus", "fungus"},
    {"water", "plant", "plant", "plant"},
    {"water", "mite", "water", "air"},
    {"water", "ant", "water", "air"},
    {"fish", "plant", "fish", "water"},
    {"fish", "ant", "fish", "air"},
};

// Now and then heat melts one first, and a second reaction follows in the same tick.
TEST_EACH(two_materials_react, COUNT_OF(pairs)) {
    enum { TRIES = 8 };
    const Kind lower = kind_named(pairs[_i].lower), upper = kind_named(pairs[_i].upper);
    int right = 0;
    for (int start = 0; start < TRIES; start++) {
        World *world = PICTURE("XXX", "X.X", "X.X", "XXX");
        world_step(world, 1000ULL * start);
        fill(world, pairs[_i].lower, (Rect){1, 1, 1, 1});
        fill(world, pairs[_i].upper, (Rect){1, 2, 1, 1});
        for (int tick = 0; tick < 1000; tick++) {
            if (world_get(world, 1, 1).kind != lower || world_get(world, 1, 2).kind != upper) break;
            world_step(world, 1);
        }
        right += world_get(world, 1, 1).kind == kind_named(pairs[_i].lower_becomes) &&
                 world_get(world, 1, 2).kind == kind_named(pairs[_i].upper_becomes);
        world_free(world);
    }
    ck_assert_msg(right > TRIES / 2, "%s and %s: right %d times", pairs[_i].lower, pairs[_i].upper,
                  right);
}

TEST(common_ground_is_inert) {
    static const char *const names[] = {"air",   "sand", "water", "dirt",
                                        "stone", "wall", "oil",   "snow"};
    for (int i = 0; i < COUNT_OF(names); i++)
        ck_assert(!builtin_materials()->of[kind_named(names[i])].lively);
}

TEST(water_never_eats_a_dirt_basin) {
    World *world = PICTURE("%~~~%", "%~~~%", "%%%%%");
    settle(world, 10);
    ASSERT_PICTURE(world, "%~~~%", "%~~~%", "%%%%%");
    world_free(world);
}

TEST(nothing_reacts_through_a_diagonal_wall) {
    World *world = PICTURE("~X", "XL");
    world_step(world, 100);
    ASSERT_PICTURE(world, "~X", "XL");
    world_free(world);
}

TEST(reactions_and_flames_cross_a_wrapped_edge) {
    World *world = PICTURE("uXXXw", "XXXXX", "tXX.P");
    world_set_edges(world, EDGES_WRAP);
    world_step(world, 1000);
    ck_assert_int_eq(cells_of(world, "fungus"), 2);
    ck_assert_int_eq(cells_of(world, "plant"), 0);
    world_free(world);
}

TEST(liquids_lie_in_layers) {
    World *world = PICTURE("Q", "g", "b", "~", "o");
    settle(world, 500);
    ASSERT_PICTURE(world, "o", "~", "b", "g", "Q");
    world_free(world);
}

static const char *const eaten[] = {"stone", "dirt", "sand", "wood", "metal", "ice", "water"};

TEST_EACH(acid_eats_twice_its_bulk_and_is_used_up, COUNT_OF(eaten)) {
    World *world = empty_world(1, 12, 1);
    fill(world, eaten[_i], (Rect){0, 0, 1, 10});
    fill(world, "acid", (Rect){0, 10, 1, 2});
    settle(world, 3000);
    ck_assert_int_eq(cells_of(world, "acid"), 0);
    ck_assert_int_eq(cells_of(world, eaten[_i]), 6);
    world_free(world);
}

TEST(glass_and_wall_hold_acid) {
    World *world = PICTURE("GAAX", "GGXX");
    settle(world, 10);
    ASSERT_PICTURE(world, "GAAX", "GGXX");
    world_free(world);
}

TEST(a_clone_pours_out_the_first_loose_thing_to_touch_it) {
    World *world = empty_world(21, 20, 1);
    fill(world, "clone", (Rect){8, 15, 5, 1});
    fill(world, "stone", (Rect){7, 15, 1, 1});
    settle(world, 10);
    fill(world, "sand", (Rect){10, 16, 1, 1});
    world_step(world, 20);
    fill(world, "oil", (Rect){12, 14, 1, 1});
    world_step(world, 100);
    ck_assert_int_gt(cells_of(world, "sand"), 50);
    ck_assert_int_le(amount_of(world, "oil"), AMOUNT_FULL);
    ck_assert_int_eq(cells_of(world, "stone"), 1);
    world_free(world);
}

TEST(a_vent_throws_lava_up_through_its_chimney) {
    World *world = PICTURE(".......", ".......", ".......", "..BLB..", "..BLB..", "BBB{BBB");
    world_step(world, 200);
    ck_assert_int_gt(amount_of(world, "lava"), 5 * AMOUNT_FULL);
    world_free(world);
}

TEST(a_drain_swallows_all_but_solids) {
    World *world = PICTURE("n#", "~#", ":#", "D#");
    settle(world, 200);
    ASSERT_PICTURE(world, ".#", ".#", ".#", "D#");
    world_free(world);
}

static const char *const mixtures[][16] = {
    {"wood", "oil", "fire", "coal", "wax", "water", "torch", "gas", "thermite", "metal", NULL},
    {"water", "heater", "cooler", "brine", "salt", "ice", "snow", "steam", "cloud", "mud", NULL},
    {"lava", "water", "sand", "acid", "glass", "stone", "mercury", "clone", "drain", NULL},
    {"dirt", "water", "seed", "plant", "wood", "fungus", "mite", "ant", "fish", "sand", "bee",
     "acorn", "flower", "mud", NULL},
};

TEST_EACH(chemistry_gives_one_result, 6 * COUNT_OF(mixtures)) {
    World *world = random_world(mixtures[_i % COUNT_OF(mixtures)], _i);
    world_set_edges(world, (Edges)(_i / COUNT_OF(mixtures) % 3));
    assert_one_result(world, 120);
    world_free(world);
}

// Small fires in a wide world, so that most of it sleeps and must be woken in time.
TEST_EACH(a_spreading_change_gives_one_result, 3) {
    static const char *const lines[][2] = {
        {"wood", "fire"}, {"metal", "heater"}, {"water", "plant"}};
    World *world = empty_world(300, 20, _i);
    fill(world, lines[_i][0], (Rect){0, 0, 300, 3});
    fill(world, "ice", (Rect){200, 0, 3, 12});
    settle(world, 2000);
    fill(world, lines[_i][1], (Rect){126, 3, 4, 2});
    assert_one_result(world, 500);
    world_free(world);
}

TEST_EACH(a_world_without_sources_comes_to_rest, 6) {
    static const char *const materials[] = {"wood", "oil",  "fire",   "lava",     "water", "salt",
                                            "acid", "ice",  "wax",    "stone",    "steam", "plant",
                                            "seed", "dirt", "fungus", "thermite", NULL};
    World *world = random_world(materials, _i);
    settle(world, 40000);
    ck_assert_int_eq(cells_of(world, "fire") + cells_of(world, "ember") + cells_of(world, "smoke"),
                     0);
    world_free(world);
}

// Any rule, with any arguments that a materials file may give it.
TEST_EACH(users_materials_keep_the_laws, 24) {
    static const char *const names[] = {"m0",   "m1",   "m2",  "m3",  "water",
                                        "wood", "sand", "air", "fire"};
    static const char *const phases[] = {"gas", "liquid", "powder", "solid"};
    static const int numbers[] = {-30000, -1, 0, 1, 5, 64, 30000};
    uint64_t dice = _i;
    int rules = 0;
    while (rule_form(rules)) rules++;
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    for (int i = 0; i < 4; i++) {
        fprintf(out, "[m%d]\nphase = %s\n", i, phases[(i + _i) % 4]);
        fprintf(out, "life = %d\n", random_below(&dice, 3) * 10);
        fprintf(out, "heat = %d\nconduction = 100\n", i % 2 ? HEAT_MAX : HEAT_MIN);
        fprintf(out, "above = 500 m%d + m%d 5%%\n", (i + 1) % 4, (i + 2) % 4);
        for (int j = 0; j < 3; j++) {
            const RuleForm *form = rule_form(random_below(&dice, rules));
            fprintf(out, "behaviour = %s", form->name);
            for (const char *type = form->arguments; *type; type++) {
                if (*type == 'n')
                    fprintf(out, " %d", numbers[random_below(&dice, COUNT_OF(numbers))]);
                else
                    fprintf(out, " %s", names[random_below(&dice, COUNT_OF(names))]);
            }
            fprintf(out, " %d%%\n", 1 + random_below(&dice, 100));
        }
    }
    fclose(out);
    static Materials materials;
    materials = *builtin_materials();
    Error error;
    ck_assert_msg(materials_read(&materials, "random", text, size, &error), "%s", error.text);
    free(text);

    World *world = world_new(&materials, 100, 30, _i);
    world_set_edges(world, (Edges)(_i % 3));
    for (int i = 0; i < 20; i++) {
        const int x = random_below(&dice, 100), y = random_below(&dice, 30);
        fill(world, names[i % COUNT_OF(names)], (Rect){x - 2, y - 2, 5, 4});
    }
    assert_one_result(world, 60);
    world_free(world);
}
