#include "core/potential.h"

#include "core/cell.h"
#include "core/planes.h"

Potential potential_measure(const World *world) {
    const Material *of = world->materials.of;
    Potential total = {0};
    for (int y = 0; y < world->height; y++) {
        const uint8_t *row = plane_row(world, PLANE_KIND, y);
        if (bytes_are_zero(row, (size_t)world->width)) continue;
        // A part-full cell lies at the bottom of its place, so levelling within one row counts.
        int64_t weight = 0, within = 0;
        for (const uint8_t *cell = row; cell < row + world->width; cell++) {
            const int64_t amount = cell_amount(world, cell);
            const int64_t own = (of[*cell].density - of[KIND_AIR].density) * amount;
            weight += own;
            within += own * amount;
        }
        total.weight += weight;
        total.energy += (weight * y + within / (2 * AMOUNT_FULL)) / POTENTIAL_UNIT;
    }
    return total;
}
