#include "support/picture.h"

static bool is_on(const World *world, int x, int y) {
    return world_get(world, x, y).aux & AUX_ON;
}

static void operate(World *world, int x, int y) {
    world_operate(world, x, y);
    settle(world, 200);
}

TEST_EACH(a_spark_runs_along_a_wire_a_cell_a_tick_and_is_gone, 2) {
    World *world = empty_world(42, 1, 1);
    fill(world, _i ? "brine" : "metal", (Rect){1, 0, 40, 1});
    fill(world, "metal", (Rect){1, 0, 1, 1});
    fill(world, "lamp", (Rect){41, 0, 1, 1});
    fill(world, "spark", (Rect){0, 0, 1, 1});
    world_step(world, 20);
    ck_assert(!is_on(world, 2, 0) && is_on(world, 20, 0) && !is_on(world, 21, 0));
    World *loaded = copy_world(world);
    world_step(loaded, 21);
    ck_assert(is_on(loaded, 41, 0));
    settle(loaded, 20);
    ck_assert(!is_on(loaded, 41, 0));
    world_free(world);
    world_free(loaded);
}

TEST(fresh_water_and_stone_carry_no_spark) {
    World *world = PICTURE("YM~MO", "XXXXX", "YM#MO");
    settle(world, 20);
    ck_assert(is_on(world, 1, 0) && !is_on(world, 4, 0) && !is_on(world, 4, 2));
    world_free(world);
}

TEST(a_switch_works_a_whole_lamp_and_the_circuit_rests) {
    World *world = PICTURE("...../....MMM...OOO", //
                           "YMMMM/MMMM...MMMOOO", //
                           "..........MMM...OOO");
    settle(world, 50);
    ck_assert(!is_on(world, 18, 2));
    operate(world, 5, 2);
    ck_assert(is_on(world, 18, 2));
    operate(world, 5, 1);
    ck_assert(!is_on(world, 18, 2) && !is_on(world, 11, 0));
    world_free(world);
}

TEST_EACH(a_wire_with_two_sources_never_blinks_when_one_stops, 3) {
    World *world = empty_world(60, 8, 1);
    const int thickness = 1 + _i;
    fill(world, "battery", (Rect){0, 0, 60, thickness});
    fill(world, "switch", (Rect){2, 0, 56, thickness});
    fill(world, "metal", (Rect){5, 0, 50, thickness});
    operate(world, 2, 0);
    operate(world, 57, 0);
    world_operate(world, 2, 0);
    for (int tick = 0; tick < 80; tick++) {
        world_step(world, 1);
        for (int x = 5; x < 55; x++) ck_assert(is_on(world, x, 0));
    }
    operate(world, 57, 0);
    ck_assert(!is_on(world, 5, 0));
    world_free(world);
}

TEST_EACH(wires_cross_without_touching, 8) {
    World *world = _i < 4
                       ? PICTURE("...Y...", ".../...", "...M...", "Y/M+MMO", "...M...", "...O...")
                       : PICTURE("...YY..", "...//..", "Y/M++MO", "Y/M++MO", "...MM..", "...OO..");
    if (_i & 1) operate(world, 1, 2);
    if (_i & 2) operate(world, 3, 4);
    settle(world, 50);
    ck_assert_int_eq(is_on(world, 6, 2), _i & 1);
    ck_assert_int_eq(is_on(world, 3, 0), _i >> 1 & 1);
    world_free(world);
}

TEST_EACH(no_tangle_of_wire_stays_live_without_a_source, 10) {
    World *world = random_world(ROWS("metal", "metal", "crossing", "battery"), _i);
    uint64_t dice = _i;
    for (int i = 0; i < 40; i++) {
        const int x = random_below(&dice, world_width(world));
        const int y = random_below(&dice, world_height(world));
        fill(world, ROWS("metal", "air", "battery")[i % 3], (Rect){x, y, 1 + i % 7, 1 + i % 2});
        world_step(world, 3);
    }
    const Kind battery = kind_named("battery");
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++)
            if (world_get(world, x, y).kind == battery) world_set(world, x, y, (Cell){0});
    settle(world, 600);
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++)
            if (is_on(world, x, y)) ck_abort_msg("%d,%d is live", x, y);
    world_free(world);
}

