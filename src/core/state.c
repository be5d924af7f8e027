// A world's cells as bytes, its hash, and a count of its matter.
#include "core/planes.h"
#include "core/system.h"

#include <string.h>

_Static_assert((int)CELL_BYTES == PLANE_COUNT, "an export holds every plane");

enum { WORD = sizeof(uint64_t) };

static bool area_is_inside(const World *world, Rect area) {
    return area.x >= 0 && area.width >= 0 && area.x + area.width <= world->width && area.y >= 0 &&
           area.height >= 0 && area.y + area.height <= world->height;
}

// Tiles are taken from the left, in more rows at once than a processor can foresee.
static inline void prefetch_next_tile(const uint8_t *row, size_t size) {
    enum { CACHE_LINE = 64 };
    __builtin_prefetch(row + size);
    __builtin_prefetch(row + size + CACHE_LINE);
}

void world_export(const World *world, Rect area, uint8_t *bytes) {
    ASSERT(area_is_inside(world, area));
    const size_t cells = (size_t)area.width * area.height;
    const size_t width = (size_t)area.width;
    const ptrdiff_t stride = world->row_stride;
    for (int plane = 0; plane < world->planes_in_use; plane++) {
        const uint8_t *row = plane_row(world, plane, area.y) + area.x;
        for (int y = 0; y < area.height; y++, row += stride) {
            memcpy(bytes + plane * cells + y * width, row, width);
            prefetch_next_tile(row, width);
        }
    }
    memset(bytes + world->planes_in_use * cells, 0, (PLANE_COUNT - world->planes_in_use) * cells);
    // The other traits follow from the kind, so files do not depend on how they are packed.
    uint8_t *traits = bytes + PLANE_TRAITS * cells;
    size_t done = 0;
    for (; done + WORD <= cells; done += WORD)
        set_word(traits + done, word_at(traits + done) & EACH_BYTE(TRAIT_SHADE));
    for (; done < cells; done++) traits[done] &= TRAIT_SHADE;
}

static bool cells_are_equal(Cell a, Cell b) {
    return a.kind == b.kind && a.shade == b.shade && a.vx == b.vx && a.vy == b.vy &&
           a.amount == b.amount && a.heat == b.heat && a.aux == b.aux && a.holds == b.holds &&
           a.foam == b.foam;
}

// The planes of an export.
typedef struct {
    const uint8_t *bytes;
    size_t cells; // in each plane
} Exported;

static uint8_t exported_byte(Exported exported, Plane plane, size_t cell) {
    return exported.bytes[plane * exported.cells + cell];
}

static bool is_valid(const World *world, Exported exported, size_t index, const Kind *kinds) {
    Cell cell = cell_gather(exported.bytes + index, (ptrdiff_t)exported.cells, PLANE_COUNT);
    cell.kind = kinds[cell.kind];
    cell.holds = kinds[cell.holds];
    return exported_byte(exported, PLANE_TRAITS, index) <= TRAIT_SHADE &&
           cells_are_equal(cell, cell_made_valid(world, cell));
}

// For each of eight cells, a byte that is zero if it is as valid as the one before it. Matter may
// differ in shade.
static uint64_t novelties(Exported exported, unsigned varied_planes, size_t first,
                          const Kind *kinds) {
    const uint64_t shades = word_at(exported.bytes + PLANE_TRAITS * exported.cells + first);
    uint64_t differences =
        (shades & ~EACH_BYTE(TRAIT_SHADE)) | (shades & shades >> 1 & EACH_BYTE(1));
    const uint8_t *numbers = exported.bytes + first;
    const bool even = word_at(numbers) == EACH_BYTE(*numbers);
    if (even && kinds[*numbers] == KIND_AIR) differences |= shades;
    for (int i = 0; !even && i < WORD; i++)
        differences |= shades & (uint64_t)(kinds[numbers[i]] == KIND_AIR) * UINT8_MAX << 8 * i;
    for (unsigned left = varied_planes; left; left &= left - 1) {
        const uint8_t *at = exported.bytes + (size_t)__builtin_ctz(left) * exported.cells + first;
        differences |= word_at(at) ^ word_at(at - 1);
    }
    return differences;
}

static bool all_are_valid(const World *world, Exported exported, const Kind *kinds) {
    unsigned varied_planes = 0;
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        if (plane != PLANE_TRAITS &&
            !bytes_are_even(exported.bytes + plane * exported.cells, exported.cells))
            varied_planes |= 1U << plane;
    for (size_t first = 0; first < exported.cells; first += WORD) {
        const size_t end = min_size(first + WORD, exported.cells);
        uint64_t unknown = first && end == first + WORD
                               ? novelties(exported, varied_planes, first, kinds)
                               : UINT64_MAX;
        for (size_t cell = first; unknown && cell < end; cell++, unknown >>= 8)
            if ((uint8_t)unknown && !is_valid(world, exported, cell, kinds)) return false;
    }
    return true;
}

