// Flipping and turning a machine, as a player does.
#include "core/cell.h"

typedef struct {
    World *world;
    unsigned mask, bits;
} AuxUpdate;

static void set_span(void *context, int y, int left, int right) {
    const AuxUpdate *update = context;
    for (int x = left; x <= right; x++) {
        Cell cell = world_get(update->world, x, y);
        cell.aux = (uint16_t)((cell.aux & ~update->mask) | update->bits);
        world_set(update->world, x, y, cell);
    }
}

static void set_machine(World *world, int x, int y, unsigned mask, unsigned bits) {
    AuxUpdate update = {world, mask, bits & mask};
    const Edit machine = {.shape = SHAPE_FLOOD, .x1 = x, .y1 = y};
    if (!edit_trace(world, &machine, WORLD_MAX_SIDE, set_span, &update))
        world->out_of_memory = true;
}

void world_aim(World *world, int x, int y, Facing facing) {
    if (world->materials.of[world_get(world, x, y).kind].directed)
        set_machine(world, x, y, AUX_FACING, facing);
}

void world_operate(World *world, int x, int y) {
    const Cell cell = world_get(world, x, y);
    const Material *material = &world->materials.of[cell.kind];
    if (material_is_flippable(material))
        set_machine(world, x, y, AUX_FLIPPED, ~(unsigned)cell.aux);
    else
        world_aim(world, x, y, (cell.aux + (material->rpm ? 2 : 1)) % FACINGS);
}
