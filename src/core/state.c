// A world's cells as bytes, its hash, and a count of its matter.
#include "core/cell.h"
#include "core/system.h"

#include <string.h>

_Static_assert((int)CELL_BYTES == PLANE_COUNT, "an export holds every plane");

static bool area_is_inside(const World *world, Rect area) {
    return area.x >= 0 && area.width >= 0 && area.x + area.width <= world->width && area.y >= 0 &&
           area.height >= 0 && area.y + area.height <= world->height;
}

void world_export(const World *world, Rect area, uint8_t *bytes) {
    ASSERT(area_is_inside(world, area));
    const size_t cells = (size_t)area.width * area.height;
    for (int y = 0; y < area.height; y++)
        for (int plane = 0; plane < world->planes_in_use; plane++)
            memcpy(bytes + plane * cells + (size_t)y * area.width,
                   plane_row(world, plane, area.y + y) + area.x, area.width);
    memset(bytes + world->planes_in_use * cells, 0, (PLANE_COUNT - world->planes_in_use) * cells);
    // The other traits follow from the kind, so files do not depend on how they are packed.
    uint8_t *traits = bytes + PLANE_TRAITS * cells;
    for (size_t i = 0; i < cells; i++) traits[i] &= TRAIT_SHADE;
}

static bool is_all_zero(const uint8_t *bytes, size_t size) {
    return !size || (!bytes[0] && !memcmp(bytes, bytes + 1, size - 1));
}

static bool cells_are_equal(Cell a, Cell b) {
    return a.kind == b.kind && a.shade == b.shade && a.vx == b.vx && a.vy == b.vy &&
           a.amount == b.amount && a.heat == b.heat && a.aux == b.aux && a.holds == b.holds &&
           a.foam == b.foam;
}

// Turns the exported numbers of a copied cell into this world's. False if it is not valid.
static bool adopt_cell(World *world, int x, int y, const Kind *kinds) {
    uint8_t *at = plane_row(world, PLANE_KIND, y) + x;
    Cell cell = cell_read(world, at);
    if (cell_byte(world, at, PLANE_TRAITS) & ~TRAIT_SHADE) return false;
    if (kinds) cell.kind = kinds[cell.kind];
    if (kinds && world->planes_in_use > PLAIN_PLANES) {
        cell.holds = kinds[cell.holds];
        cell_set_byte(world, at, PLANE_HOLDS, cell.holds);
    }
    if (!cells_are_equal(cell, cell_made_valid(world, cell))) return false;
    world_set_kind(world, x, y, cell.kind, cell.shade);
    if (cell.foam) cell_set_foam(world, at);
    world->has_charge |= cell.aux && world->materials.of[cell.kind].resistance;
    return true;
}

bool world_import(World *world, Rect area, const uint8_t *bytes, const Kind *kinds) {
    ASSERT(area_is_inside(world, area));
    const size_t cells = (size_t)area.width * area.height;
    if (!is_all_zero(bytes + PLAIN_PLANES * cells, (PLANE_COUNT - PLAIN_PLANES) * cells))
        world->planes_in_use = PLANE_COUNT;
    marks_add_area(&world->marks, area, MARK_CHANGED);
    for (int y = 0; y < area.height; y++) {
        for (int plane = 0; plane < world->planes_in_use; plane++)
            memcpy(plane_row(world, plane, area.y + y) + area.x,
                   bytes + plane * cells + (size_t)y * area.width, area.width);
        for (int x = 0; x < area.width; x++)
            if (!adopt_cell(world, area.x + x, area.y + y, kinds)) return false;
    }
    return true;
}

static void write_systems(const World *world, Writer *writer) {
    write_number(writer, world->edges);
    for (const System *const *system = systems; *system; system++)
        if ((*system)->write) (*system)->write(world, writer);
}

static uint64_t hash_name(const char *name) {
    uint64_t hash = 1;
    while (*name) hash = hash_add(hash, (uint8_t)*name++);
    return hash;
}

uint64_t world_hash(const World *world) {
    uint64_t names[MAX_KINDS + 1];
    for (int kind = 0; kind <= MAX_KINDS; kind++)
        names[kind] = hash_name(world->materials.of[kind].name);
    Writer writer = {0};
    write_number(&writer, world->width);
    write_number(&writer, world->height);
    write_systems(world, &writer);
    uint64_t hash = writer.hash;
    for (int y = 0; y < world->height; y++) {
        for (int x = 0; x < world->width; x += RUN) {
            Cell cells[RUN];
            const int count = min_int(RUN, world->width - x);
            world_get_row(world, x, y, count, cells);
            for (const Cell *cell = cells; cell < cells + count; cell++) {
                ASSERT(cells_are_equal(*cell, cell_made_valid(world, *cell)));
                const uint64_t values =
                    (uint64_t)cell->aux << 48 | (uint64_t)(uint16_t)cell->heat << 32 |
                    (uint32_t)(uint8_t)cell->vx << 24 | (uint32_t)(uint8_t)cell->vy << 16 |
                    (uint32_t)(cell->foam << 14 | cell->shade << 12 | cell->amount);
                hash = hash_add(hash, values + names[cell->kind] + 3 * names[cell->holds]);
            }
        }
    }
    return hash;
}

void world_census(const World *world, Census *census) {
    *census = (Census){0};
    for (int y = 0; y < world->height; y++) {
        const uint8_t *row = plane_row(world, PLANE_KIND, y);
        for (const uint8_t *cell = row; cell < row + world->width; cell++) {
            ASSERT((cell_byte(world, cell, PLANE_TRAITS) & ~TRAIT_SHADE) == world->traits[*cell]);
            census->cells[*cell]++;
            census->amount[*cell] += cell_amount(world, cell);
        }
    }
}
