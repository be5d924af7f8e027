// The scenes of explosives and machines, and their demos.
#include "io/catalogue.h"
#include "io/drawing.h"
#include "io/formats.h"
#include "support/picture.h"
#include "support/program.h"

static World *scene(const char *name) {
    CatalogueEntry entry;
    Error error;
    ck_assert(catalogue_find(CATALOGUE_SCENES, name, &entry, &error));
    World *world = drawing_read(
        &entry.document, &(ImportOptions){.materials = builtin_materials(), .seed = 1}, &error);
    ck_assert_msg(world, "%s", error.text);
    return world;
}

static bool is_lit(const World *world, int x, int y) {
    ck_assert_int_eq(world_get(world, x, y).kind, kind_named("lamp"));
    return world_get(world, x, y).aux & AUX_ON;
}

TEST(the_half_adder_adds_after_every_change_of_its_inputs_and_rests) {
    World *world = scene("adder");
    int inputs[2] = {0, 0};
    for (const char *flip = "01011010"; *flip; flip++) {
        const int which = *flip - '0';
        inputs[which] ^= 1;
        world_operate(world, 17, which ? 10 : 30);
        settle(world, 400);
        ck_assert_int_eq(is_lit(world, 66, 34) + 2 * is_lit(world, 66, 10), inputs[0] + inputs[1]);
    }
    world_free(world);
}

TEST(the_fireworks_never_run_out) {
    World *world = scene("fireworks");
    world_step(world, 3000);
    int64_t most = 0;
    for (int i = 0; i < 30; i++) {
        world_step(world, 10);
        if (cells_of(world, "star") > most) most = cells_of(world, "star");
    }
    ck_assert_int_gt(most, 50);
    world_free(world);
}

TEST(the_demolition_waits_for_its_switches) {
    World *world = scene("demolition");
    const int64_t c4 = cells_of(world, "c4"), gunpowder = cells_of(world, "gunpowder");
    settle(world, 600);
    ck_assert_int_eq(cells_of(world, "c4"), c4);
    ck_assert_int_eq(cells_of(world, "gunpowder"), gunpowder);
    world_free(world);
}

TEST(the_first_charge_of_the_demolition_spares_the_second) {
    const char *stats =
        HEADLESS("--scene", "demolition", "-e", "Click 4 19", "--ticks", "360", "--stats", "-");
    ck_assert_int_eq(stats_number(stats, "cells.c4"), 0);
    ck_assert_int_eq(stats_number(stats, "cells.gunpowder"), 77);
}

TEST(the_demolition_demo_fires_both_charges) {
    const char *stats = HEADLESS("--demo", "demolition", "--stats", "-");
    ck_assert_int_eq(stats_number(stats, "cells.c4"), 0);
    ck_assert_int_eq(stats_number(stats, "cells.gunpowder"), 0);
    ck_assert_int_gt(stats_number(stats, "cells.gravel"), 20);
}

static World *after_demo(const char *name) {
    HEADLESS("--demo", name, "-o", "end.scree");
    Error error;
    World *world =
        format_open("end.scree", &(ImportOptions){.materials = builtin_materials()}, &error);
    ck_assert_msg(world, "%s", error.text);
    return world;
}

TEST(the_adder_demo_ends_on_a_sum_of_one) {
    World *world = after_demo("adder");
    ck_assert(is_lit(world, 66, 34) && !is_lit(world, 66, 10));
    world_free(world);
}

TEST(the_workshop_demo_lights_its_lamp_drops_its_ball_and_drains_its_tank) {
    World *world = after_demo("workshop");
    ck_assert(is_lit(world, 2, 10));
    ck_assert_int_eq(cells_in(world, "ball", (Rect){0, 20, 80, 26}), 0);
    ck_assert_int_lt(cells_in(world, "water", (Rect){43, 30, 21, 10}), 100);
    world_free(world);
}
