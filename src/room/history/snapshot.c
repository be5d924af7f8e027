#include "room/history/snapshot.h"

#include "room/history/blob.h"

#include <stdlib.h>
#include <string.h>

enum {
    TILE_WIDTH = SNAPSHOT_TILE_WIDTH,
    TILE_HEIGHT = SNAPSHOT_TILE_HEIGHT,
    TILE_BYTES = TILE_WIDTH * TILE_HEIGHT * CELL_BYTES,
    POINTER_COST = 8,
    OVERHEAD = 64,
};

struct Snapshot {
    int references, width, height, tile_count;
    size_t cost;
    HistoryTag tag;
    Blob *materials, *rest, *tiles[];
};

static int tiles_across(int width) {
    return (width + TILE_WIDTH - 1) / TILE_WIDTH;
}

static Rect tile_area(const Snapshot *snapshot, int tile) {
    const int across = tiles_across(snapshot->width);
    Rect area = {tile % across * TILE_WIDTH, tile / across * TILE_HEIGHT, TILE_WIDTH, TILE_HEIGHT};
    if (area.x + area.width > snapshot->width) area.width = snapshot->width - area.x;
    if (area.y + area.height > snapshot->height) area.height = snapshot->height - area.y;
    return area;
}

static size_t table_cost(const Snapshot *snapshot) {
    return OVERHEAD + (size_t)snapshot->tile_count * POINTER_COST;
}

static bool fits(const Snapshot *snapshot, const World *world) {
    return snapshot->width == world_width(world) && snapshot->height == world_height(world);
}

static void set_latest(SnapshotStore *store, Snapshot *snapshot) {
    Snapshot *previous = store->latest;
    store->latest = snapshot_share(snapshot);
    store->tag = snapshot->tag;
    snapshot_release(store, previous);
}

static bool take_tiles(SnapshotStore *store, const World *world, Snapshot *snapshot) {
    const bool comparable = store->latest && fits(store->latest, world);
    uint8_t bytes[TILE_BYTES];
    for (int tile = 0; tile < snapshot->tile_count; tile++) {
        const Rect area = tile_area(snapshot, tile);
        Blob *before = comparable ? store->latest->tiles[tile] : NULL;
        if (!changes_take(&store->changes, world, area) && before) {
            snapshot->tiles[tile] = blob_share(before);
            continue;
        }
        world_export(world, area, bytes);
        const size_t size = (size_t)area.width * (size_t)area.height * CELL_BYTES;
        snapshot->tiles[tile] = blob_pack(bytes, size, before, &store->spent);
        if (!snapshot->tiles[tile]) return false;
    }
    return true;
}

static Blob *take_materials(SnapshotStore *store, const World *world) {
    Blob *before = store->latest ? store->latest->materials : NULL;
    if (before && changes_follows(&store->changes, world)) return blob_share(before);
    return blob_pack(world_materials(world), sizeof(Materials), before, &store->tables);
}

static Blob *take_rest(SnapshotStore *store, const World *world) {
    const size_t size = world_export_state(world, NULL, 0);
    uint8_t *bytes = malloc(size);
    if (!bytes) return NULL;
    world_export_state(world, bytes, size);
    Blob *rest = blob_pack(bytes, size, NULL, &store->spent);
    free(bytes);
    return rest;
}

Snapshot *snapshot_take(SnapshotStore *store, const World *world) {
    const int width = world_width(world), height = world_height(world);
    const int count = tiles_across(width) * ((height + TILE_HEIGHT - 1) / TILE_HEIGHT);
    Snapshot *snapshot = calloc(1, sizeof *snapshot + (size_t)count * sizeof(Blob *));
    if (!snapshot) return NULL;
    *snapshot = (Snapshot){.references = 1, .width = width, .height = height, .tile_count = count};
    snapshot->tag = store->tag;
    const size_t spent_before = store->spent;
    store->spent += table_cost(snapshot);
    snapshot->materials = take_materials(store, world);
    snapshot->rest = take_rest(store, world);
    if (!snapshot->materials || !snapshot->rest || !take_tiles(store, world, snapshot)) {
        changes_close(&store->changes);
        snapshot_release(store, snapshot);
        return NULL;
    }
    snapshot->cost = store->spent - spent_before;
    set_latest(store, snapshot);
    return snapshot;
}

