#include "core/maths.h"
#include "io/catalogue.h"
#include "io/paths.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

TEST(every_demo_is_described_and_plays_to_its_end) {
    const char *list = program_output(SCREE("--list-demos"));
    CatalogueEntry demo;
    for (int i = 0; catalogue_get(CATALOGUE_DEMOS, i, &demo); i++) {
        ck_assert_msg(*demo.about && strstr(list, demo.about), "%s has no description", demo.name);
        const char *stats = HEADLESS("--demo", demo.name, "--stats", "-");
        ck_assert_msg(stats_number(stats, "ticks") >= 180, "%s is over too soon", demo.name);
    }
}
END_TEST

TEST(every_scene_is_listed_and_fits_the_usual_screen) {
    const char *line = program_output(SCREE("--list-scenes"));
    CatalogueEntry scene;
    for (int i = 0; catalogue_get(CATALOGUE_SCENES, i, &scene);
         i++, line = strchr(line, '\n') + 1) {
        ck_assert_int_eq(strncmp(line, scene.name, strcspn(line, " \n")), 0);
        ck_assert_msg(*scene.about, "%s has no demo to describe it", scene.name);
        const char *stats = HEADLESS("--scene", scene.name, "--stats", "-");
        ck_assert_msg(stats_number(stats, "width") <= 80 && stats_number(stats, "height") <= 46,
                      "%s is too large", scene.name);
    }
}
END_TEST

// In part of a drawing 80 wide, with rows from the top.
static int count(const char *drawing, const char *symbols, int left, int top, int right,
                 int bottom) {
    int found = 0;
    while (*drawing == ';') drawing = strchr(drawing, '\n') + 1; // its legend
    for (int row = top; row <= bottom; row++)
        for (int col = left; col <= right; col++)
            found += strchr(symbols, drawing[row * 81 + col]) != NULL;
    return found;
}

#define WATER "~1234567"

TEST(a_scene_is_the_same_whatever_symbols_and_names_the_user_has_taken) {
    put_file("mine.ini", "[elf]\nsymbol = (\n[hinge]\nphase = gas\n[water]\nsymbol = W\n");
    const char *dragon = HEADLESS("--scene", "dragon", "--materials", "mine.ini", "--stats", "-");
    ck_assert(stats_number(dragon, "cells.blaze") == 2 && !stats_number(dragon, "cells.elf"));
    const char *plain = HEADLESS("--scene", "mill", "--stats", "-");
    const char *mill =
        HEADLESS("--materials", "mine.ini", "-e", "Command 'scene mill'", "--stats", "-");
    ck_assert_int_gt(stats_number(plain, "cells.hinge"), 0);
    ck_assert_int_eq(stats_number(mill, "cells.hinge-2"), stats_number(plain, "cells.hinge"));
    ck_assert_int_eq(stats_number(mill, "cells.hinge"), 0);
    ck_assert_int_gt(stats_number(mill, "cells.water"), 0);
}

TEST(the_hourglass_runs_out_twice) {
    const int grains = count(HEADLESS("--scene", "hourglass", "-o", "-"), ":", 0, 0, 79, 22);
    ck_assert_int_gt(grains, 200);
    ck_assert_int_eq(count(HEADLESS("--demo", "hourglass", "-o", "-"), ":", 24, 23, 55, 45),
                     grains);
}
END_TEST

TEST(the_dam_holds_until_it_is_broken_and_then_the_wave_takes_the_huts) {
    const char *before = HEADLESS("--scene", "dam", "--ticks", "600", "-o", "-");
    ck_assert_int_eq(count(before, WATER, 35, 0, 79, 45), 0);
    ck_assert_int_gt(count(before, "[", 44, 34, 54, 41), 20);
    const char *after = HEADLESS("--demo", "dam", "-o", "-");
    ck_assert_int_gt(count(after, WATER, 40, 0, 79, 45), 250);
    ck_assert_int_eq(count(after, "%", 31, 0, 35, 30), 0);
    ck_assert_int_eq(count(after, "[", 44, 40, 54, 41), 0);
}
END_TEST

// A drawing's rows, after the lines that name its symbols.
static const char *rows_of(const char *drawing) {
    while (*drawing == ';') drawing = strchr(drawing, '\n') + 1;
    return drawing;
}

TEST(the_harbours_waves_go_on_and_its_boat_stays_afloat) {
    int fewest = INT32_MAX, most = 0;
    for (const char *const *ticks = (const char *const[]){"600", "630", "660", "690", NULL}; *ticks;
         ticks++) {
        const char *now = rows_of(HEADLESS("--scene", "harbour", "--ticks", *ticks, "-o", "-"));
        const int by_the_quay = count(now, "~", 8, 28, 20, 34);
        fewest = min_int(fewest, by_the_quay);
        most = max_int(most, by_the_quay);
        ck_assert_int_gt(count(now, "[", 8, 20, 60, 31), 12);
    }
    ck_assert_int_ge(most - fewest, 5);
}
END_TEST

