#include "tui/frame_budget.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { COLS = 100, ROWS = 30, BUDGET = 600 };

static Frame wanted;
static FrameBudget budget;

// Every tile changes: in shade, and in shape too unless the glyph is as before.
static void flicker(char glyph, unsigned seed) {
    static const Color shades[] = {214, 220, 221};
    if (!wanted.tiles) ck_assert(frame_resize(&wanted, COLS, ROWS));
    for (int i = 0; i < COLS * ROWS; i++)
        wanted.tiles[i] = (Tile){glyph, 0, shades[rand_r(&seed) % 3], NO_COLOR};
}

static bool send_frame(size_t bytes) {
    ck_assert(frame_budget_begin(&budget, &wanted, bytes));
    if (frame_budget_take_all(&budget, &wanted)) return true;
    frame_budget_take_urgent(&budget, &wanted);
    frame_budget_take_rest(&budget, &wanted);
    return false;
}

static int count_shown(char glyph) {
    int count = 0;
    for (int i = 0; i < COLS * ROWS; i++) count += budget.shown.tiles[i].glyph == (unsigned)glyph;
    return count;
}

TEST(the_status_line_the_cursor_and_panels_come_first) {
    flicker('^', 1);
    wanted.cursor_col = 70;
    wanted.cursor_row = 20;
    frame_row(&wanted, 25)[5] = (Tile){'?', STYLE_TEXT, NO_COLOR, NO_COLOR};
    ck_assert(!send_frame(1500));
    ck_assert_mem_eq(frame_row(&budget.shown, ROWS - 1), frame_row(&wanted, ROWS - 1),
                     COLS * sizeof(Tile));
    ck_assert_int_eq(frame_row(&budget.shown, 20)[70].glyph, '^');
    ck_assert_int_eq(frame_row(&budget.shown, 22)[66].glyph, '^');
    ck_assert_int_eq(count_shown('?'), 1);
    ck_assert_int_eq(frame_row(&budget.shown, 20)[30].glyph, ' ');
}

TEST(a_panel_does_not_wait_for_the_world_beside_it) {
    flicker('^', 1);
    wanted.cursor_row = wanted.cursor_col = 10;
    for (int i = 0; i < 10 * 40; i++)
        frame_row(&wanted, 10 + i / 40)[10 + i % 40] = (Tile){'?', STYLE_TEXT, NO_COLOR, NO_COLOR};
    for (int col = 0; col < COLS; col++) frame_row(&wanted, ROWS - 1)[col] = BLANK_TILE;
    ck_assert(!send_frame(BUDGET));
    ck_assert_int_eq(count_shown('?'), 10 * 40);
}

TEST(shapes_come_before_shades_and_the_end_is_exact) {
    flicker(':', 1);
    int frames = 0;
    do ck_assert(!send_frame(BUDGET));
    while (++frames < 100 && count_shown(':') < COLS * ROWS);
    ck_assert_int_le(frames, 10);
    while (!send_frame(BUDGET)) ck_assert_int_lt(++frames, 100);
    ck_assert_int_gt(frames, 20);
    ck_assert_mem_eq(budget.shown.tiles, wanted.tiles, COLS * ROWS * sizeof(Tile));
}

TEST(no_part_starves_while_everything_changes) {
    for (int frame = 0; frame < 400; frame++) {
        flicker(frame % 2 ? '^' : '*', frame);
        ck_assert(!send_frame(BUDGET));
    }
    ck_assert_int_eq(count_shown(' '), 0);
}
