#include "room/history.h"

#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

// All that a world is.
typedef struct {
    uint64_t hash, tick, seed;
} State;

static World *world;
static History *history;

static State state(void) {
    return (State){world_hash(world), world_tick(world), world_seed(world)};
}

#define ASSERT_STATE(expected)                                                                     \
    ck_assert(memcmp((State[]){state()}, (State[]){expected}, sizeof(State)) == 0)

static void begin(World *first, size_t budget) {
    world = first;
    history = history_new(world, budget);
    ck_assert_ptr_nonnull(history);
}

static void end(void) {
    history_free(history);
    world_free(world);
}

static void paint(const char *material, int x, int y, int size) {
    const Edit edit = {
        .kind = kind_named(material), .x0 = x, .y0 = y, .x1 = x, .y1 = y, .size = size};
    history_edit(history, world, &edit);
}

static void stroke(const char *material, int x, int y, int size) {
    ck_assert(history_checkpoint(history, world));
    paint(material, x, y, size);
}

static void replace(World *next) {
    ck_assert(history_checkpoint(history, world));
    world_free(world);
    world = next;
    history_replaced(history, world);
}

// Keeps the world moving.
static void play(int ticks) {
    static const char *const poured[] = {"sand", "water", "oil", "air"};
    for (int i = 0; i < ticks; i++) {
        const int tick = (int)world_tick(world);
        paint(poured[tick / 7 % 4], tick * 13 % world_width(world), world_height(world) - 3, 2);
        if (tick % 5 == 0) paint("air", tick * 7 % world_width(world), 2, 4);
        ck_assert(history_step(history, world, 1));
    }
}

static const char *const lively[] = {"sand", "water", "block", "rope", "wood", "fire", "c4", NULL};

TEST_EACH(undo_and_redo_restore_the_whole_world, 4) {
    enum { STEPS = 6 };
    begin(random_world(lively, 7 + _i), HISTORY_BUDGET);
    State states[STEPS + 1];
    for (int step = 0; step < STEPS; step++) {
        states[step] = state();
        stroke(lively[step], 3 * step, 5, 3);
        history_step(history, world, 15);
    }
    states[STEPS] = state();
    for (int step = STEPS - 1; step >= 0; step--) {
        ck_assert(history_undo(history, &world));
        ASSERT_STATE(states[step]);
    }
    ck_assert(!history_undo(history, &world));
    for (int step = 1; step <= STEPS; step++) {
        ck_assert(history_redo(history, &world));
        ASSERT_STATE(states[step]);
    }
    ck_assert(!history_redo(history, &world));

    // It also goes on as it did.
    ck_assert(history_undo(history, &world));
    stroke(lively[STEPS - 1], 3 * (STEPS - 1), 5, 3);
    history_step(history, world, 15);
    ASSERT_STATE(states[STEPS]);
    ck_assert_int_eq(history_redos(history), 0);
    end();
}
END_TEST

TEST(undo_keeps_the_last_200_steps) {
    begin(empty_world(300, 10, 1), HISTORY_BUDGET);
    for (int x = 0; x < 250; x++) stroke("stone", x, 5, 1);
    while (history_undo(history, &world)) continue;
    ck_assert_int_eq(cells_of(world, "stone"), 50);
    while (history_redo(history, &world)) continue;
    ck_assert_int_eq(cells_of(world, "stone"), 250);
    end();
}
END_TEST

TEST(undo_covers_a_reset_a_resize_and_other_materials) {
    Materials *other = malloc(sizeof *other);
    *other = *builtin_materials();
    other->of[kind_named("sand")].density = 100;
    materials_sort(other);

    begin(random_world(lively, 7), HISTORY_BUDGET);
    State states[4] = {state()};
    replace(empty_world(world_width(world), world_height(world), 5));
    play(20);
    states[1] = state();
    ck_assert(history_checkpoint(history, world) && world_resize(world, 300, 70, 9));
    history_replaced(history, world);
    states[2] = state();
    replace(world_new(other, 300, 70, 1));
    states[3] = state();
    for (int step = 2; step >= 0; step--) {
        ck_assert(history_undo(history, &world));
        ASSERT_STATE(states[step]);
        ck_assert_int_eq(world_materials(world)->of[kind_named("sand")].density, 1600);
    }
    while (history_redo(history, &world)) continue;
    ASSERT_STATE(states[3]);
    ck_assert_mem_eq(world_materials(world)->of, other->of, other->count * sizeof *other->of);
    free(other);
    end();
}
END_TEST

TEST_EACH(a_scrub_shows_each_moment_as_it_was, 3) {
    enum { TICKS = 200 };
    begin(random_world(lively, 9 + _i), HISTORY_BUDGET);
    State states[TICKS + 1];
    for (int tick = 0; tick <= TICKS; tick++) {
        if (tick == 70) replace(empty_world(40, 30, 3));
        if (tick == 130) ck_assert(history_undo(history, &world));
        paint(lively[tick % 4], tick % world_width(world), world_height(world) / 2, 1 + tick % 2);
        states[tick] = state();
        if (tick < TICKS) history_step(history, world, 1);
    }
    ck_assert_int_eq(history_ticks_behind(history), TICKS);
    uint64_t chance = _i;
    for (int now = TICKS, jumps = 0; jumps < 25; jumps++) {
        const int to = random_below(&chance, TICKS + 1);
        ck_assert_int_eq(history_scrub(history, &world, to - now), to != now);
        now = to;
        ASSERT_STATE(states[now]);
        ck_assert_int_eq(history_ticks_ahead(history), TICKS - now);
    }
    history_scrub(history, &world, TICKS);
    ASSERT_STATE(states[TICKS]);
    end();
}
END_TEST

