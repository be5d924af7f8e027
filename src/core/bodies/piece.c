#include "core/bodies/piece.h"

#include "core/bodies/grid.h"

enum { DISC_GRID = MAX_BALL_SIDE + 4, ROPE_JITTER = ONE / 64, SALT = 0xb0d1 };

Rect piece_bounds(const Bodies *bodies) {
    Rect box = {0};
    for (int i = 0; i < bodies->piece.count; i++) box = rect_including(box, bodies->piece.items[i]);
    return box;
}

void piece_give(World *world, int owner) {
    for (int i = 0; i < world->bodies->piece.count; i++)
        *owner_slot(world, world->bodies->piece.items[i]) = (uint16_t)owner;
}

// The cells of hinges that a search has passed through.
typedef struct {
    Point cells[MAX_BRIDGED];
    int count;
} HingeBridges;

// A hinge that was dabbed on a shape remembers what it covered, and does not cut the shape in two.
static void add_bridge(const World *world, HingeBridges *bridges, Point cell, Structure structure) {
    const Kind covered = cell_byte(world, cell_at(world, cell.x, cell.y), PLANE_HOLDS);
    if (!covered || world->materials.of[covered].structure != structure ||
        bridges->count == MAX_BRIDGED)
        return;
    for (int i = 0; i < bridges->count; i++)
        if (point_equal(bridges->cells[i], cell)) return;
    bridges->cells[bridges->count++] = cell;
}

// The cells round one that may belong to its piece, or bridge it: a bit for each, row by row. It
// takes no branch, as none could be predicted in a ragged piece.
static unsigned candidates_around(const World *world, Point at, int owner, Structure structure) {
    enum { MIDDLE = 4, ALL = 0x1ff ^ 1 << MIDDLE };
    at.x = wrap_x(world, at.x);
    if (!is_interior(world, at)) return ALL;
    const uint8_t *kinds = plane_row(world, PLANE_KIND, at.y) + at.x;
    const uint16_t *owners = &world->bodies->owners[at.y * world->width + at.x];
    unsigned bits = 0;
#pragma GCC unroll 9
    for (int bit = 0; bit < 9; bit++) {
        if (bit == MIDDLE) continue;
        const int dx = bit % 3 - 1, dy = bit / 3 - 1;
        const unsigned fits = world->bodies->fits[kinds[dy * world->row_stride + dx]];
        const unsigned joins = fits >> structure & (owners[dy * world->width + dx] == owner);
        const unsigned bridges = (fits == 1 << STRUCTURE_HINGE) & (structure != STRUCTURE_HINGE);
        bits |= (joins | bridges) << bit;
    }
    return bits;
}

void piece_gather(World *world, Point seed, int side, int new_owner) {
    Bodies *bodies = world->bodies;
    const Structure structure = matter_at(world, seed)->structure;
    const int owner = owner_at(world, seed);
    Rect box = {seed.x, seed.y, 1, 1};
    HingeBridges bridges;
    bridges.count = bodies->piece.count = 0;
    if (APPEND(world, bodies->piece, seed)) piece_give(world, new_owner);
    for (int next = 0, bridge = 0;
         side > 1 && (next < bodies->piece.count || bridge < bridges.count);) {
        const Point from =
            next < bodies->piece.count ? bodies->piece.items[next++] : bridges.cells[bridge++];
        for (unsigned around = candidates_around(world, from, owner, structure); around;
             around &= around - 1) {
            const int bit = __builtin_ctz(around);
            const Point cell = point_offset(from, bit % 3 - 1, bit / 3 - 1);
            if (!in_world(world, cell)) continue;
            uint16_t *slot = owner_slot(world, cell);
            if (*slot == new_owner) continue;
            const Structure found = matter_at(world, cell)->structure;
            if (found == STRUCTURE_HINGE) add_bridge(world, &bridges, cell, structure);
            if (found != structure || *slot != owner || (owner == GROUND && is_fixed(world, cell)))
                continue;
            const Rect wider = rect_including(box, cell);
            if (max_int(wider.width, wider.height) > side || !APPEND(world, bodies->piece, cell))
                continue;
            *slot = (uint16_t)new_owner;
            box = wider;
        }
    }
}

// A stroke much longer than it is thick makes a row of balls.
static void gather_ball(World *world, Point seed, int side) {
    const int owner = owner_at(world, seed);
    piece_gather(world, seed, side, OWNER_GATHERED);
    if (!world->bodies->piece.count) return;
    const Rect box = piece_bounds(world->bodies);
    const int thickness = min_int(box.width, box.height);
    if (max_int(box.width, box.height) <= thickness + 1 + thickness / 4) return;
    piece_give(world, owner);
    piece_gather(world, seed, thickness, OWNER_GATHERED);
}

// The places of a grid, by distance from its middle and then by index.
typedef struct {
    uint16_t places[DISC_GRID * DISC_GRID];
    int64_t spread; // of those that a ball fills
} BallLayout;

