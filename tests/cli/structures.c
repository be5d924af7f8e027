// The scenes and demos of blocks, ropes and balls.
#include "support/program.h"
#include "support/test.h"

#include <string.h>

enum { LINE = 81, HEIGHT = 46 };

// Counted from the floor; -1 if the drawing has none.
static int lowest(const char *drawing, char symbol) {
    const char *last = strrchr(drawing, symbol);
    return last ? HEIGHT - 1 - (int)(last - drawing) / LINE : -1;
}

TEST(the_bridge_bears_its_sand_but_not_the_brick) {
    const char *loaded = HEADLESS("--scene", "bridge", "--ticks", "900", "-o", "-");
    ck_assert_int_le(lowest(loaded, '&'), 20);
    ck_assert_int_gt(lowest(loaded, '&'), 12);
    ck_assert_int_gt(lowest(loaded, ':'), lowest(loaded, '&'));
    const char *broken = HEADLESS("--demo", "bridge", "-o", "-");
    ck_assert_int_eq(lowest(broken, ':'), 0);
    // The brick cannot reach the river bed: it lands on the crate, which is up to 11 rows across.
    ck_assert_int_lt(lowest(broken, ']'), 12);
}
END_TEST

TEST(the_wrecking_brick_fells_the_tower_and_stays_on_its_rope) {
    const char *after = HEADLESS("--scene", "wrecking", "--ticks", "900", "-o", "-");
    ck_assert_int_ge((int)(strchr(after, '[') - after) / LINE, 24);
    ck_assert_int_gt(lowest(after, ']'), 11);
}
END_TEST
