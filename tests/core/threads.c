// Threads must not show, and nor must the strips in which a wide world is swept.
#include "support/picture.h"

#include <glob.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// The narrowest of whole vectors that is always divided, and where its middle strips meet.
enum { WIDE = 832, SEAM = 384, BATCH = 10 };

#define LOOSE "stone", "dirt", "sand", "snow", "water", "water", "oil", "gas", "smoke"
#define BURNING "wood", "oil", "fire", "fire", "lava", "water", "ice", "gunpowder", "stone"

static void add_every_material(World *world, uint64_t *state) {
    const Materials *materials = builtin_materials();
    const char *names[MAX_KINDS + 1] = {NULL};
    for (int kind = 1, count = 0; kind < materials->count; kind++)
        if (!materials->of[kind].hidden) names[count++] = materials->of[kind].name;
    add_random_shapes(world, names, state);
}

// Nine seeds in a row have each kind of matter within each kind of edge.
static World *wide_world(int seed) {
    uint64_t state = seed;
    const int width = WIDE + random_below(&state, seed % 4 == 1 ? 1600 : 200);
    World *world = empty_world(width, 20 + random_below(&state, 20), seed);
    world_set_edges(world, (Edges)(seed / 3 % (EDGES_WRAP + 1)));
    if (seed % 3 == 0)
        add_every_material(world, &state);
    else
        add_random_shapes(world, seed % 3 == 1 ? ROWS(LOOSE) : ROWS(BURNING), &state);
    for (int x = 0; x < width; x += 64)
        world_blow(world, x, 12, 8, x % 192 ? SPEED_MAX : -SPEED_MAX, SPEED_UNIT);
    return world;
}

static void assert_in_step(World *alone, World *shared, int ticks) {
    for (int done = 0; done < ticks; done += BATCH) {
        ck_assert(world_step(alone, BATCH) && world_step(shared, BATCH));
        ck_assert_msg(world_hash(shared) == world_hash(alone), "%d threads differ by tick %d",
                      world_threads(shared), (int)world_tick(shared));
    }
}

TEST_EACH(any_number_of_threads_gives_one_world, 9) {
    static const int counts[] = {2, 3, 8, 2, 5};
    World *alone = wide_world(_i), *shared = wide_world(_i);
    share_every_tick(shared, counts[_i % COUNT_OF(counts)]);
    assert_in_step(alone, shared, 60);
    world_free(alone);
    world_free(shared);
}
END_TEST

TEST_EACH(a_world_of_one_strip_may_have_more_threads_than_rows, 6) {
    World *alone = random_world(ROWS(BURNING), _i), *shared = random_world(ROWS(BURNING), _i);
    share_every_tick(shared, _i ? 1 + _i : WORLD_MAX_THREADS);
    assert_in_step(alone, shared, _i ? 60 : BATCH);
    world_free(alone);
    world_free(shared);
}
END_TEST

TEST(threads_follow_a_change_of_size_edges_or_number) {
    World *worlds[] = {wide_world(2), wide_world(2)};
    share_every_tick(worlds[1], 2);
    assert_in_step(worlds[0], worlds[1], BATCH);
    for (int i = 0; i < 2; i++) ck_assert(world_resize(worlds[i], 2100, 30, 300));
    share_every_tick(worlds[1], 2);
    assert_in_step(worlds[0], worlds[1], BATCH);
    for (int i = 0; i < 2; i++) world_set_edges(worlds[i], EDGES_WRAP);
    assert_in_step(worlds[0], worlds[1], BATCH);
    world_set_threads(worlds[1], 4);
    assert_in_step(worlds[0], worlds[1], BATCH);
    for (int i = 0; i < 2; i++) world_free(worlds[i]);
}
END_TEST

