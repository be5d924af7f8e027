// The scenes of trapped gas, and their demos.
#include "io/catalogue.h"
#include "io/drawing.h"
#include "support/picture.h"
#include "support/program.h"

#include <string.h>

static World *world_of(const Document *document) {
    Error error;
    World *world = drawing_read(
        document, &(ImportOptions){.materials = builtin_materials(), .seed = 1}, &error);
    ck_assert_msg(world, "%s", error.text);
    return world;
}

static World *scene(const char *name) {
    CatalogueEntry entry;
    Error error;
    ck_assert(catalogue_find(CATALOGUE_SCENES, name, &entry, &error));
    return world_of(&entry.document);
}

static World *after_demo(const char *name) {
    const char *text = HEADLESS("--demo", name, "-o", "-");
    return world_of(&(Document){.name = name, .bytes = text, .size = strlen(text)});
}

// How many times so many cells of a material come into an area that was clear of it.
static int arrivals(World *world, const char *material, Rect area, int least, int ticks) {
    int count = 0;
    for (bool was_there = true; ticks > 0; ticks -= 2) {
        world_step(world, 2);
        const int cells = cells_in(world, material, area);
        const bool is_there = cells >= (was_there ? div_up(least, 2) : least);
        count += is_there && !was_there;
        was_there = is_there;
    }
    return count;
}

TEST(the_castle_stands_until_the_cannon_fires) {
    const Rect tower_top = {50, 18, 5, 6};
    World *world = scene("cannon"), *fired = after_demo("cannon");
    settle(world, 900);
    ck_assert_int_gt(cells_in(world, "brick", tower_top), 20);
    ck_assert_int_lt(cells_in(fired, "brick", tower_top), 10);
    ck_assert_int_eq(cells_in(fired, "cannonball", (Rect){26, 0, 54, 46}),
                     cells_of(world, "cannonball"));
    world_free(world);
    world_free(fired);
}

TEST(a_diving_bell_stays_dry_until_it_is_holed) {
    const Rect left = {17, 24, 10, 3}, right = {53, 15, 10, 4};
    World *world = scene("diving-bell"), *holed = after_demo("diving-bell");
    world_step(world, 600);
    ck_assert_int_eq(cells_in(world, "water", left) + cells_in(world, "water", right), 0);
    ck_assert_int_gt(world_pressure(world, 58, 18), world_pressure(world, 22, 26));
    ck_assert_int_eq(cells_in(holed, "water", left), 0);
    ck_assert_int_gt(cells_in(holed, "water", right), 35);
    world_free(world);
    world_free(holed);
}

// A paddle passes eight times in a turn.
TEST(the_steam_engine_keeps_its_wheel_turning) {
    World *world = scene("steam-engine");
    world_step(world, 1200);
    ck_assert_int_ge(arrivals(world, "block", (Rect){54, 39, 1, 1}, 1, 1200), 16);
    world_free(world);
}

TEST(the_geyser_spouts_again_and_again_until_its_heater_is_gone) {
    World *world = scene("geyser");
    world_step(world, 1200);
    ck_assert_int_ge(arrivals(world, "water", (Rect){40, 28, 20, 18}, 10, 1800), 5);
    fill(world, "basalt", (Rect){42, 0, 4, 4});
    world_step(world, 600);
    ck_assert_int_eq(arrivals(world, "water", (Rect){40, 28, 20, 18}, 10, 600), 0);
    world_free(world);
}

static int most_lava_in_the_sky(bool pressure) {
    World *world = scene("volcano");
    world_set_pressure(world, pressure);
    int most = 0;
    for (int tick = 0; tick < 900; tick += 3) {
        world_step(world, 3);
        most = max_int(most, cells_in(world, "lava", (Rect){25, 31, 25, 15}));
    }
    world_free(world);
    return most;
}

TEST(pressure_makes_the_volcano_erupt) {
    ck_assert_int_gt(most_lava_in_the_sky(true), 2 * most_lava_in_the_sky(false));
}

TEST(the_volcano_still_erupts_after_a_quarter_of_a_minute) {
    World *world = scene("volcano");
    world_step(world, 900);
    ck_assert_int_ge(arrivals(world, "lava", (Rect){25, 31, 25, 15}, 10, 2100), 2);
    world_free(world);
}
