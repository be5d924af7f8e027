// Fire in closed spaces, the gases that feed and smother it, candles and plumes.
#include "support/places.h"
#include "support/stage.h"

static const Rect logs = {6, 1, 10, 6};

// Wood alight, with twice its bulk of air.
static Stage wood_in_a_jar(int number, const char *jar) {
    const Stage stage = stage_new(24, 20, number);
    stage_fill(&stage, jar, (Rect){2, 0, 17, 14});
    stage_fill(&stage, "air", (Rect){3, 1, 15, 12});
    stage_fill(&stage, "wood", logs);
    stage_fill(&stage, "fire", (Rect){6, 7, 10, 1});
    return stage;
}

static int oxygen_in_jar(const Stage *stage) {
    const Rect corner = stage_area(stage, (Rect){3, 12, 1, 1});
    return world_oxygen(stage->world, corner.x, corner.y);
}

TEST_EACH(fire_in_a_sealed_jar_goes_out_and_outside_burns_away, STAGES) {
    const Stage sealed = wood_in_a_jar(_i, "glass"), open = wood_in_a_jar(_i, "air");
    const int64_t wood = cells_of(sealed.world, "wood"), glass = cells_of(sealed.world, "glass");
    settle(sealed.world, 3500);
    ck_assert_int_gt(cells_of(sealed.world, "wood"), wood / 2);
    ck_assert_int_eq(cells_of(sealed.world, "glass"), glass);
    ck_assert_int_eq(oxygen_in_jar(&sealed), 0);
    settle(open.world, 6000);
    ck_assert_int_lt(cells_of(open.world, "wood"), wood / 10);
    world_free(sealed.world);
    world_free(open.world);
}

TEST_EACH(a_glass_jar_holds_the_heat_of_its_fire, 20) {
    World *world = empty_world(24, 20, _i);
    fill(world, "glass", (Rect){2, 0, 17, 14});
    fill(world, "air", (Rect){3, 1, 15, 12});
    fill(world, "wood", logs);
    fill(world, "fire", (Rect){6, 7, 10, 1});
    const int64_t glass = cells_of(world, "glass");
    world_step(world, 200);
    ck_assert_int_eq(cells_of(world, "glass"), glass);
    world_free(world);
}

TEST_EACH(heavy_gas_slumps_into_a_low_heap, 4) {
    World *world = empty_world(120, 20, _i);
    fill(world, "gas", (Rect){55, 0, 10, 12});
    world_step(world, 60);
    ck_assert_int_eq(cells_in(world, "gas", (Rect){0, 3, 35, 17}), 0);
    ck_assert_int_eq(cells_in(world, "gas", (Rect){85, 3, 35, 17}), 0);
    world_free(world);
}

TEST_EACH(a_starved_fire_flares_when_the_jar_is_opened, STAGES) {
    const Stage stage = wood_in_a_jar(_i, "glass");
    for (int tick = 0; tick < 600 && oxygen_in_jar(&stage); tick++) world_step(stage.world, 1);
    world_step(stage.world, 120);
    ck_assert_int_eq(cells_of(stage.world, "fire"), 0);
    stage_paint(&stage, "air", (Rect){9, 13, 2, 1});
    world_step(stage.world, 20);
    ck_assert_int_gt(cells_of(stage.world, "fire"), 5);
    world_free(stage.world);
}

TEST(torches_and_fuses_need_no_oxygen) {
    const Stage stage = wood_in_a_jar(0, "wall");
    settle(stage.world, 3500);
    stage_paint(&stage, "fuse", (Rect){5, 11, 12, 1});
    stage_paint(&stage, "torch", (Rect){4, 11, 1, 1});
    world_step(stage.world, 200);
    ck_assert_int_eq(oxygen_in_jar(&stage), 0);
    ck_assert_int_eq(cells_of(stage.world, "fuse"), 0);
    ck_assert_int_gt(cells_of(stage.world, "fire"), 0);
    world_free(stage.world);
}

TEST_EACH(oxygen_burns_more_of_the_wood_in_a_jar, STAGES) {
    const Stage plain = wood_in_a_jar(_i, "wall"), rich = wood_in_a_jar(_i, "wall");
    const int64_t wood = cells_of(plain.world, "wood");
    stage_fill(&rich, "oxygen", (Rect){3, 8, 15, 5});
    settle(plain.world, 3500);
    settle(rich.world, 3500);
    ck_assert_int_gt(wood - cells_of(rich.world, "wood"),
                     2 * (wood - cells_of(plain.world, "wood")));
    world_free(plain.world);
    world_free(rich.world);
}