static bool changes_numbers(const uint8_t *plane, size_t cells, const Kind *kinds) {
    for (int i = 0; i < (int)cells; i = run_end(plane, i, (int)cells))
        if (kinds[plane[i]] != plane[i]) return true;
    return false;
}

static void renumber(uint8_t *row, int count, const Kind *kinds) {
    if (bytes_are_zero(row, (size_t)count) && kinds[KIND_AIR] == KIND_AIR) return;
    for (int i = 0; i < count; i++) row[i] = kinds[row[i]];
}

// Gives each cell of a row the traits of its kind, and flags that kind.
static void add_traits(const World *world, const Kind *restrict kinds,
                       const uint8_t *restrict shades, int count, uint8_t *restrict traits,
                       bool *restrict held) {
    for (int x = 0, end = 0; x < count; x = end) {
        end = run_end(kinds, x, count);
        held[kinds[x]] = true;
        const uint8_t own = world->traits[kinds[x]];
        // A word may run on into the next kind, which then writes over it.
        for (; x < end && x + WORD <= count; x += WORD)
            set_word(traits + x, word_at(shades + x) | EACH_BYTE(own));
        for (; x < end; x++) traits[x] = shades[x] | own;
    }
}

static void note_charges(World *world, Rect area) {
    for (int y = area.y; y < area.y + area.height && !world->has_charge; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (cell_word(world, cell_at(world, x, y), PLANE_AUX_LOW) &&
                material_at(world, x, y)->resistance)
                world->has_charge = true;
}

static void import_plane(World *world, Plane plane, Rect area, const uint8_t *bytes) {
    const size_t width = (size_t)area.width;
    const ptrdiff_t stride = world->row_stride;
    uint8_t *row = plane_row(world, plane, area.y) + area.x;
    for (int y = 0; y < area.height; y++, row += stride, bytes += width) {
        bytes_update(row, bytes, width);
        prefetch_next_tile(row, width);
    }
}

bool world_import(World *world, Rect area, const uint8_t *bytes, const Kind *kinds) {
    ASSERT(area_is_inside(world, area));
    const size_t width = (size_t)area.width, cells = width * area.height;
    if (kinds && !all_are_valid(world, (Exported){bytes, cells}, kinds)) return false;
    if (!bytes_are_zero(bytes + PLAIN_PLANES * cells, (PLANE_COUNT - PLAIN_PLANES) * cells))
        world->planes_in_use = PLANE_COUNT;
    const bool renumbers = kinds && (changes_numbers(bytes + PLANE_KIND * cells, cells, kinds) ||
                                     changes_numbers(bytes + PLANE_HOLDS * cells, cells, kinds));
    for (int plane = 0; plane < world->planes_in_use; plane++)
        if (plane != PLANE_TRAITS) import_plane(world, plane, area, bytes + plane * cells);
    bool held[MAX_KINDS + 1] = {0};
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = bytes + (size_t)(y - area.y) * width;
        uint8_t *at = plane_row(world, PLANE_KIND, y) + area.x;
        const ptrdiff_t stride = world->plane_stride;
        if (renumbers) renumber(at, area.width, kinds);
        if (renumbers && world->planes_in_use > PLAIN_PLANES)
            renumber(at + PLANE_HOLDS * stride, area.width, kinds);
        add_traits(world, at, row + PLANE_TRAITS * cells, area.width, at + PLANE_TRAITS * stride,
                   held);
        prefetch_next_tile(at + PLANE_TRAITS * stride, width);
    }
    world_note_kinds(world, held);
    if (!bytes_are_zero(bytes + PLANE_AUX_LOW * cells, 2 * cells)) note_charges(world, area);
    marks_add_area(&world->marks, area, MARK_CHANGED);
    return true;
}

static void write_systems(const World *world, Writer *writer) {
    write_number(writer, world->edges);
    for (const System *const *system = systems; *system; system++)
        if ((*system)->write && !(*system)->is_clock) (*system)->write(world, writer);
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

bool world_is_all_air(const World *world) {
    for (int y = 0; y < world->height; y++)
        if (!bytes_are_zero(plane_row(world, PLANE_KIND, y), (size_t)world->width)) return false;
    return true;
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
