// Each scene of heat, fire and life does what its demo says.
#include "support/picture.h"
#include "support/program.h"
#include "support/test.h"

static const char *after(const char *scene, const char *ticks) {
    return HEADLESS("--scene", scene, "--ticks", ticks, "--stats", "-");
}

static long long gain(const char *scene, const char *ticks, const char *member) {
    return stats_number(after(scene, ticks), member) - stats_number(after(scene, "0"), member);
}

TEST(the_volcano_burns_its_forest_and_grows) {
    ck_assert_int_lt(gain("volcano", "1000", "cells.plant"), -40);
    ck_assert_int_gt(gain("volcano", "1000", "cells.stone"), 50);
}

TEST(the_oil_fire_takes_the_harbour_and_leaves_the_sea) {
    const char *end = after("oil-fire", "2000");
    ck_assert_int_lt(stats_number(end, "cells.oil"), 10);
    ck_assert_int_lt(stats_number(end, "cells.wood"), 60);
    ck_assert_int_gt(stats_number(end, "cells.water"), 350);
}

TEST(the_rain_cycle_keeps_turning) {
    const char *end = after("rain-cycle", "3000");
    ck_assert_int_gt(stats_number(end, "cells.steam"), 5);
    ck_assert_int_gt(stats_number(end, "cells.cloud"), 20);
    ck_assert_int_gt(stats_number(end, "cells.snow"), 0);
    ck_assert_int_gt(stats_number(end, "cells.water"), 100);
}

TEST(the_dragon_burns_the_shield_but_not_the_knight) {
    const char *end = after("dragon", "1000");
    ck_assert_int_eq(stats_number(end, "cells.wood"), 0);
    ck_assert_int_gt(stats_number(end, "cells.fire"), 10);
    ck_assert_int_eq(gain("dragon", "1000", "cells.metal"), 0);
}

TEST_EACH(the_dragon_does_not_choke_on_its_smoke, 4) {
    const char *ticks[] = {"800", "1100", "1400", "2000"};
    ck_assert_int_gt(stats_number(after("dragon", ticks[_i]), "cells.fire"), 20);
}

TEST(the_dragon_is_shattered_in_its_demo) {
    const char *end = HEADLESS("--demo", "dragon", "--stats", "-");
    ck_assert_int_gt(stats_number(end, "cells.sand"), 50);
    ck_assert_int_eq(stats_number(end, "cells.pump"), 0);
}

TEST(the_terrarium_lives) {
    const char *end = after("terrarium", "2000");
    ck_assert_int_gt(stats_number(end, "cells.flower"), 4);
    long long fungus = 0; // how much of it the ants have found is chance
    for (const char *const *seed = ROWS("1", "2", "3", "4"); *seed; seed++)
        fungus += stats_number(
            HEADLESS("--scene", "terrarium", "--seed", *seed, "--ticks", "2000", "--stats", "-"),
            "cells.fungus");
    ck_assert_int_gt(fungus, 4 * 5);
    ck_assert_int_gt(stats_number(end, "cells.fish"), 3);
    ck_assert_int_lt(gain("terrarium", "2000", "cells.dirt"), -20);
}

// docs/physics.md has the figures for a whole hour.
TEST_EACH(after_five_minutes_the_terrarium_has_every_species_and_still_changes, 2) {
    static const char *const species[] = {"cells.flower", "cells.stem", "cells.plant", "cells.leaf",
                                          "cells.fungus", "cells.ant",  "cells.fish",  "cells.bee"};
    const char *seed = _i ? "2" : "1";
    const char *earlier =
        HEADLESS("--scene", "terrarium", "--seed", seed, "--ticks", "14400", "--stats", "-");
    const char *end =
        HEADLESS("--scene", "terrarium", "--seed", seed, "--ticks", "18000", "--stats", "-");
    for (int i = 0; i < COUNT_OF(species); i++) {
        ck_assert_int_gt(stats_number(end, species[i]), 0);
        ck_assert_int_lt(stats_number(end, species[i]), 250);
    }
    ck_assert_int_gt(stats_number(end, "cells.water"), 150);
    ck_assert_int_gt(stats_number(end, "cells.wood"), 25);
    ck_assert(stats_number(end, "cells.stem") != stats_number(earlier, "cells.stem") ||
              stats_number(end, "cells.flower") != stats_number(earlier, "cells.flower"));
}
