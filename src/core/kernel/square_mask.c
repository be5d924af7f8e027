// Sorts the cells of a row of the air's squares by what they are to the wind.
#include "core/air/field.h"
#include "core/kernel/row.h"

enum { WIDTH = TILE * SQUARE, SQUARES = LANES < WIDTH ? LANES / SQUARE : TILE };

// A square in each lane.
typedef uint32_t Quads __attribute__((vector_size(LANES)));
typedef uint16_t Halves __attribute__((vector_size(LANES / 2)));

// The masks are of a square's rows.
static inline void store_bits(uint16_t *squares, const Mask rows[SQUARE]) {
    Quads low = ((Quads)rows[0] & 0x08040201) | ((Quads)rows[1] & 0x80402010);
    Quads high = ((Quads)rows[2] & 0x08040201) | ((Quads)rows[3] & 0x80402010);
    low = (low | low >> 8) & 0x00ff00ff;
    high = (high | high << 8) & 0xff00ff00;
    const Halves bits = __builtin_convertvector(low | high | (low | high) >> 16, Halves);
    memcpy(squares, &bits, SQUARES * sizeof *squares);
}

// The world's last column and row stand for what is beyond them.
static inline Bytes traits_at(const World *world, int x, int y) {
    const uint8_t *row = plane_row(world, PLANE_TRAITS, min_int(y, world->height - 1));
    if (x + LANES <= world->width) return load(row + x);
    const Mask inside = (Mask)lane_numbers() < all(max_int(world->width - x, 0));
    return (Bytes)choose(inside, (Mask)load(row + x), all(row[world->width - 1]));
}

void IN_KERNEL(mask_squares)(const World *world, int x, int y, const Kind *kinds, int count,
                             SquareMasks *masks) {
    for (int square = 0; square < TILE; square += SQUARES, x += LANES) {
        Mask unwalled[SQUARE], gas[SQUARE], listed = {0};
#pragma GCC unroll 4
        for (int row = 0; row < SQUARE; row++) {
            const Bytes traits = traits_at(world, x, y + row);
            unwalled[row] = traits < TRAIT_SOLID;
            gas[row] = is_open(traits);
        }
        const Kind *cells = plane_row(world, PLANE_KIND, y) + x;
        for (int i = 0; i < count; i++)
#pragma GCC unroll 4
            for (int row = 0; row < SQUARE; row++)
                listed |= load(cells + row * world->row_stride) == kinds[i];
        store_bits(masks->unwalled + square, unwalled);
        store_bits(masks->gas + square, gas);
        const Halves found = __builtin_convertvector((Quads)listed != 0, Halves);
        memcpy(masks->listed + square, &found, SQUARES * sizeof *masks->listed);
    }
}
