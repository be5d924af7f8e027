// Where the air can move in this tick: near where it is stirred, and between the cells that fill
// the world.
#include "core/air/field.h"

#include "core/kernel.h"

enum { CRAMPED = 4 }; // with no more cells of gas than this, a square has no room

static void list_tile(Air *air, int column, int row, bool wraps) {
    if (wraps) column = (column + air->tile_columns) % air->tile_columns;
    if (column < 0 || column >= air->tile_columns || row < 0 || row >= air->tile_rows) return;
    air->busy[row * air->tile_columns + column] = 1;
}

static void list_busy_tiles(Air *air, bool wraps) {
    memset(air->busy, 0, (size_t)air->tile_columns * air->tile_rows);
    const uint8_t *end = air->stirred + air->tile_columns * air->tile_rows;
    for (const uint8_t *at = air->stirred; (at = memchr(at, 1, (size_t)(end - at))); at++) {
        const int tile = (int)(at - air->stirred);
        const int column = tile % air->tile_columns, row = tile / air->tile_columns;
        list_tile(air, column, row, wraps);
        list_tile(air, column - 1, row, wraps);
        list_tile(air, column + 1, row, wraps);
        list_tile(air, column, row - 1, wraps);
        list_tile(air, column, row + 1, wraps);
    }
}

static unsigned grown(unsigned cells) {
    return cells | (cells & ~ROOM_RIGHT) << 1 | (cells & ~ROOM_LEFT) >> 1 | cells << SQUARE |
           cells >> SQUARE;
}

// The largest of the parts into which solids divide a square. Neither of two equals, or a side
// would be favoured. Loose matter has no say, or the air could change sides and so cross a wall.
static unsigned largest_part(unsigned unwalled) {
    if (unwalled == ROOM_WHOLE) return unwalled;
    unsigned largest = 0;
    for (int most = 0; unwalled;) {
        unsigned part = 0;
        for (unsigned next = unwalled & -unwalled; next != part; next = grown(part) & unwalled)
            part = next;
        if (part == unwalled && !most) return part;
        const int size = count_bits(part);
        if (size >= most) largest = size > most ? part : 0;
        most = max_int(most, size);
        unwalled &= ~part;
    }
    return largest;
}

static inline AirLanes rooms_of(AirLanes parts, AirLanes gas) {
    return parts & (air_count_bits(parts & gas) > CRAMPED);
}

bool air_fills(const World *world, int x, int y) {
    SquareMasks masks;
    const int square = x / SQUARE % TILE;
    world->kernel->mask_squares(world, x - x % (TILE * SQUARE), y - y % SQUARE, NULL, 0, &masks);
    const Air *air = world->air;
    const int at = air ? air_index(air, x / SQUARE, y / SQUARE) : 0;
    const bool is_known = air && (uint16_t)air->unwalled[at] == masks.unwalled[square];
    const unsigned part =
        is_known ? (uint16_t)air->parts[at] : largest_part(masks.unwalled[square]);
    const AirLanes room =
        rooms_of((AirLanes){(int16_t)part}, (AirLanes){(int16_t)masks.gas[square]});
    return room[0] >> (y % SQUARE * SQUARE + x % SQUARE) & 1;
}

// Walls seldom change, so the parts that they make are kept.
static inline void find_parts(Air *air, int at, AirLanes unwalled) {
    const AirLanes changed = unwalled != air_load(air->unwalled + at);
    air_store(air->unwalled + at, unwalled);
    for (unsigned squares = air_lane_bits(changed); squares; squares &= squares - 1) {
        const int square = at + __builtin_ctz(squares);
        air->parts[square] = (int16_t)largest_part((uint16_t)air->unwalled[square]);
    }
}

static inline void take_lift(Air *air, int at, AirLanes rooms) {
    const AirLanes none = {0}, most = none + DRAUGHT * FINE, vy = air_load(air->now[AIR_VY] + at);
    const AirLanes lifted = vy + air_load(air->lift + at);
    const AirLanes takes = ((air_load(air->lifters + at) & rooms) != 0) & (vy < most);
    air_store(air->now[AIR_VY] + at,
              air_choose(takes, air_choose(lifted > most, most, lifted), vy));
    air_store(air->lifters + at, none);
    air_store(air->lift + at, none);
}

static void find_tile_rooms(Air *air, World *world, int number) {
    const Rect tile = air_tile(air, number);
    const AirLanes inside = (AirLanes){0, 1, 2, 3, 4, 5, 6, 7} < (int16_t)tile.width;
    SquareMasks masks[TILE];
    for (int row = 0; row < tile.height; row++)
        world->kernel->mask_squares(world, tile.x * SQUARE, (tile.y + row) * SQUARE, air->light,
                                    air->light_count, &masks[row]);
    for (int row = 0; row < tile.height; row++) {
        const int at = air_index(air, tile.x, tile.y + row);
        find_parts(air, at, air_load((const int16_t *)masks[row].unwalled) & inside);
        const AirLanes rooms =
            rooms_of(air_load(air->parts + at), air_load((const int16_t *)masks[row].gas));
        air_store(air->rooms + at, rooms);
        air_store(air->has_light + at, air_load((const int16_t *)masks[row].listed) != 0);
        take_lift(air, at, rooms);
    }
}

// Beyond an open edge lies calm air, and beyond a wrapped one the square `opposite`.
static void set_ring(Air *air, Edges edges, int at, int opposite) {
    for (int q = 0; q < AIR_QUANTITIES; q++)
        air->now[q][at] = (int16_t)(edges == EDGES_WRAP ? air->now[q][opposite] : 0);
    air->rooms[at] = edges == EDGES_OPEN ? -1 : 0;
    if (edges == EDGES_WRAP) air->rooms[at] = air->rooms[opposite];
}

static void set_edge_rooms(Air *air, World *world, int number) {
    const Rect tile = air_tile(air, number);
    const Edges edges = world->edges;
    for (int row = tile.y; row < tile.y + tile.height; row++) {
        const int first = air_index(air, 0, row), last = first + air->columns - 1;
        if (tile.x == 0) set_ring(air, edges, first - 1, last);
        if (tile.x + tile.width == air->columns) set_ring(air, edges, last + 1, first);
    }
    const int16_t open = edges == EDGES_OPEN ? -1 : 0;
    for (int column = tile.x; column < tile.x + tile.width; column++) {
        if (tile.y == 0) air->rooms[air_index(air, column, -1)] = open;
        if (tile.y + tile.height == air->rows) air->rooms[air_index(air, column, air->rows)] = open;
    }
}

static void list_light_kinds(Air *air, const World *world) {
    air->light_count = 0;
    for (int kind = 0; kind < world->materials.count; kind++) {
        const Material *material = &world->materials.of[kind];
        if (world->present[kind] && material->phase != PHASE_GAS &&
            material->phase != PHASE_SOLID && DRAUGHT * material->drag >= GRIP)
            air->light[air->light_count++] = (Kind)kind;
    }
}

void air_find_openings(Air *air, World *world) {
    list_light_kinds(air, world);
    list_busy_tiles(air, world->edges == EDGES_WRAP);
    air_each_tile_at_once(air, world, find_tile_rooms);
    air_each_tile_at_once(air, world, set_edge_rooms);
}
