#include "core/bodies/support.h"

#include "core/bodies/grid.h"

// A larger piece would take seconds to move, so it counts as ground.
enum { MAX_FALLING_CELLS = MAX_BODY_SIDE * MAX_BODY_SIDE };

enum { TILE = 8 };
#define FIRST_COLUMN EACH_BYTE(1)
#define LAST_COLUMN EACH_BYTE(0x80)

// A byte apart, so that those of a tile's row can be gathered in one word.
typedef enum {
    LINK_NONE,
    LINK_JOINS = 1,
    LINK_GROUND = 1 << TILE,
    LINK_PASSING = 1 << 2 * TILE, // its kind does not tell
} SupportLink;

// A removed machine or source does not count as ground, so that taking a torch off a shelf in
// mid-air does not bring the shelf down.
static SupportLink link_of(const Material *matter, SupportSearch search, bool removed) {
    const Collapse collapse = collapse_of(matter);
    if (search == SEARCH_WIRING) {
        if (matter->phase != PHASE_SOLID) return LINK_NONE;
        return matter->machine ? LINK_GROUND : matter->resistance ? LINK_JOINS : LINK_NONE;
    }
    if (collapse == COLLAPSE_NONE) return LINK_NONE;
    if (search == SEARCH_RIDERS) return collapse == COLLAPSE_RIDES ? LINK_JOINS : LINK_GROUND;
    if (collapse == COLLAPSE_RIDES) return LINK_NONE;
    const bool holds = collapse == COLLAPSE_HOLDS && (!removed || matter->strength >= UNBREAKABLE);
    return holds ? LINK_GROUND : LINK_JOINS;
}

bool support_begin(World *world) {
    if (world->support) return true;
    const int columns = div_up(world->width, TILE), rows = div_up(world->height, TILE);
    const size_t size = (size_t)SEARCH_COUNT * columns * rows * sizeof(SupportTile);
    Support *support = world->support = calloc(1, sizeof *support + size);
    if (!support) return note_no_memory(world);
    support->columns = columns;
    support->rows = rows;
    for (SupportSearch search = 0; search < SEARCH_COUNT; search++)
        for (int kind = 0; kind < world->materials.count; kind++) {
            const Material *material = &world->materials.of[kind];
            support->links[search][kind] =
                is_passing_solid(material) ? LINK_PASSING : link_of(material, search, false);
        }
    return true;
}

void support_end(World *world) {
    Support *support = world->support;
    while (support->used.count)
        support->tiles[support->used.items[--support->used.count]] = (SupportTile){0};
}

void support_free(World *world) {
    if (!world->support) return;
    free(world->support->used.items);
    free(world->support->patches.items);
    free(world->support->stack.items);
    free(world->support->piece.items);
    free(world->support);
    world->support = NULL;
}

// These two take a cell that is in the world.
static inline Point tile_of(const World *world, Point at) {
    return (Point){(int)((unsigned)wrap_x(world, at.x) / TILE), (int)((unsigned)at.y / TILE)};
}

static inline uint64_t bit_of(const World *world, Point at) {
    return 1ULL << ((unsigned)at.y % TILE * TILE + (unsigned)wrap_x(world, at.x) % TILE);
}

static SupportTile *tile_at(const World *world, SupportSearch search, Point place) {
    Support *support = world->support;
    return &support->tiles[((int)search * support->rows + place.y) * support->columns + place.x];
}

static SupportTile *use_tile(World *world, SupportSearch search, Point place) {
    SupportTile *tile = tile_at(world, search, place);
    if (!tile->used)
        tile->used = APPEND(world, world->support->used, (int)(tile - world->support->tiles));
    return tile;
}

// Of the cells of a tile, as the world's edges cut it.
static Point last_of(const World *world, Point place) {
    return (Point){min_int(world->width - place.x * TILE, TILE) - 1,
                   min_int(world->height - place.y * TILE, TILE) - 1};
}

