// The whole state of a world at one moment, as tiles that it shares with other snapshots.
#pragma once

#include "core/scree.h"
#include "room/history/tag.h"

enum { SNAPSHOT_TILE_WIDTH = 4 * CHANGE_WIDTH, SNAPSHOT_TILE_HEIGHT = 32 };

typedef struct Snapshot Snapshot;

// Follows one world, so that taking and restoring touch only the tiles that differ.
typedef struct {
    Snapshot *latest;     // what the world was when its changes were last taken
    ChangeReader changes; // since then
    HistoryTag tag;       // is taken and restored along with the world
    size_t spent;         // by all snapshots alive
    size_t tables; // by their materials, apart from the budget: their layout is the compiler's
} SnapshotStore;

void snapshot_store_close(SnapshotStore *store);

// NULL if memory ran out.
Snapshot *snapshot_take(SnapshotStore *store, const World *world);
// Replaces *world if its size or materials differ. False if memory ran out.
bool snapshot_restore(SnapshotStore *store, Snapshot *snapshot, World **world);
// A new world, which no store follows. NULL if memory ran out.
World *snapshot_world(const Snapshot *snapshot);
Snapshot *snapshot_share(Snapshot *snapshot);
void snapshot_release(SnapshotStore *store, Snapshot *snapshot);
// Of two of one size, finds the next tile that they do not share, from number `*next` on. Gives its
// area, and its cells in each as world_export does. False if there is none.
bool snapshot_next_difference(const Snapshot *one, const Snapshot *other, int *next, Rect *area,
                              uint8_t *in_one, uint8_t *in_other);
// The bytes that taking it added.
size_t snapshot_cost(const Snapshot *snapshot);
