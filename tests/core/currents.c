// Moving liquid and wind carry bodies, and bodies move liquid.
#include "support/places.h"
#include "support/stage.h"

#include <stdlib.h>

TEST_EACH(a_flood_carries_a_crate_and_a_ball, STAGES) {
    const Stage stage = stage_new(90, 40, _i);
    stage_fill(&stage, "water", (Rect){0, 0, 21, 32});
    stage_fill(&stage, "wall", (Rect){21, 0, 2, 36});
    stage_fill(&stage, "block", (Rect){34, 0, 6, 6});
    stage_fill(&stage, "ball", (Rect){50, 0, 4, 4});
    world_step(stage.world, 60);
    stage_fill(&stage, "air", (Rect){21, 0, 2, 36});
    int crate = 0, ball = 0;
    for (int tick = 0; tick < 200; tick += 10) {
        world_step(stage.world, 10);
        crate = max_int(crate, stage_bounds(&stage, "block").x);
        ball = max_int(ball, stage_bounds(&stage, "ball").x);
    }
    ck_assert_int_ge(crate, (34 + 30) * stage.scale);
    ck_assert_int_ge(ball, (50 + 25) * stage.scale);
    world_free(stage.world);
}

TEST_EACH(deep_water_topples_a_loose_gate, STAGES) {
    const Stage stage = stage_new(60, 24, _i);
    stage_fill(&stage, "brick", (Rect){20, 0, 2, 18});
    settle(stage.world, 200);
    stage_fill(&stage, "water", (Rect){0, 0, 20, 16});
    world_step(stage.world, 300);
    ck_assert_int_lt(stage_bounds(&stage, "brick").height, 8 * stage.scale);
    world_free(stage.world);
}

TEST_EACH(a_raft_rides_a_wave_and_comes_to_rest, 4) {
    const Stage stage = stage_new(70, 30, _i);
    stage_fill(&stage, "water", (Rect){0, 0, 70, 10});
    stage_fill(&stage, "block", (Rect){40, 9, 10, 3});
    settle(stage.world, 2500);
    const Rect start = stage_bounds(&stage, "block");
    stage_fill(&stage, "water", (Rect){0, 10, 12, 14});
    int highest = 0, drop = 0, farthest = 0;
    for (int tick = 0; tick < 200 * stage.scale; tick += 4) {
        world_step(stage.world, 4);
        const Rect raft = stage_bounds(&stage, "block");
        highest = max_int(highest, raft.y + raft.height / 2);
        drop = max_int(drop, highest - raft.y - raft.height / 2);
        farthest = max_int(farthest, raft.x);
    }
    settle(stage.world, 4000);
    ck_assert_int_gt(highest, start.y + start.height / 2 + stage.scale);
    ck_assert_int_ge(drop, 2);
    ck_assert_int_gt(farthest, start.x + 2 * stage.scale);
    world_free(stage.world);
}

TEST_EACH(a_boat_drifts_with_a_river, 4) {
    const Stage stage = stage_new(100, 24, _i);
    stage_fill(&stage, "water", (Rect){0, 0, 100, 10});
    stage_fill(&stage, "block", (Rect){30, 9, 10, 3});
    settle(stage.world, 2500);
    for (int tick = 0; tick < 400 * stage.scale; tick++) {
        stage_fill(&stage, "water", (Rect){0, 0, 2, 11});
        stage_fill(&stage, "air", (Rect){98, 7, 2, 17});
        world_step(stage.world, 1);
    }
    ck_assert_int_gt(stage_bounds(&stage, "block").x, 55 * stage.scale);
    world_free(stage.world);
}

TEST_EACH(a_fan_drives_a_sailing_boat_and_does_not_sink_it, 4) {
    const Stage stage = stage_new(90, 40, _i);
    stage_fill(&stage, "water", (Rect){0, 0, 90, 12});
    stage_paint(&stage, "fan", (Rect){0, 17, 3, 15});
    stage_fill(&stage, "block", (Rect){12, 11, 21, 6});
    stage_fill(&stage, "air", (Rect){14, 13, 17, 4});
    stage_fill(&stage, "block", (Rect){22, 13, 2, 17});
    Rect boat = {0};
    for (int tick = 0; tick < 900 * stage.scale && boat.x < 12 * stage.scale + 30; tick += 10) {
        world_step(stage.world, 10);
        boat = stage_bounds(&stage, "block");
    }
    ck_assert_int_ge(boat.x, 12 * stage.scale + 30);
    ck_assert_int_ge(boat.y, 7 * stage.scale);
    ck_assert_int_ge(boat.y + boat.height, 26 * stage.scale);
    world_free(stage.world);
}

TEST_EACH(a_paddle_wheel_drives_a_boat, 2) {
    const Stage stage = stage_new(160, 40, _i);
    stage_fill(&stage, "water", (Rect){0, 0, 160, 16});
    stage_fill(&stage, "block", (Rect){40, 14, 44, 7});
    stage_fill(&stage, "air", (Rect){42, 16, 40, 5});
    stage_fill(&stage, "block", (Rect){26, 19, 13, 1});
    stage_fill(&stage, "block", (Rect){32, 13, 1, 13});
    stage_paint(&stage, "motor", (Rect){39, 19, 1, 1});
    world_step(stage.world, 900);
    ck_assert_int_gt(stage_bounds(&stage, "motor").x, 39 + 15);
    world_free(stage.world);
}