// The links of some cells, each shifted by its place.
static inline uint32_t read_row(const World *world, SupportSearch search, Point from, int count) {
    const uint8_t *kinds = plane_row(world, PLANE_KIND, from.y) + from.x;
    uint32_t links = 0, owned = 0;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) links |= world->support->links[search][kinds[i]] << i;
    for (uint32_t passing = links / LINK_PASSING; passing; passing &= passing - 1) {
        const int i = __builtin_ctz(passing);
        links |= (uint32_t)link_of(matter_at(world, point_offset(from, i, 0)), search, false) << i;
    }
    if (!world->bodies) return links;
    const uint16_t *owners = &world->bodies->owners[from.y * world->width + from.x];
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) owned |= (uint32_t)(owners[i] != GROUND) << i;
    // A wire may lead to a machine that is part of a body.
    return links & ~(owned * (search == SEARCH_WIRING ? LINK_JOINS : LINK_JOINS | LINK_GROUND));
}

static void read_cells(World *world, SupportSearch search, Point place) {
    SupportTile *tile = use_tile(world, search, place);
    const Point last = last_of(world, place);
    for (int row = 0; row <= last.y; row++) {
        const Point from = {place.x * TILE, place.y * TILE + row};
        const uint32_t links = last.x == TILE - 1 ? read_row(world, search, from, TILE)
                                                  : read_row(world, search, from, last.x + 1);
        tile->joins |= (uint64_t)(uint8_t)links << row * TILE;
        tile->ground |= (uint64_t)(uint8_t)(links / LINK_GROUND) << row * TILE;
    }
    tile->read = true;
}

static inline SupportTile *read_tile(World *world, SupportSearch search, Point place) {
    SupportTile *tile = tile_at(world, search, place);
    if (!tile->read) read_cells(world, search, place);
    return tile;
}

void support_note_removed(World *world) {
    for (int i = 0; i < world->removed.count; i++) {
        const RemovedCell removed = world->removed.items[i];
        if (phase_at(world, removed.at) == TRAIT_SOLID) continue;
        for (SupportSearch search = SEARCH_BEFORE; search <= SEARCH_WIRING; search++) {
            const SupportLink link =
                link_of(matter_of(world, removed.kind, removed.holds), search, true);
            if (link == LINK_NONE) continue;
            SupportTile *tile = use_tile(world, search, tile_of(world, removed.at));
            *(link == LINK_JOINS ? &tile->joins : &tile->ground) |= bit_of(world, removed.at);
        }
    }
}

bool support_joins(World *world, SupportSearch search, Point at) {
    return in_world(world, at) &&
           read_tile(world, search, tile_of(world, at))->joins & bit_of(world, at);
}

SupportAround support_look_around(World *world, Point cell) {
    SupportAround around = {0};
#pragma GCC unroll 8
    for (int i = 0; i < AROUND_COUNT; i++) {
        const Point at = point_around(cell, i);
        if (!in_world(world, at)) {
            around.outside |= 1U << i;
            continue;
        }
        const Point place = tile_of(world, at);
        const uint64_t bit = bit_of(world, at);
        const SupportTile *now = read_tile(world, SEARCH_NOW, place);
        const bool was_solid = (tile_at(world, SEARCH_BEFORE, place)->joins & bit) |
                               (cell_phase(world, cell_at(world, at.x, at.y)) == TRAIT_SOLID);
        around.joined |= (unsigned)((now->joins & bit) != 0) << i;
        around.unseen |= (unsigned)((now->joins & ~now->seen & bit) != 0) << i;
        around.others |= (unsigned)was_solid << i;
    }
    around.others &= ~around.joined;
    return around;
}

bool support_has_seen(const World *world, SupportSearch search, Point at) {
    return tile_at(world, search, tile_of(world, at))->seen & bit_of(world, at);
}

static uint64_t widened(uint64_t cells) {
    return cells | (cells << 1 & ~FIRST_COLUMN) | (cells >> 1 & ~LAST_COLUMN);
}

static uint64_t heightened(uint64_t cells) {
    return cells | cells << TILE | cells >> TILE;
}

