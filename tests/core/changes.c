// Readers that follow what changes in a world.
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

static Rect all_of(const World *world) {
    return (Rect){0, 0, world_width(world), world_height(world)};
}

TEST(each_reader_hears_of_a_change_once_and_only_where_it_was) {
    World *world = empty_world(100, 10, 1);
    ChangeReader readers[3] = {0};
    for (int i = 0; i < COUNT_OF(readers); i++)
        ck_assert(changes_take(&readers[i], world, all_of(world)));
    fill(world, "stone", (Rect){40, 5, 1, 1});
    for (int i = 0; i < COUNT_OF(readers); i++) {
        ck_assert(!changes_take(&readers[i], world, (Rect){0, 0, 100, 5}));
        ck_assert(!changes_take(&readers[i], world, (Rect){0, 5, 32, 1}));
        ck_assert(changes_take(&readers[i], world, (Rect){32, 5, 32, 1}));
        world_step(world, 5);
        ck_assert(!changes_take(&readers[i], world, all_of(world)));
        changes_close(&readers[i]);
    }
    world_free(world);
}

TEST(a_reader_is_not_fooled_by_another_world_or_size) {
    ChangeReader reader = {0};
    // Each is made where the last one was freed, and has had as many changes.
    for (int i = 0; i < 20; i++) {
        World *world = empty_world(64, 8, 1);
        ck_assert(!changes_follows(&reader, world));
        ck_assert(changes_take(&reader, world, (Rect){0, 0, 32, 1}));
        ck_assert(changes_follows(&reader, world));
        if (i % 2) {
            ck_assert(world_resize(world, 64, 8, 3));
            ck_assert(changes_take(&reader, world, (Rect){0, 0, 32, 1}));
        }
        world_free(world);
    }
    changes_close(&reader);
}

static void copy_changes(ChangeReader *reader, const World *world, World *copy) {
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x += CHANGE_WIDTH) {
            const Rect run = {x, y, min_int(CHANGE_WIDTH, world_width(world) - x), 1};
            uint8_t bytes[CHANGE_WIDTH * CELL_BYTES], copied[sizeof bytes];
            world_export(world, run, bytes);
            if (changes_take(reader, world, run)) world_import(copy, run, bytes, NULL);
            world_export(copy, run, copied);
            if (memcmp(bytes, copied, (size_t)run.width * CELL_BYTES) != 0)
                ck_abort_msg("missed a change at %d, %d", x, y);
        }
}

TEST_EACH(readers_at_different_paces_miss_nothing, 4) {
    World *world = random_world(ROWS("sand", "water", "fire", "wood", "block", "lava"), _i);
    enum { READERS = 3 };
    ChangeReader readers[READERS] = {0};
    World *copies[READERS];
    for (int i = 0; i < READERS; i++)
        copies[i] = empty_world(world_width(world), world_height(world), 1);
    for (int tick = 0; tick < 100; tick++) {
        world_step(world, 1);
        for (int i = 0; i < READERS; i++)
            if (tick % (1 + 6 * i) == 0) copy_changes(&readers[i], world, copies[i]);
    }
    world_free(world);
    for (int i = 0; i < READERS; i++) {
        changes_close(&readers[i]);
        world_free(copies[i]);
    }
}