TEST_EACH(co2_smothers_a_fire_in_a_pit, STAGES) {
    const Stage stage = wood_in_a_jar(_i, "wall");
    stage_fill(&stage, "air", (Rect){3, 13, 15, 1});
    const int64_t wood = cells_of(stage.world, "wood");
    world_step(stage.world, 60);
    ck_assert_int_gt(cells_of(stage.world, "ember"), 0);
    stage_paint(&stage, "co2", (Rect){3, 9, 15, 10});
    settle(stage.world, 2000);
    ck_assert_int_gt(cells_of(stage.world, "wood"), wood * 2 / 3);
    world_free(stage.world);
}

TEST_EACH(a_current_through_water_makes_hydrogen_which_explodes, STAGES) {
    const Stage stage = stage_new(20, 30, _i);
    stage_fill(&stage, "water", (Rect){0, 1, 20, 6});
    stage_fill(&stage, "electrode", (Rect){0, 0, 20, 1});
    world_step(stage.world, 50);
    ck_assert_int_eq(cells_of(stage.world, "hydrogen"), 0);
    stage_paint(&stage, "battery", (Rect){0, 0, 1, 1});
    world_step(stage.world, 150);
    stage_paint(&stage, "wall", (Rect){0, 0, 1, 1});
    world_step(stage.world, 300);
    const int64_t hydrogen = cells_of(stage.world, "hydrogen");
    ck_assert_int_gt(cells_of(stage.world, "oxygen"), 5);
    ck_assert_int_gt(hydrogen, cells_of(stage.world, "oxygen"));
    ck_assert_int_eq(stage_cells(&stage, "hydrogen", (Rect){0, 24, 20, 6}), hydrogen);
    stage_paint(&stage, "fire", (Rect){8, 22, 4, 7});
    world_step(stage.world, 60);
    ck_assert_int_lt(cells_of(stage.world, "hydrogen"), hydrogen / 10);
    world_free(stage.world);
}

TEST_EACH(a_candle_burns_down_slowly_from_the_top, STAGES) {
    const int half = 1 + _i / 2, width = 2 * half + 1;
    World *world = empty_world(30, 30, 1 + (uint64_t)_i);
    fill(world, "wax", (Rect){15 - half, 0, width, 16});
    fill(world, "candlewick", (Rect){15, 0, 1, 17 + _i % 2});
    fill(world, "fire", (Rect){14, 17 + _i % 2, 3, 2});
    world_step(world, 30 * width * 6);
    const Rect wax = bounds_of(world, "wax");
    ck_assert_int_eq(cells_of(world, "candlelight"), 1);
    ck_assert_int_le(wax.y + wax.height, 13);
    ck_assert_int_eq(cells_in(world, "wax", (Rect){15 - half, 0, width, 8}), 8 * (width - 1));
    settle(world, 4000);
    ck_assert_int_lt(cells_of(world, "wax"), width);
    world_free(world);
}

// Static would have few cells side by side, and the same middle at every height.
TEST_EACH(a_plume_hangs_together_and_bends_to_either_side, 4) {
    World *world = empty_world(120, 90, 1 + (uint64_t)_i);
    fill(world, "clone", (Rect){56, 0, 8, 1});
    fill(world, "smoke", (Rect){56, 1, 8, 1});
    int cells = 0, joined = 0, left = 0, right = 0;
    for (int tick = 0; tick < 900; tick += 10) {
        world_step(world, 10);
        for (int y = 15; y < 40; y++)
            for (int x = 1; x < 119; x++) {
                if (world_get(world, x, y).kind == KIND_AIR) continue;
                cells++;
                joined += cells_in(world, "smoke", (Rect){x - 1, y - 1, 3, 3}) > 3;
            }
        const int on_left = cells_in(world, "smoke", (Rect){0, 20, 60, 10});
        const int on_right = cells_in(world, "smoke", (Rect){60, 20, 60, 10});
        left += on_left > 4 * on_right;
        right += on_right > 4 * on_left;
    }
    ck_assert_int_gt(joined, cells / 2);
    ck_assert_int_ge(min_int(left, right), 5);
    world_free(world);
}

TEST(a_lump_of_slow_gas_is_not_held_still_by_its_own_pull) {
    World *world = empty_world(40, 60, 1);
    fill(world, "cloud", (Rect){12, 16, 16, 8});
    world_step(world, 250);
    ck_assert_int_gt(cells_in(world, "cloud", (Rect){0, 28, 40, 32}), 10);
    world_free(world);
}
