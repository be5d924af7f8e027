// Threads must not show.
#include "core/pores.h"
#include "support/wide_world.h"

#include <glob.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __SANITIZE_THREAD__
enum { BATCH = 4, TICKS = 16 }; // it finds a race whether or not that changes the world
#else
enum { BATCH = 10, TICKS = 60 };
#endif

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
    assert_in_step(alone, shared, TICKS);
    world_free(alone);
    world_free(shared);
}

// Side by side: trays of burning oil, open and sealed; water among pores; and mud.
static World *wide_and_crowded(void) {
    enum { HEIGHT = 96, FLOOR = 16 };
    World *world = empty_world(WIDE, HEIGHT, 1);
    uint64_t state = 1;
    for (int x = 0; x + 48 <= WIDE; x += 48) {
        fill(world, "wall", (Rect){x, 0, 44, x % 96 ? FLOOR - 2 : 6});
        fill(world, "air", (Rect){x + 1, 1, 42, FLOOR - 4});
        fill(world, "wood", (Rect){x + 1, 1, 42, 2});
        fill(world, "blaze", (Rect){x + 1, 3, 30, 2});
        fill(world, "ember", (Rect){x + 31, 3, 12, 1});
    }
    fill(world, "wall", (Rect){0, FLOOR, WIDE - 16, 1});
    for (int y = FLOOR + 1; y < HEIGHT; y++)
        for (int x = 0; x < WIDE - 16; x++) {
            const char *const names[] = {"water", "water", "air", y < 48 ? "wall" : "sand"};
            fill(world, names[random_below(&state, COUNT_OF(names))], (Rect){x, y, 1, 1});
        }
    return world;
}

TEST(threads_share_fire_pores_and_mud) {
    World *alone = wide_and_crowded(), *shared = wide_and_crowded();
    share_every_tick(shared, 2);
    assert_in_step(alone, shared, 2 * BATCH + TICKS / 2);
    world_free(alone);
    world_free(shared);
}

static World *vast_sponge(void) {
    World *world = empty_world(WIDE, 64, 1);
    uint64_t state = 1;
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < WIDE; x++) {
            const char *const names[] = {"water", "water", y < 32 ? "water" : "air", "wall"};
            fill(world, names[random_below(&state, COUNT_OF(names))], (Rect){x, y, 1, 1});
        }
    return world;
}

TEST(threads_share_a_vast_sponge) {
    World *alone = vast_sponge(), *shared = vast_sponge();
    share_every_tick(shared, 2);
    assert_in_step(alone, shared, TICKS);
    ck_assert(shared->pores->vast);
    world_free(alone);
    world_free(shared);
}

// Pumps among water; a hot, sealed hall over those; and a crowd of crates that falls on its roof.
static World *wide_works(void) {
    enum { FLOOR = 32, ROOF = FLOOR + 96, HEIGHT = ROOF + 60 };
    World *world = empty_world(WIDE, HEIGHT, 1);
    uint64_t state = 1;
    for (int y = 0; y < FLOOR; y++)
        for (int x = 0; x < WIDE; x++) {
            const char *const names[] = {"water", "water", "air", "pump"};
            fill(world, names[random_below(&state, COUNT_OF(names))], (Rect){x, y, 1, 1});
            world_aim(world, x, y, (Facing)random_below(&state, FACINGS));
        }
    fill(world, "wall", (Rect){0, FLOOR, WIDE, ROOF - FLOOR});
    fill(world, "air", (Rect){1, FLOOR + 2, WIDE - 2, ROOF - FLOOR - 4});
    fill(world, "heater", (Rect){1, FLOOR + 1, WIDE - 2, 1});
    fill(world, "steam", (Rect){1, FLOOR + 2, WIDE - 2, 6});
    for (int y = ROOF + 12; y < HEIGHT; y += 4)
        for (int x = 3; x < WIDE - 2; x += 4) fill(world, "block", (Rect){x, y, 2, 2});
    return world;
}

TEST(threads_share_pumps_a_large_pocket_and_a_crowd) {
    enum { PUMPS_START = 20 }; // ticks
    World *alone = wide_works(), *shared = wide_works();
    share_every_tick(shared, 2);
    assert_in_step(alone, shared, PUMPS_START + TICKS / 2);
    ck_assert_int_ne(world_pressure(shared, WIDE / 2, 60), 0);
    world_free(alone);
    world_free(shared);
}

enum { BOILER_TOP = 120 };

// Its one weak place is a pane in the roof.
static World *wide_boiler(Rect pane) {
    World *world = empty_world(WIDE, BOILER_TOP + 20, 1);
    fill(world, "wall", (Rect){0, 0, WIDE, BOILER_TOP + 1});
    fill(world, "water", (Rect){1, 1, WIDE - 2, 100});
    fill(world, "air", (Rect){1, 101, WIDE - 2, BOILER_TOP - 101});
    for (int y = 10; y < 100; y += 20)
        for (int x = 4; x < WIDE - 16; x += 16) fill(world, "heater", (Rect){x, y, 12, 1});
    fill(world, "glass", pane);
    return world;
}

TEST(threads_find_the_weakest_wall_of_a_vast_boiler) {
    const Rect pane = {WIDE - 100, BOILER_TOP, 6, 1};
    World *alone = wide_boiler(pane), *shared = wide_boiler(pane);
    share_every_tick(shared, 3);
    while (cells_in(shared, "glass", pane) == pane.width && world_tick(shared) < 200)
        assert_in_step(alone, shared, BATCH);
    ck_assert_int_lt(cells_in(shared, "glass", pane), pane.width);
    world_free(alone);
    world_free(shared);
}

// Lines of crossings reach from strip to strip, and wires light what they touch.
static World *wide_circuit(int seed) {
    World *world = empty_world(WIDE, 24, seed);
    world_set_edges(world, seed ? EDGES_WRAP : EDGES_SOLID);
    uint64_t state = seed;
    for (int y = 0; y < 24; y++)
        for (int x = 0; x < WIDE; x++) {
            const char *const names[] = {"metal",    "metal",    "metal", "inverter",
                                         "crossing", "crossing", "lamp",  "air",
                                         "air",      "spark",    "wood"};
            fill(world, names[random_below(&state, COUNT_OF(names))], (Rect){x, y, 1, 1});
        }
    fill(world, "crossing", (Rect){20, 12, WIDE - 40, 1});
    return world;
}

TEST_EACH(threads_share_circuits, 2) {
    World *alone = wide_circuit(_i), *shared = wide_circuit(_i);
    share_every_tick(shared, 2 + _i);
    assert_in_step(alone, shared, TICKS);
    world_free(alone);
    world_free(shared);
}

TEST(there_may_be_more_threads_than_strips) {
    World *alone = wide_world(2), *shared = wide_world(2);
    share_every_tick(shared, WORLD_MAX_THREADS);
    assert_in_step(alone, shared, BATCH);
    world_free(alone);
    world_free(shared);
}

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

// As an autosave or a clip is. The child has the pool's memory, and none of its threads.
TEST(a_forked_world_runs_on) {
#ifdef __SANITIZE_THREAD__
    test_skip("ThreadSanitizer cannot follow new threads after a fork");
#endif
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
