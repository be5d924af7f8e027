#include "core/heat/fuel.h"

bool cell_breathes(const World *world, int x, int y) {
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        if (material_at(world, x + at.x, y + at.y)->porous) return true;
    }
    return false;
}

bool cell_ignite(World *world, int x, int y) {
    const Kind kind = kind_at(world, x, y);
    const Material *material = &world->materials.of[kind];
    if (material->burns_into == KIND_AIR) return false;
    x = wrap_x(world, x);
    Cell cell = cell_turned(world, x, y, material->burns_into);
    if (cell.kind == kind) return false;
    if (material->fuel) cell.aux = (uint16_t)material->fuel;
    cell.holds = kind;
    world_set(world, x, y, cell);
    return true;
}