TEST_EACH(an_inverter_with_two_inputs_is_a_nor_gate, 4) {
    World *world = PICTURE("Y/MMJ....", //
                           "....JMMMO", //
                           "Y/MMJ....");
    if (_i & 1) world_operate(world, 1, 0);
    if (_i & 2) world_operate(world, 1, 2);
    settle(world, 50);
    ck_assert_int_eq(is_on(world, 8, 1), _i == 0);
    ck_assert_int_eq(is_on(world, 3, 0), _i & 1);
    world_free(world);
}

TEST(an_inverter_that_feeds_itself_is_a_clock) {
    World *world = PICTURE("MMMMMMM.", //
                           "M.....M.", //
                           "MMMJMMMO");
    int flashes = 0;
    for (int i = 0; i < 400; i++) {
        const bool was_on = is_on(world, 7, 0);
        world_step(world, 1);
        flashes += !was_on && is_on(world, 7, 0);
    }
    ck_assert_int_ge(flashes, 10);
    ck_assert_int_le(flashes, 16);
    world_free(world);
}

TEST(a_sensor_is_live_while_something_loose_touches_it) {
    World *world = PICTURE("X.X....", //
                           "X?MMMMO");
    settle(world, 30);
    ck_assert(!is_on(world, 6, 0));
    fill(world, "sand", (Rect){1, 1, 1, 1});
    settle(world, 30);
    ck_assert(is_on(world, 6, 0));
    fill(world, "air", (Rect){1, 1, 1, 1});
    settle(world, 30);
    ck_assert(!is_on(world, 6, 0));
    world_free(world);
}

TEST(a_beam_on_a_sensor_does_not_melt_its_wire) {
    World *world = PICTURE("R....?MMMO", "..........");
    world_step(world, 600);
    ck_assert(cells_in(world, "metal", (Rect){6, 1, 3, 1}) == 3 && is_on(world, 9, 1));
    world_free(world);
}

TEST_EACH(a_live_wire_lights_fuel_and_sets_off_c4, 2) {
    const char *const fuel = _i ? "c4" : "wood";
    World *world = PICTURE("..........", //
                           "Y/MMMMMMM.");
    fill(world, fuel, (Rect){9, 0, 1, 1});
    settle(world, 30);
    ck_assert_int_eq(cells_of(world, fuel), 1);
    world_operate(world, 1, 0);
    world_step(world, 12);
    ck_assert_int_eq(cells_of(world, fuel), 0);
    world_free(world);
}

TEST(a_source_sets_off_c4_at_its_side_but_spares_wood) {
    World *world = PICTURE("X.X..X......", "X?EX.XYw..EJ");
    settle(world, 60);
    ck_assert_int_eq(cells_of(world, "c4") + cells_of(world, "wood"), 3);
    fill(world, "sand", (Rect){1, 1, 1, 1});
    world_step(world, 5);
    ck_assert_int_eq(cells_in(world, "c4", (Rect){0, 0, 4, 1}), 0);
    world_free(world);
}

TEST(a_laser_lights_wood_with_no_other_air) {
    World *world = PICTURE("R...w");
    world_step(world, 60);
    ck_assert_int_eq(cells_of(world, "wood"), 0);
    world_free(world);
}

TEST(operating_a_directed_machine_turns_all_of_it) {
    World *world = PICTURE("JJ.J", "J..#");
    world_operate(world, 0, 0);
    world_operate(world, 3, 0);
    ck_assert_int_eq(world_get(world, 1, 1).aux, FACING_UP);
    ck_assert_int_eq(world_get(world, 3, 1).aux, FACING_RIGHT);
    ck_assert_int_eq(world_get(world, 3, 0).aux, 0);
    world_free(world);
}

TEST_EACH(a_fan_blows_the_way_it_faces, FACINGS) {
    World *world = empty_world(100, 100, 1);
    fill(world, "fan", (Rect){48, 48, 4, 4});
    world_aim(world, 50, 50, (Facing)_i);
    world_step(world, 60);
    const int dx = (_i == FACING_RIGHT) - (_i == FACING_LEFT);
    const int dy = (_i == FACING_UP) - (_i == FACING_DOWN);
    const Wind wind = world_wind(world, 50 + 30 * dx, 50 + 30 * dy);
    ck_assert_int_gt(wind.vx * dx + wind.vy * dy, 4);
    world_free(world);
}

TEST(a_wired_fan_runs_only_while_its_wire_is_live) {
    World *world = PICTURE("....8XXXXXXXXXXXXXXX", //
                           "Y/MM8...............");
    settle(world, 200);
    fill(world, "dust", (Rect){7, 0, 1, 1});
    settle(world, 10);
    world_operate(world, 1, 0);
    world_step(world, 60);
    operate(world, 1, 0);
    ASSERT_PICTURE(world, "....8XXXXXXXXXXXXXXX", //
                   "Y/MM8..............d");
    world_free(world);
}

