// The samples were written by the versions that they are named for. They must always open.
#include "io/materials.h"
#include "io/save/version_1.h"
#include "support/documents.h"

#include <stdlib.h>
#include <string.h>

#define SAMPLE(name) SOURCE_DIR "/tests/samples/" name

// It has bodies, wind, heat and a material of its own.
TEST(a_save_of_version_1_opens_and_runs) {
    World *world = must_open(SAMPLE("version-1.scree"));
    ck_assert(world_width(world) == 24 && world_height(world) == 8);
    ck_assert(world_seed(world) == 7 && world_tick(world) == 12 &&
              world_edges(world) == EDGES_WRAP);
    ck_assert(cells_of(world, "rope") == 6 && cells_of(world, "fan") == 2);
    ck_assert_int_eq(cells_of(world, "block"), 6);
    ck_assert(world_step(world, 100));
    ck_assert_int_eq(amount_of(world, "slime"), 6 * AMOUNT_FULL);
    world_free(world);
}

static const Material *material_in(const World *world, const char *name) {
    Kind kind;
    ck_assert_msg(materials_find(world_materials(world), name, &kind), "no %s", name);
    return &world_materials(world)->of[kind];
}

static char *definitions_of(const Materials *materials) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    ck_assert(materials_write(materials, NULL, out));
    fclose(out);
    return text;
}

static int lowest_row_of(const World *world, const char *name) {
    const Kind kind = (Kind)(material_in(world, name) - world_materials(world)->of);
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++)
            if (world_get(world, x, y).kind == kind) return y;
    return -1;
}

// The drawing is 1.0.0's own of the same moment.
TEST(bodies_in_flight_and_wind_carry_on_from_version_1) {
    World *world = must_open(SAMPLE("version-1-flight.scree"));
    Document drawn = world_document(FORMAT_DRAWING, world), expected;
    ck_assert(file_read(SAMPLE("version-1-flight.txt"), 1 << 20, &expected, &(Error){0}));
    ck_assert_str_eq(drawn.bytes, expected.bytes);
    int windy = 0;
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++) windy += world_wind(world, x, y).vy > 0;
    ck_assert_int_gt(windy, 0);

    // A ball that had lost its speed would fall less than a cell in this time.
    const int height = lowest_row_of(world, "ball");
    ck_assert(world_step(world, 4));
    ck_assert_int_le(lowest_row_of(world, "ball"), height - 2);
    document_free(&drawn);
    document_free(&expected);
    world_free(world);
}

// It has water in motion, bodies, a hinge, a hero, a fire in a sealed box, and a user's materials.
TEST(a_save_of_version_2_opens_and_runs) {
    World *world = must_open(SAMPLE("version-2.scree"));
    ck_assert(world_seed(world) == 7 && world_tick(world) == 10 && world_has_heroes(world));
    ck_assert(cells_of(world, "hinge") == 1 && cells_of(world, "ball") == 12);
    ck_assert_int_eq(material_in(world, "water")->density, 1010);
    ck_assert(world_step(world, 100));
    ck_assert_int_eq(amount_of(world, "slime"), 3 * AMOUNT_FULL);
    ck_assert_int_eq(amount_of(world, "water"), 8 * AMOUNT_FULL);
    world_free(world);
}

// Today's built-ins have five of its names.
TEST(a_new_builtin_whose_name_was_taken_is_still_there_under_another) {
    World *world = must_open(SAMPLE("version-1-materials.scree"));
    const Materials *materials = world_materials(world);
    ck_assert_str_eq(materials->of[materials_hero(materials)].name, "hero-2");
    ck_assert_int_eq(material_in(world, "hinge-2")->structure, STRUCTURE_HINGE);
    world_free(world);
}

TEST(unchanged_materials_of_version_1_become_todays) {
    World *world = must_open(SAMPLE("version-1-builtins.scree"));
    char *opened = definitions_of(world_materials(world));
    char *todays = definitions_of(builtin_materials());
    ck_assert(strcmp(opened, todays) == 0);
    free(opened);
    free(todays);
    world_free(world);
}

TEST(migration_keeps_just_what_differs_from_1_0_0) {
    size_t size;
    char *text = version_1_migrate_materials(
        "[water]\ndensity = 1000\nfriction = 2\ntags = none\ntags = wet\n\n"
        "[clone]\nbehaviour = none\nbehaviour = clone 5.00%\nbehaviour = hold 100.00%\n\n"
        "[bee]\nabout = a # b\n\n",
        &size);
    assert_contains(text, "[water]\nbuiltin = water\nfriction = 2\ntags = none\ntags = wet\n[");
    assert_contains(text, "builtin = clone\nbehaviour = clone 5.00%\nbehaviour = hold 100.00%\n[");
    assert_contains(text, "[bee]\nbuiltin = none\nabout = \"a # b\"\n");
    free(text);
}

static void assert_users_materials(const World *world) {
    char *text = definitions_of(world_materials(world));
    static const char *const parts[] = {
        "builtin = water\ndensity = 1010\n[",
        "builtin = lava\nreaction = lava + slime -> lava + smoke 7.00%\n[",
        "builtin = conveyor\nbehaviour = convey 24 100.00%\n[",
        "builtin = smoke\nbehaviour = none\nbehaviour = become air 9.00%\n[",
        "builtin = oil\ntags = wet\n[",
        "builtin = wood\n[",
        "about = \"Number #1;or so # it says\"",
        "reaction = slime + bee -> slime + slime",
    };
    for (int i = 0; i < COUNT_OF(parts); i++)
        ck_assert_msg(strstr(text, parts[i]), "no %s", parts[i]);
    free(text);
    ck_assert_int_eq(material_in(world, "stone")->phase, PHASE_POWDER);
    ck_assert_int_eq(material_in(world, "bee")->density, 777);
    ck_assert_int_eq(material_in(world, "bee")->behaviour_count, 0);
    ck_assert_int_eq(material_in(world, "motor")->phase, PHASE_GAS);
    ck_assert_int_eq(material_in(world, "spring")->structure, STRUCTURE_NONE);
    ck_assert_int_eq(world_materials(world)->count, builtin_materials()->count + 6);
}

TEST(what_a_user_changed_or_defined_stays_through_both_versions) {
    World *world = must_open(SAMPLE("version-1-materials.scree"));
    assert_users_materials(world);
    Document save = world_document(FORMAT_SAVE, world);
    World *again = must_read(save);
    assert_users_materials(again);
    ck_assert(world_step(world, 50) && world_step(again, 50));
    ck_assert_uint_eq(world_hash(again), world_hash(world));
    document_free(&save);
    world_free(world);
    world_free(again);
}

// With 1.0.0's built-ins, its 176 materials filled the table.
TEST(a_save_opens_though_its_materials_and_todays_are_too_many_together) {
    Materials materials = *builtin_materials();
    Error error;
    ck_assert(materials_read(&materials, "mine", "[mine]", 6, &error));
    World *world = format_open(SAMPLE("version-1-full.scree"),
                               &(ImportOptions){.materials = &materials}, &error);
    ck_assert_msg(world, "%s", error.text);
    for (int x = 0; x < 176; x++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "m%d", x);
        ck_assert_str_eq(world_materials(world)->of[world_get(world, x, 0).kind].name, name);
    }
    world_free(world);
}