static void *unpacked(const Blob *blob) {
    void *bytes = malloc(blob_size(blob));
    if (bytes) blob_unpack(blob, bytes);
    return bytes;
}

// Skips the tiles that `world` still has in common with `known`, or with nothing known, those
// of air in a new world.
static bool restore_into(SnapshotStore *store, const Snapshot *snapshot, const Snapshot *known,
                         World *world) {
    uint8_t *rest = unpacked(snapshot->rest);
    if (!rest) return false;
    bool whole = true;
    uint8_t bytes[TILE_BYTES];
    for (int tile = 0; whole && tile < snapshot->tile_count; tile++) {
        const Rect area = tile_area(snapshot, tile);
        const Blob *wanted = snapshot->tiles[tile];
        if (known && known->tiles[tile] == wanted && !changes_take(&store->changes, world, area))
            continue;
        if (known || !blob_is_zeros(wanted)) {
            blob_unpack(wanted, bytes);
            whole = world_import(world, area, bytes, NULL);
        }
        changes_take(&store->changes, world, area);
    }
    whole =
        whole && world_import_state(world, rest, blob_size(snapshot->rest), NULL) == STATE_IMPORTED;
    free(rest);
    // A snapshot does not say what was awake.
    world_wake_all(world);
    return whole;
}

static World *make_world(SnapshotStore *store, const Snapshot *snapshot) {
    Materials *materials = unpacked(snapshot->materials);
    World *world = materials ? world_new(materials, snapshot->width, snapshot->height, 0) : NULL;
    free(materials);
    if (world && restore_into(store, snapshot, NULL, world)) return world;
    world_free(world);
    return NULL;
}

World *snapshot_world(const Snapshot *snapshot) {
    SnapshotStore unused = {0};
    World *world = make_world(&unused, snapshot);
    snapshot_store_close(&unused);
    return world;
}

static bool restore_anew(SnapshotStore *store, const Snapshot *snapshot, World **world) {
    World *fresh = make_world(store, snapshot);
    if (!fresh) return false;
    world_use_kernel(fresh, world_kernel(*world));
    world_set_threads(fresh, world_threads(*world));
    world_free(*world);
    *world = fresh;
    return true;
}

bool snapshot_restore(SnapshotStore *store, Snapshot *snapshot, World **world) {
    const Snapshot *known = store->latest;
    const bool in_place = known && changes_follows(&store->changes, *world) &&
                          fits(snapshot, *world) && known->materials == snapshot->materials;
    const bool restored = in_place ? restore_into(store, snapshot, known, *world)
                                   : restore_anew(store, snapshot, world);
    if (restored)
        set_latest(store, snapshot);
    else
        changes_close(&store->changes);
    return restored;
}

Snapshot *snapshot_share(Snapshot *snapshot) {
    snapshot->references++;
    return snapshot;
}

void snapshot_release(SnapshotStore *store, Snapshot *snapshot) {
    if (!snapshot || --snapshot->references > 0) return;
    blob_release(snapshot->materials, &store->tables);
    blob_release(snapshot->rest, &store->spent);
    for (int tile = 0; tile < snapshot->tile_count; tile++)
        blob_release(snapshot->tiles[tile], &store->spent);
    store->spent -= table_cost(snapshot);
    free(snapshot);
}

bool snapshot_next_difference(const Snapshot *one, const Snapshot *other, int *next, Rect *area,
                              uint8_t *in_one, uint8_t *in_other) {
    while (*next < one->tile_count && one->tiles[*next] == other->tiles[*next]) ++*next;
    if (*next == one->tile_count) return false;
    *area = tile_area(one, *next);
    blob_unpack(one->tiles[*next], in_one);
    blob_unpack(other->tiles[(*next)++], in_other);
    return true;
}

size_t snapshot_cost(const Snapshot *snapshot) {
    return snapshot->cost;
}

void snapshot_store_close(SnapshotStore *store) {
    snapshot_release(store, store->latest);
    store->latest = NULL;
    changes_close(&store->changes);
}