TEST_EACH(a_conveyor_carries_its_load_off_the_end_and_rests, 2) {
    World *world = empty_world(61, 12, 1);
    fill(world, "conveyor", (Rect){15, 6, 31, 1});
    fill(world, "sand", (Rect){28, 7, 5, 2});
    world_aim(world, 30, 6, _i ? FACING_LEFT : FACING_RIGHT);
    settle(world, 400);
    ck_assert_int_eq(amount_in(world, "sand", (Rect){_i ? 0 : 40, 0, 21, 5}), 10 * AMOUNT_FULL);
    world_free(world);
}

TEST_EACH(a_conveyor_carries_its_load_up_steps, 4) {
    const int rise = 1 + _i % 2, run = 3 + 3 * (_i / 2);
    World *world = empty_world(40, 30, 1);
    for (int x = 0; x < 30; x++) fill(world, "conveyor", (Rect){x, x / run * rise, 1, 2});
    fill(world, "sand", (Rect){0, 2, 3, 3});
    world_step(world, 600);
    ck_assert_int_eq(cells_in(world, "sand", (Rect){28, 0, 12, 6}), 9);
    world_free(world);
}

TEST(a_conveyor_carries_a_block) {
    World *world = empty_world(61, 12, 1);
    fill(world, "conveyor", (Rect){0, 5, 40, 1});
    fill(world, "block", (Rect){5, 6, 4, 3});
    world_step(world, 400);
    ck_assert_int_eq(amount_in(world, "block", (Rect){36, 0, 25, 12}), 12 * AMOUNT_FULL);
    world_free(world);
}

TEST(an_upright_conveyor_lifts_what_is_at_its_side) {
    World *world = empty_world(9, 30, 1);
    fill(world, "conveyor", (Rect){4, 0, 1, 30});
    world_aim(world, 4, 0, FACING_UP);
    fill(world, "sand", (Rect){5, 0, 1, 1});
    world_step(world, 100);
    ck_assert_int_eq(amount_in(world, "sand", (Rect){5, 20, 1, 10}), AMOUNT_FULL);
    world_free(world);
}

TEST(a_pump_lifts_water_up_a_bent_pipe) {
    World *world = PICTURE("......XXXXXXXXX....", //
                           "......X............", //
                           "......X.XXXXX......", //
                           "......X.X...X......", //
                           "~~~~~~X.X...X......", //
                           "~~~~~~X.X...X......", //
                           "~~~~~~X.X...X......", //
                           "~~~~~~U.X...X......");
    world_step(world, 400);
    ck_assert_int_eq(amount_of(world, "water"), 24 * AMOUNT_FULL);
    ck_assert_int_lt(amount_in(world, "water", (Rect){0, 0, 6, 8}), AMOUNT_FULL);
    ck_assert_int_gt(amount_in(world, "water", (Rect){13, 0, 6, 8}), 10 * AMOUNT_FULL);
    world_free(world);
}

TEST(a_pump_drives_water_through_a_pipe_of_any_length) {
    World *world = empty_world(1500, 6, 1);
    fill(world, "wall", (Rect){10, 0, 1480, 6});
    fill(world, "water", (Rect){0, 0, 10, 3});
    fill(world, "water", (Rect){10, 0, 1480, 1});
    fill(world, "pump", (Rect){10, 0, 1, 1});
    fill(world, "wall", (Rect){1490, 0, 10, 6});
    fill(world, "air", (Rect){1490, 0, 1, 6});
    fill(world, "air", (Rect){1490, 3, 10, 3});
    world_step(world, 200);
    ck_assert_int_gt(amount_in(world, "water", (Rect){1490, 3, 10, 3}), 15 * AMOUNT_FULL);
    world_free(world);
}

TEST(a_pump_or_valve_with_nothing_to_move_rests) {
    World *world = PICTURE("X~X~XX.X", //
                           "X~U~XXVX", //
                           "XXXXXX:X");
    world_operate(world, 6, 1);
    settle(world, 60);
    world_free(world);
}

TEST(a_pump_that_only_feeds_its_own_inlet_rests) {
    World *world = empty_world(30, 20, 1);
    fill(world, "water", (Rect){0, 0, 30, 12});
    fill(world, "pump", (Rect){10, 3, 2, 2});
    settle(world, 60);
    world_free(world);
}