// Along each axis the middle is between two cells or, if `odd`, in one.
static void lay_out_disc(BallLayout *disc, int count, Point odd) {
    // A square of this side, round the middle, is wider than the ball.
    const int side = min_int(2 * (int)square_root((uint64_t)count / 3) + 4, DISC_GRID);
    const int first = (DISC_GRID - side) / 2, farthest = 2 * side * side;
    uint16_t distances[DISC_GRID * DISC_GRID], starts[2 * DISC_GRID * DISC_GRID + 2];
    memset(starts, 0, (size_t)(farthest + 2) * sizeof *starts);
    for (int y = first; y < first + side; y++)
        for (int x = first; x < first + side; x++) {
            const int dx = 2 * x + 1 - odd.x - DISC_GRID, dy = 2 * y + 1 - odd.y - DISC_GRID;
            starts[(distances[y * DISC_GRID + x] = (uint16_t)(dx * dx + dy * dy)) + 1]++;
        }
    for (int far = 0; far < farthest; far++) starts[far + 1] += starts[far];
    disc->spread = 0;
    for (int y = first; y < first + side; y++)
        for (int i = y * DISC_GRID + first; i < y * DISC_GRID + first + side; i++) {
            const int rank = starts[distances[i]]++;
            disc->places[rank] = (uint16_t)i;
            disc->spread += rank < count ? distances[i] : 0;
        }
}

// Gives the members the roundest shape that so many cells can have, round a hole of so many.
static void round_off(Body *ball, int hole) {
    BallLayout discs[3];
    const BallLayout *best = discs;
    for (int i = 0; i < 3; i++) {
        lay_out_disc(&discs[i], ball->count + hole, (Point){i > 0, i > 1});
        if (discs[i].spread < best->spread) best = &discs[i];
    }
    const uint16_t *places = best->places + hole;
    Point low = {DISC_GRID, DISC_GRID};
    for (int i = 0; i < ball->count; i++) {
        low.x = min_int(low.x, places[i] % DISC_GRID);
        low.y = min_int(low.y, places[i] / DISC_GRID);
    }
    for (int i = 0; i < ball->count; i++) {
        ball->members[i].column = (uint8_t)(places[i] % DISC_GRID - low.x);
        ball->members[i].row = (uint8_t)(places[i] / DISC_GRID - low.y);
    }
}

// The cells of a hinge in the middle of a ball.
static int hub_size(const World *world, Rect box) {
    const Point middle = {box.x + box.width / 2, box.y + box.height / 2};
    int count = 0;
    bool central = false;
    for (int y = box.y + 1; y < box.y + box.height - 1; y++) {
        for (int x = box.x + 1; x < box.x + box.width - 1; x++) {
            if (matter_at(world, (Point){x, y})->structure != STRUCTURE_HINGE) continue;
            count++;
            central |= manhattan_distance((Point){x, y}, middle) <= 2;
        }
    }
    return central ? count : 0;
}

static bool build(World *world, Body *body) {
    const Bodies *bodies = world->bodies;
    const Rect box = piece_bounds(bodies);
    body->count = bodies->piece.count;
    body->members = malloc((size_t)body->count * sizeof *body->members);
    if (!body->members) return note_no_memory(world);
    for (int i = 0; i < body->count; i++) {
        const Point cell = bodies->piece.items[i];
        body->members[i] = (Member){
            .x = (int16_t)wrap_x(world, cell.x),
            .y = (int16_t)cell.y,
            .column = (uint8_t)(cell.x - box.x),
            .row = (uint8_t)(cell.y - box.y),
            .weight = (uint16_t)max_int(matter_at(world, cell)->density / DENSITY_PER_WEIGHT, 1),
        };
    }
    if (body->structure == STRUCTURE_BALL && body->count > 1) round_off(body, hub_size(world, box));
    if (!body_build_shape(body)) return note_no_memory(world);
    const Vec corner = {to_fixed(2 * box.x + box.width - body->shape.width) / 2,
                        to_fixed(2 * box.y + box.height - body->shape.height) / 2};
    body->pose.at = vec_add(corner, body->shape.centre);
    // A rope that was perfectly straight would stand on its end.
    if (body->structure == STRUCTURE_ROPE &&
        !matter_at(world, place_of(body->members))->stiffness) {
        const uint32_t chance = world_random(world, box.x, box.y, SALT);
        body->pose.at.x += (Fixed)(chance % (2 * ROPE_JITTER + 1)) - ROPE_JITTER;
    }
    // A piece may have been gathered across a wrapped edge, even many times.
    body->pose.at.x += to_fixed(wrap_shift(world, body->pose.at));
    body->drawn = body->sleep.home = body->pose;
    return true;
}

int piece_side(Structure structure) {
    if (structure == STRUCTURE_ROPE) return 1;
    return structure == STRUCTURE_BALL ? MAX_BALL_SIDE : MAX_BODY_SIDE;
}

Body *piece_to_body(World *world, Point seed, Structure structure, int side) {
    Body body = {.structure = structure, .fallen = !matter_at(world, seed)->structure};
    if (structure == STRUCTURE_BALL)
        gather_ball(world, seed, side);
    else
        piece_gather(world, seed, side, OWNER_GATHERED);
    const bool built = world->bodies->piece.count && build(world, &body);
    world->bodies->making_work += (structure == STRUCTURE_HINGE ? WORK_NEW_HINGE : WORK_NEW_BODY) +
                                  (int64_t)WORK_NEW_CELL * body.count +
                                  (int64_t)WORK_NEW_BOX_CELL * body.shape.width * body.shape.height;
    const int index = built ? body_add(world, &body) : GROUND;
    if (index != GROUND) return body_of(world, index);
    world->overflowed |= built;
    body_free(&body);
    piece_give(world, GROUND);
    *owner_slot(world, seed) = GROUND;
    return NULL;
}
