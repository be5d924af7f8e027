#include "core/gas/floor.h"

#include "core/gas/sponge.h"

// In a pocket both before the change and after it.
static uint64_t staying(const GasWord *bits) {
    return bits->pocket & bits->is.porous & ~bits->sky;
}

// Closed to gas both before and after.
static uint64_t closed(const GasWord *bits) {
    return ~(bits->pocket | bits->is.porous);
}

// The cells that are closed, or have a cell above that stays.
static uint64_t covered(const World *world, int word, int y) {
    const Gas *gas = world->gas;
    if (word < 0 || word >= gas->words) return 0;
    return (closed(gas_word(gas, word, y)) | staying(gas_word(gas, word, y + 1))) &
           inside_bits(world, word);
}

uint64_t floor_cells(const World *world, CellBits change) {
    const int word = change.word, y = change.y;
    if (y == 0 || is_sponge(world->gas, word, y)) return 0;
    const uint64_t middle = covered(world, word, y);
    return change.bits & staying(gas_word(world->gas, word, y + 1)) &
           closed(gas_word(world->gas, word, y - 1)) &
           (middle << 1 | covered(world, word - 1, y) >> (MASK_BITS - 1)) &
           (middle >> 1 | covered(world, word + 1, y) << (MASK_BITS - 1));
}

void floor_follow(Gas *gas, Pocket *pocket, int x, int y) {
    const bool open = has_bit(gas_word(gas, x / MASK_BITS, y)->is.porous, x);
    set_labelled(gas, one_cell(x, y), open);
    if (open) pocket_label(gas, pocket, one_cell(x, y));
    pocket->outdated = true;
}