TEST(playing_on_from_the_past_can_be_undone) {
    begin(empty_world(40, 30, 1), HISTORY_BUDGET);
    play(150);
    const State present = state();
    ck_assert(history_scrub(history, &world, -100));
    paint("stone", 20, 15, 4);
    play(30);
    ck_assert(!history_scrub(history, &world, 1));
    ck_assert_int_eq(history_ticks_behind(history), 80);
    ck_assert(history_undo(history, &world));
    ASSERT_STATE(present);
    end();
}
END_TEST

TEST(rewind_reaches_back_a_minute_and_then_takes_no_more_memory) {
    begin(empty_world(30, 20, 1), HISTORY_BUDGET);
    play(HISTORY_REWIND_TICKS + 100);
    const size_t full = history_bytes(history);
    play(HISTORY_REWIND_TICKS);
    ck_assert_uint_lt(history_bytes(history), full * 5 / 4);
    ck_assert(history_scrub(history, &world, -2 * HISTORY_REWIND_TICKS));
    ck_assert_uint_eq(world_tick(world), HISTORY_REWIND_TICKS + 100);
    ck_assert(!history_scrub(history, &world, -1));
    end();
}
END_TEST

TEST(a_long_rest_uses_no_rewind_however_its_ticks_come) {
    State results[2];
    size_t bytes[2];
    for (int way = 0; way < 2; way++) {
        const int batch = way ? 1 : 10000;
        begin(empty_world(40, 30, 1), HISTORY_BUDGET);
        for (int pour = 0; pour < 2; pour++) {
            paint("sand", 20, 25, 3);
            for (int done = 0; done < 10000; done += batch) history_step(history, world, batch);
        }
        ck_assert(history_scrub(history, &world, 10 - history_ticks_behind(history)));
        ck_assert_uint_eq(world_tick(world), 10);
        ck_assert(history_scrub(history, &world, history_ticks_ahead(history) - 20));
        ck_assert_uint_gt(world_tick(world), 10000);
        results[way] = state();
        bytes[way] = history_bytes(history);
        end();
    }
    ck_assert_mem_eq(&results[0], &results[1], sizeof(State));
    ck_assert_uint_eq(bytes[0], bytes[1]);
}
END_TEST

TEST(a_stroke_costs_what_it_changed) {
    World *large = empty_world(1024, 512, 1);
    fill(large, "stone", (Rect){0, 0, 1024, 256});
    begin(large, HISTORY_BUDGET);
    const size_t whole = history_bytes(history);
    for (int i = 0; i < 10; i++) stroke("dirt", 500 + i, 100, 3);
    ck_assert_uint_lt(history_bytes(history) - whole, whole / 3);
    end();
}
END_TEST

TEST(rewind_goes_before_undo_and_the_last_undo_never_goes) {
    enum { BUDGET = 400 << 10 };
    begin(empty_world(128, 64, 1), BUDGET);
    for (int step = 0; step < 40; step++) {
        stroke("sand", 64, 40, 20);
        play(30);
        ck_assert_uint_le(history_bytes(history), BUDGET + BUDGET / 8);
        if (history_undos(history) <= step) ck_assert_int_le(history_ticks_behind(history), 120);
    }
    ck_assert(history_undos(history) > 1 && history_undos(history) < 40);
    end();

    begin(random_world(lively, 7), 1);
    stroke("sand", 5, 5, 3);
    const State before = state();
    stroke("stone", 5, 5, 3);
    play(200);
    ck_assert_int_eq(history_undos(history), 1);
    ck_assert(history_undo(history, &world));
    ASSERT_STATE(before);
    end();
}
END_TEST

static State rewound_with_kernel(int kernel) {
    begin(random_world(lively, 8), 300 << 10);
    require_kernel(world, kernel);
    for (int step = 0; step < 6; step++) {
        stroke("water", 10, 10, 5);
        play(70);
    }
    ck_assert(history_scrub(history, &world, -HISTORY_REWIND_TICKS));
    return state();
}

TEST_EACH(every_kernel_keeps_the_same_history, KERNELS - 1) {
    const State first = rewound_with_kernel(0);
    end();
    rewound_with_kernel(_i + 1);
    ASSERT_STATE(first);
    end();
}
END_TEST

TEST(with_no_budget_nothing_is_kept) {
    begin(empty_world(40, 30, 1), 0);
    stroke("sand", 20, 20, 3);
    play(100);
    ck_assert(!history_undo(history, &world) && !history_scrub(history, &world, -10));
    ck_assert_uint_eq(history_bytes(history), 0);
    end();
}
END_TEST