TEST(the_river_cuts_into_the_hill_and_leaves_sand_downstream) {
    const char *before = HEADLESS("--scene", "river", "-o", "-");
    const char *after = HEADLESS("--scene", "river", "--ticks", "900", "-o", "-");
    ck_assert_int_lt(count(after, ":", 8, 0, 30, 45), count(before, ":", 8, 0, 30, 45) * 2 / 3);
    ck_assert_int_gt(count(after, ":", 66, 0, 79, 45), count(before, ":", 66, 0, 79, 45) + 10);
}
END_TEST

TEST(the_fountain_plays_on_with_the_same_water) {
    const char *stats =
        HEADLESS("--scene", "fountain", "--ticks", "3000", "-o", "end.txt", "--stats", "-");
    ck_assert_int_eq(stats_number(stats, "amount.water"),
                     stats_number(HEADLESS("--scene", "fountain", "--stats", "-"), "amount.water"));
    ck_assert_int_gt(count(file_text("end.txt"), WATER, 0, 0, 79, 23), 3);
}
END_TEST

TEST(the_siphon_drains_its_tank) {
    const int full = count(HEADLESS("--scene", "siphon", "-o", "-"), WATER, 9, 0, 36, 25);
    ck_assert_int_lt(count(HEADLESS("--demo", "siphon", "-o", "-"), WATER, 9, 0, 36, 25), full / 3);
}
END_TEST

TEST(the_tour_takes_about_a_minute) {
    HEADLESS("--demo", "-e", "Set Framerate 1", "-o", "tour.cast");
    const char *cast = file_text("tour.cast"), *last = cast + strlen(cast) - 2;
    while (*last != '\n') last--;
    ck_assert_double_eq_tol(strtod(last + 2, NULL), 60, 5);
}
END_TEST

// The statistics when the tour comes to a caption.
static const char *tour_at(const char *caption) {
    const char *tour = file_text(SOURCE_DIR "/data/demos/tour.tape"), *end = strstr(tour, caption);
    ck_assert_ptr_nonnull(end);
    char *part = strndup(tour, (size_t)(end - tour) - strlen("Caption '"));
    const char *stats = HEADLESS("-e", part, "--stats", "-");
    free(part);
    return stats;
}

TEST(the_tour_shows_what_it_says) {
    ck_assert_int_gt(stats_number(tour_at("Paint with"), "cells.sand"), 40);
    ck_assert_int_gt(stats_number(tour_at("m shows"), "cells.water"), 100);
    ck_assert_int_gt(stats_number(tour_at("S opens"), "cells.fire"), 20);
    ck_assert_int_eq(stats_number(tour_at("Missed it"), "cells.c4"), 0);
    ck_assert_ptr_nonnull(strstr(tour_at("G makes"), "\"solved\": true"));
}
END_TEST

TEST(the_screensaver_goes_from_demo_to_demo_until_a_key) {
    HEADLESS("--screensaver", "--ticks", "4000", "-o", "a.cast");
    ck_assert_ptr_nonnull(strstr(file_text("a.cast"), "village"));
    Pty *pty = PLAY("--screensaver");
    pty_wait_text(pty, "menu");
    pty_type(pty, "x");
    ck_assert_int_eq(pty_finish(pty), 0);
}
END_TEST

// Far beyond the 80x24 at the bottom left.
static bool is_spread_out(Pty *pty, const void *context) {
    (void)context;
    int widest = 0, top = 59;
    for (int row = 58; row > 0; row--) {
        const int length = (int)strlen(pty_row(pty, row));
        if (length) top = row;
        if (length > widest) widest = length;
    }
    return widest > 140 && top < 30;
}

TEST(it_fills_a_larger_screen_and_survives_any_other) {
    Pty *pty = PLAY_ON(((PtySetup){.cols = 200, .rows = 60}), "--screensaver");
    pty_wait(pty, is_spread_out, NULL);
    pty_type(pty, "x");
    ck_assert_int_eq(pty_finish(pty), 0);
    const char *const screens[] = {"1x1", "2x200", "500x2"};
    for (int i = 0; i < COUNT_OF(screens); i++)
        HEADLESS("--screensaver", "--ticks", "300", "--screen", screens[i], "-o", "a.cast");
}
END_TEST

TEST(it_takes_the_glyphs_of_the_settings) {
    Error error;
    ck_assert(path_make_folders(".config/scree/", &error));
    put_file(".config/scree/settings.ini", "glyphs = blocks\n");
    Pty *pty = PLAY("--screensaver");
    pty_wait_text(pty, "\xe2\x96\x84");
    pty_type(pty, "x");
    ck_assert_int_eq(pty_finish(pty), 0);
}
END_TEST

TEST(a_demo_is_the_same_on_any_screen) {
    ck_assert_str_eq(stats_hash(HEADLESS("--demo", "dam", "--screen", "120x40", "--stats", "-")),
                     stats_hash(HEADLESS("--demo", "dam", "--stats", "-")));
}
END_TEST