// Comes to some cells of a tile, and spreads through it. True if it finds ground.
static bool enter(World *world, SupportSearch search, Point place, uint64_t reached) {
    Support *support = world->support;
    SupportTile *tile = read_tile(world, search, place);
    const uint64_t open = tile->joins & ~tile->seen;
    SupportPatch patch = {place, 0};
    while (!(reached & tile->ground) && (reached & open) != patch.cells) {
        patch.cells = reached & open;
        reached |= widened(heightened(patch.cells));
    }
    tile->seen |= patch.cells;
    if (patch.cells &&
        !(APPEND(world, support->patches, patch) && APPEND(world, support->stack, patch)))
        return true;
    return reached & tile->ground;
}

// Goes to the tiles on each side of one, from cells of it that may be reached.
static bool enter_beside(World *world, SupportSearch search, Point place, uint64_t cells) {
    const int columns = world->support->columns;
    for (int side = -1; side <= 1; side += 2) {
        const uint64_t edge = (side < 0 ? cells : cells >> last_of(world, place).x) & FIRST_COLUMN;
        if (!edge) continue;
        Point next = point_offset(place, side, 0);
        if (next.x < 0 || next.x == columns) {
            if (world->edges != EDGES_WRAP && search == SEARCH_WIRING) continue;
            if (world->edges != EDGES_WRAP) return true;
            next.x -= side * columns;
        }
        if (enter(world, search, next, side < 0 ? edge << last_of(world, next).x : edge))
            return true;
    }
    return false;
}

// The same for the three tiles above a patch, or below it.
static bool enter_beyond(World *world, SupportSearch search, SupportPatch patch, int way) {
    const uint64_t edge =
        (uint8_t)(way < 0 ? patch.cells : patch.cells >> last_of(world, patch.tile).y * TILE);
    const Point next = point_offset(patch.tile, 0, way);
    if (!edge) return false;
    if (next.y < 0 || next.y == world->support->rows) return search != SEARCH_WIRING;
    const uint64_t cells = way < 0 ? edge << (TILE - 1) * TILE : edge;
    return enter_beside(world, search, next, cells) || enter(world, search, next, widened(cells));
}

// Depth first and downward, so in solid rock it goes straight to the floor.
static bool find_ground(World *world, SupportSearch search, Point from) {
    Support *support = world->support;
    support->patches.count = support->stack.count = 0;
    if (enter(world, search, tile_of(world, from), bit_of(world, from))) return true;
    for (int count = 0; support->stack.count;) {
        const SupportPatch patch = support->stack.items[--support->stack.count];
        count += count_bits(patch.cells);
        if (count > MAX_FALLING_CELLS || enter_beyond(world, search, patch, 1) ||
            enter_beside(world, search, patch.tile, heightened(patch.cells)) ||
            enter_beyond(world, search, patch, -1))
            return true;
    }
    return false;
}

bool support_is_grounded(World *world, SupportSearch search, Point from) {
    const Support *support = world->support;
    ASSERT(support_joins(world, search, from));
    if (support_has_seen(world, search, from))
        return tile_at(world, search, tile_of(world, from))->ground & bit_of(world, from);
    if (!find_ground(world, search, from)) return false;
    for (int i = 0; i < support->patches.count; i++)
        tile_at(world, search, support->patches.items[i].tile)->ground |=
            support->patches.items[i].cells;
    return true;
}

bool support_find_piece(World *world, SupportSearch search, Point from) {
    Support *support = world->support;
    if (!support_joins(world, search, from) || support_has_seen(world, search, from) ||
        support_is_grounded(world, search, from))
        return false;
    support->piece.count = 0;
    for (int i = 0; i < support->patches.count; i++) {
        const SupportPatch patch = support->patches.items[i];
        for (uint64_t cells = patch.cells; cells; cells &= cells - 1) {
            const int bit = __builtin_ctzll(cells);
            const Point at = {patch.tile.x * TILE + bit % TILE, patch.tile.y * TILE + bit / TILE};
            if (!APPEND(world, support->piece, at)) return false;
        }
    }
    return true;
}

void support_ground_piece(World *world, SupportSearch search) {
    for (int i = 0; i < world->support->piece.count; i++) {
        const Point at = world->support->piece.items[i];
        use_tile(world, search, tile_of(world, at))->ground |= bit_of(world, at);
    }
}