TEST(a_pump_in_a_pond_makes_a_fountain) {
    World *world = empty_world(30, 40, 1);
    fill(world, "water", (Rect){0, 0, 30, 12});
    fill(world, "pump", (Rect){15, 2, 1, 1});
    world_aim(world, 15, 2, FACING_UP);
    world_step(world, 200);
    ck_assert_int_gt(cells_in(world, "water", (Rect){0, 16, 30, 24}), 3);
    world_free(world);
}

TEST(a_valve_holds_until_it_is_powered) {
    World *world = PICTURE("...X::X", //
                           "Y/MVVVX", //
                           "...X..X", //
                           "...X..X");
    settle(world, 30);
    ck_assert_int_eq(amount_in(world, "sand", (Rect){4, 3, 2, 1}), 2 * AMOUNT_FULL);
    operate(world, 1, 2);
    ASSERT_PICTURE(world, "...X..X", //
                   "Y/MVVVX",        //
                   "...X..X",        //
                   "...X::X");
    world_free(world);
}

TEST(a_valve_opened_by_hand_evens_out_two_tanks) {
    World *world = empty_world(21, 20, 1);
    fill(world, "water", (Rect){0, 0, 10, 16});
    fill(world, "wall", (Rect){10, 1, 1, 19});
    fill(world, "valve", (Rect){10, 0, 1, 1});
    operate(world, 0, 0);
    ck_assert_int_eq(amount_in(world, "water", (Rect){11, 0, 10, 20}), 0);
    world_operate(world, 10, 0);
    settle(world, 2000);
    ck_assert_int_eq(amount_of(world, "water"), 160 * AMOUNT_FULL);
    ck_assert_int_ge(amount_in(world, "water", (Rect){11, 0, 10, 20}), 74 * AMOUNT_FULL);
    ck_assert_int_le(amount_in(world, "water", (Rect){11, 0, 10, 20}), 86 * AMOUNT_FULL);
    world_free(world);
}

TEST(a_laser_shines_through_glass_cuts_ice_and_stops_at_wall) {
    World *world = PICTURE("R...G..I..X..w", //
                           "XXXXXXX.XXXXXX");
    world_step(world, 60);
    ck_assert_int_eq(cells_of(world, "ice"), 0);
    ck_assert_int_eq(cells_of(world, "glass"), 1);
    ck_assert_int_eq(world_get(world, 13, 1).heat, 0);
    ck_assert_int_eq(world_get(world, 3, 1).kind, kind_named("beam"));
    world_free(world);
}

TEST(a_new_machine_that_is_wired_to_be_off_never_starts) {
    World *world = PICTURE("MRRRRRRRRRR...E", //
                           "...............", //
                           "YMMMMMMMMMMMJME");
    settle(world, 60);
    ck_assert_int_eq(cells_of(world, "c4"), 2);
    world_free(world);
}

TEST(a_fan_holds_up_a_ball) {
    World *world = empty_world(20, 46, 1);
    fill(world, "fan", (Rect){0, 0, 20, 1});
    world_aim(world, 0, 0, FACING_UP);
    fill(world, "ball", (Rect){9, 1, 2, 2});
    world_step(world, 200);
    ck_assert_int_eq(amount_in(world, "ball", (Rect){0, 8, 20, 38}), 4 * AMOUNT_FULL);
    world_free(world);
}

TEST(a_beam_on_a_sensor_is_a_tripwire) {
    World *world = PICTURE("...............", //
                           "R.........?MMMO", //
                           "...............");
    world_step(world, 40);
    for (int i = 0; i < 20; i++) {
        world_step(world, 1);
        ASSERT_PICTURE(world, "...............", "R_________?MMMO", "...............");
        ck_assert(is_on(world, 14, 1));
    }
    fill(world, "wall", (Rect){5, 1, 1, 1});
    world_step(world, 20);
    ck_assert(!is_on(world, 14, 1));
    world_free(world);
}

TEST_EACH(machines_have_one_result, 12) {
    World *world = random_world(ROWS("metal", "crossing", "brine", "spark", "battery", "switch",
                                     "sensor", "lamp", "inverter", "fan", "pump", "conveyor",
                                     "valve", "laser", "sand", "water", "gas", "wood"),
                                _i);
    world_set_edges(world, (Edges)(_i % 3));
    uint64_t dice = _i;
    for (int i = 0; i < 100; i++) {
        const int x = random_below(&dice, world_width(world));
        world_operate(world, x, random_below(&dice, world_height(world)));
    }
    assert_one_result(world, 60);
    world_free(world);
}