// As an autosave or a clip is. The child has the pool's memory, and none of its threads.
TEST(a_forked_world_runs_on) {
    World *alone = wide_world(2), *shared = wide_world(2);
    share_every_tick(shared, 3);
    assert_in_step(alone, shared, BATCH);
    world_step(alone, BATCH);
    const pid_t child = fork();
    ck_assert_int_ge(child, 0);
    world_step(shared, BATCH);
    const bool same = world_hash(shared) == world_hash(alone);
    world_free(alone);
    world_free(shared);
    if (!child) _exit(!same);
    int status = -1;
    ck_assert(same && waitpid(child, &status, 0) == child);
    ck_assert_int_eq(status, 0);
}
END_TEST

// How many threads of this process there are, and how many of them run.
static int count_threads(int *running) {
    glob_t found;
    if (glob("/proc/self/task/*/stat", 0, NULL, &found) != 0) test_skip("there is no /proc");
    *running = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "r");
        char line[200];
        *running += file && fgets(line, sizeof line, file) && strstr(line, ") R ");
        if (file) fclose(file);
    }
    const int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(threads_start_only_for_a_busy_world_and_then_sleep) {
    int running = 0;
    const int before = count_threads(&running);
    World *world = empty_world(200, 120, 1);
    world_set_threads(world, 4);
    fill(world, "fire", (Rect){0, 0, 200, 120});
    world_step(world, 3);
    ck_assert_int_eq(count_threads(&running), before);

    ck_assert(world_resize(world, WIDE, 400, 0));
    fill(world, "sand", (Rect){0, 50, WIDE, 350});
    world_step(world, 3);
    ck_assert_int_ge(count_threads(&running), before + 3);
    while (count_threads(&running) && running > 1) sched_yield();
    world_free(world);
}
END_TEST

TEST_EACH(neither_sleep_nor_kernel_nor_reloading_shows_in_strips, 6) {
    World *world = wide_world(10 + _i + _i / 3 * 3);
    assert_one_result(world, 40);
    world_free(world);
}
END_TEST

TEST_EACH(nothing_is_lost_between_strips, 2) {
    World *world = wide_world(1 + 6 * _i);
    const int64_t sand = cells_of(world, "sand"), water = amount_of(world, "water");
    share_every_tick(world, 2);
    world_step(world, 100);
    ck_assert_int_eq(cells_of(world, "sand"), sand);
    ck_assert_int_eq(amount_of(world, "water"), water);
    world_free(world);
}
END_TEST

// The same block, over a seam and far from one: at rest, or thrown to either side.
TEST_EACH(a_block_crosses_a_seam_whole, 6) {
    enum { AWAY = 100, SIDE = 12, HEIGHT = 120 };
    World *world = empty_world(WIDE, HEIGHT, _i);
    const int vx = (_i % 3 - 1) * 40, left = SEAM - SIDE / 2 - vx / 4;
    for (int y = HEIGHT - SIDE; y < HEIGHT; y++)
        for (int x = left; x < left + SIDE; x++) {
            Cell cell = world_fresh(world, kind_named("sand"), x, y);
            cell.vx = (int8_t)vx;
            world_set(world, x, y, cell);
            world_set(world, x + AWAY, y, cell);
        }
    for (int tick = 0; tick < 12; tick++) {
        world_step(world, 1);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = SEAM - AWAY / 2; x < SEAM + AWAY / 2; x++)
                if (world_get(world, x, y).kind != world_get(world, x + AWAY, y).kind)
                    ck_abort_msg("(%d, %d) differs in tick %d", x, y, tick);
    }
    world_free(world);
}
END_TEST

TEST(a_pile_on_a_seam_favours_no_side) {
    int left = 0, right = 0;
    for (int seed = 0; seed < 8; seed++) {
        World *world = empty_world(WIDE, 70, seed);
        fill(world, "sand", (Rect){SEAM - 5, 10, 10, 60});
        settle(world, 2000);
        left += cells_in(world, "sand", (Rect){0, 0, SEAM, 70});
        right += cells_in(world, "sand", (Rect){SEAM, 0, WIDE - SEAM, 70});
        world_free(world);
    }
    ck_assert_int_le(abs(left - right), (left + right) / 50);
}
END_TEST
