// The state outside the cells, as tagged sections.
#include "support/picture.h"

// Tick 3, seed 2, wrapped edges.
#define WORLD_SECTION "WRLD\3\0\0\0\6\4\4"
#define IMPORT(world, text, tag)                                                                   \
    world_import_state(world, (const uint8_t *)(text), sizeof(text) - 1, tag)

TEST(a_system_with_no_section_is_left_calm) {
    World *world = empty_world(20, 20, 1);
    world_blow(world, 10, 10, 3, 40, 0);
    ck_assert_int_eq(IMPORT(world, WORLD_SECTION, NULL), STATE_IMPORTED);
    ck_assert_int_eq(world_wind(world, 10, 10).vx, 0);
    ck_assert_uint_eq(world_tick(world), 3);
    ck_assert_uint_eq(world_seed(world), 2);
    ck_assert_int_eq(world_edges(world), EDGES_WRAP);
    world_free(world);
}

TEST(an_unknown_section_is_named) {
    World *world = empty_world(20, 20, 1);
    char tag[SECTION_TAG_SIZE + 1];
    ck_assert_int_eq(IMPORT(world, "MAGN\1\0\0\0x" WORLD_SECTION, tag), STATE_UNKNOWN_SECTION);
    ck_assert_str_eq(tag, "MAGN");
    world_free(world);
}

TEST(sections_that_are_missing_repeated_or_malformed_are_damage) {
    World *world = empty_world(20, 20, 1);
    ck_assert_int_eq(IMPORT(world, "", NULL), STATE_DAMAGED);
    ck_assert_int_eq(IMPORT(world, WORLD_SECTION WORLD_SECTION, NULL), STATE_DAMAGED);
    ck_assert_int_eq(IMPORT(world, WORLD_SECTION "x", NULL), STATE_DAMAGED);
    ck_assert_int_eq(IMPORT(world, "\33[2J\0\0\0\0" WORLD_SECTION, NULL), STATE_DAMAGED);
    ck_assert_int_eq(IMPORT(world, "WIND\2\0\0\0\0\0" WORLD_SECTION, NULL), STATE_DAMAGED);
    world_free(world);
}

TEST(the_untagged_state_of_version_1_is_read) {
    World *world = empty_world(20, 20, 1);
    // Tick, seed and edges; no bodies; then a wind of 5 in the first square, and no more.
    const uint8_t state[] = {6, 4, 0, 0, 2, 0, 0, 80, 0, 0};
    ck_assert(world_import_state_v1(world, state, sizeof state));
    ck_assert_uint_eq(world_tick(world), 3);
    ck_assert_int_eq(world_wind(world, 0, 0).vx, 5);
    ck_assert(!world_import_state_v1(world, state, sizeof state - 1));
    world_free(world);
}
