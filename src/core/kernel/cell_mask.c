// Sorts the cells of a row by what they are, 64 to a word.
#include "core/kernel/row.h"

// Liquid that falls this fast is a shower, which seals nothing. It is more than the speed that
// liquid gains in dropping past a bubble.
enum { SHOWER_SPEED = SPEED_UNIT / 2 };

void IN_KERNEL(mask_cells)(World *world, int y, Span span, CellMask *masks) {
    const Row row = row_of(world, y);
    for (int x = span.from; x < span.to; x += WIDEST_VECTOR) {
        CellMask mask = {0};
#pragma GCC unroll 4
        for (int lane = 0; lane < WIDEST_VECTOR; lane += LANES) {
            const Bytes traits = lanes_at(row, PLANE_TRAITS, x + lane, 0);
            const Mask gas = is_open(traits), solid = in_phase(traits, TRAIT_SOLID);
            const Mask shower = (Speeds)lanes_at(row, PLANE_VY, x + lane, 0) <= -SHOWER_SPEED;
            mask.porous |= lane_bits(gas | in_phase(traits, TRAIT_POWDER) | shower) << lane;
            mask.gas |= lane_bits(gas) << lane;
            mask.solid |= lane_bits(solid) << lane;
        }
        *masks++ = mask;
    }
}

uint64_t IN_KERNEL(mask_warm)(World *world, int x, int y) {
    const Row row = row_of(world, y);
    uint64_t warm = 0;
    for (int lane = 0; !row.plain && lane < WIDEST_VECTOR; lane += LANES)
        warm |= lane_bits((lanes_at(row, PLANE_HEAT_LOW, x + lane, 0) |
                           lanes_at(row, PLANE_HEAT_HIGH, x + lane, 0)) != 0)
                << lane;
    return warm;
}

uint64_t IN_KERNEL(mask_kind)(World *world, int x, int y, Kind kind) {
    const Row row = row_of(world, y);
    uint64_t cells = 0;
    EACH_VECTOR(lane) cells |= lane_bits(lanes_at(row, PLANE_KIND, x + lane, 0) == kind) << lane;
    return cells;
}
