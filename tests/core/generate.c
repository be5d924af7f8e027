#include "support/picture.h"

enum { LANDSCAPES = 4 };

static World *generated(int index, int width, int height, uint64_t seed) {
    World *world = empty_world(width, height, seed);
    ck_assert(world_generate(world, landscape_name(index)));
    return world;
}

static uint64_t hash_of(int index, uint64_t seed) {
    World *world = generated(index, 80, 46, seed);
    const uint64_t hash = world_hash(world);
    world_free(world);
    return hash;
}

TEST(the_landscapes_have_names) {
    static const char *const names[LANDSCAPES] = {"caves", "islands", "dunes", "volcano"};
    for (int i = 0; i < LANDSCAPES; i++) ck_assert_str_eq(landscape_name(i), names[i]);
    ck_assert_ptr_null(landscape_name(LANDSCAPES));
    World *world = empty_world(9, 9, 1);
    ck_assert(!world_generate(world, "moon"));
    ck_assert_int_eq(cells_of(world, "air"), 81);
    ck_assert(world_generate(world, "Caves"));
    world_free(world);
}
END_TEST

TEST_EACH(the_seed_decides_the_land, LANDSCAPES) {
    ck_assert(hash_of(_i, 5) == hash_of(_i, 5));
    ck_assert(hash_of(_i, 5) != hash_of(_i, 6));
    ck_assert(hash_of(_i, 5) != hash_of(_i, 5 + (1ULL << 40)));
}
END_TEST

TEST_EACH(each_landscape_has_its_features, LANDSCAPES * 5) {
    static const char *const features[LANDSCAPES][11] = {
        {"stone", "dirt", "water", "oil", "gas", "lava", "coal", "metal", "plant", "wood"},
        {"stone", "dirt", "water", "sand", "plant", "wood"},
        {"stone", "sand", "water", "oil", "gas", "plant"},
        {"stone", "dirt", "basalt", "lava", "plant"},
    };
    World *world = generated(_i % LANDSCAPES, 200, 118, _i);
    for (const char *const *name = features[_i % LANDSCAPES]; *name; name++)
        ck_assert_msg(cells_of(world, *name) > 0, "no %s", *name);
    world_free(world);
}
END_TEST

TEST_EACH(a_landscape_of_any_size_starts_at_rest, LANDSCAPES * 30) {
    static const int sizes[][2] = {{1, 1}, {1, 300}, {300, 1},  {2, 2},
                                   {7, 5}, {80, 46}, {8192, 9}, {9, 8192}};
    uint64_t dice = _i;
    const int round = _i / LANDSCAPES;
    const int width = round < COUNT_OF(sizes) ? sizes[round][0] : 1 + random_below(&dice, 300);
    const int height = round < COUNT_OF(sizes) ? sizes[round][1] : 1 + random_below(&dice, 200);
    World *world = generated(_i % LANDSCAPES, width, height, _i);
    const uint64_t before = world_hash(world);
    settle(world, 10);
    ck_assert(world_hash(world) == before);
    world_free(world);
}
END_TEST
