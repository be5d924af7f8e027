#include "core/gas/sponge.h"

enum {
    CELLS_PER_FACE = 3, // at most, in a tile of fine solids
    MOST_FACES = 24576, // in all such tiles, for gas to be trapped there
};

// Those along a word, and between it and the rows of its tile over and under it.
static int count_faces(const World *world, int word, int y, uint64_t solid) {
    const Gas *gas = world->gas;
    int faces = count_bits((solid ^ solid >> 1) & inside_bits(world, word) >> 1);
    if (y % SPONGE_ROWS) faces += count_bits(solid ^ gas_word(gas, word, y - 1)->is.solid);
    if ((y + 1) % SPONGE_ROWS && y + 1 < world->height)
        faces += count_bits(solid ^ gas_word(gas, word, y + 1)->is.solid);
    return faces;
}

int sponge_faces_gained(const World *world, int word, int y, uint64_t solid) {
    return count_faces(world, word, y, solid) -
           count_faces(world, word, y, gas_word(world->gas, word, y)->is.solid);
}

// None, unless its solids are fine.
static int fine_faces(const World *world, int word, int y) {
    const int faces = sponge_tile(world->gas, word, y)->faces;
    const int cells = min_int(world->width - word * MASK_BITS, MASK_BITS) *
                      min_int(world->height - y / SPONGE_ROWS * SPONGE_ROWS, SPONGE_ROWS);
    return faces * CELLS_PER_FACE >= cells ? faces : 0;
}

void sponge_add_faces(World *world, int word, int y, int faces) {
    Gas *gas = world->gas;
    gas->fine_faces -= fine_faces(world, word, y);
    sponge_tile(gas, word, y)->faces += faces;
    gas->fine_faces += fine_faces(world, word, y);
    gas->faces_changed = true;
}

static bool decide_tile(World *world, int word, int bottom) {
    Gas *gas = world->gas;
    SpongeTile *tile = sponge_tile(gas, word, bottom);
    if (tile->is_sponge == (gas->has_sponge && fine_faces(world, word, bottom))) return false;
    tile->is_sponge = !tile->is_sponge;
    for (int y = bottom; y < min_int(bottom + SPONGE_ROWS, world->height); y++)
        gas->rows[y].moved = range_including(gas->rows[y].moved, word);
    return true;
}

bool sponges_update(World *world) {
    Gas *gas = world->gas;
    const bool is_vast = gas->fine_faces > MOST_FACES;
    if (!gas->faces_changed || !(is_vast || gas->has_sponge)) return false;
    gas->faces_changed = false;
    gas->has_sponge = is_vast;
    bool changed = false;
    for (int y = 0; y < world->height; y += SPONGE_ROWS)
        for (int word = 0; word < gas->words; word++) changed |= decide_tile(world, word, y);
    return changed;
}
