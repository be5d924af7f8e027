#include "core/gas/burst.h"

#include "core/bodies/push.h"
#include "core/gas/liquid.h"
#include "core/gas/shares.h"
#include "core/gas/sides.h"

enum {
    SALT_BURST = 0xb0257,
    // What each cell of a wall's thickness holds, and what it adds for each unit of strength.
    HELD_PER_CELL = ATMOSPHERE * 3 / 2,
    HELD_PER_STRENGTH = ATMOSPHERE / 20,
    THICKEST = 24, // a thicker wall holds any pressure
    FULL_LOAD = 256,
    TICKS_AT_DOUBLE_LOAD = 8, // that a wall lasts, on average
};

typedef struct {
    PocketFace face;
    int thickness;
    int load; // FULL_LOAD is all that it can hold
} WallStrain;

// The wall that is to give first, among so many faces.
typedef struct {
    WallStrain strain;
    uint32_t draw; // no two cells have the same, so the order of the faces does not matter
    int faces;
} WeakestWall;

typedef struct {
    Pocket *pocket;
    WeakestWall weakest[MOST_SHARES];
} WallShares;

// The pressure of the gas at a cell, or of the liquid over it and the gas over that.
static int64_t pressure_at(const World *world, int x, int y) {
    int64_t weight = 0;
    for (; y < world->height && cell_phase(world, cell_at(world, x, y)) == TRAIT_LIQUID; y++)
        weight += material_at(world, x, y)->density;
    return weight + world_pressure(world, x, y);
}

static bool is_pressed(const World *world, int x, int y) {
    x = wrap_x(world, x);
    return has_bit(gas_word(world->gas, x / MASK_BITS, y)->pressed, x);
}

static int held_by(const Material *material) {
    return HELD_PER_CELL + material->strength * HELD_PER_STRENGTH;
}

static WallStrain strain_at(const World *world, PocketFace face) {
    WallStrain strain = {.face = face};
    int64_t held = 0;
    for (int x = face.x + face.dx, y = face.y + face.dy;; x += face.dx, y += face.dy) {
        if (!is_inside(world, wrap_x(world, x), y) || held > face.pocket->state.pressure) break;
        const Material *material = material_at(world, x, y);
        if (material->phase != PHASE_SOLID) {
            if (!strain.thickness || is_pressed(world, x, y)) break;
            const int64_t load = face.pocket->state.pressure - pressure_at(world, x, y);
            strain.load = (int)(load * FULL_LOAD / held);
            break;
        }
        // A body that gas can get round is a shot, not a wall.
        if (material->strength >= UNBREAKABLE || ++strain.thickness > THICKEST ||
            (!is_sealed(face.pocket) && bodies_owner(world, x, y)))
            break;
        held += held_by(material);
    }
    return strain;
}

static inline uint64_t walls_in(const GasWord *bits) {
    return bits->is.solid;
}

typedef void FaceVisit(World *world, PocketFace face, void *context);

static inline void visit_faces(World *world, Pocket *pocket, CellBits cells, FaceVisit *visit,
                               void *context) {
    EACH_SIDE(side) {
        const Point step = side_step(side);
        for (CellBits walled = cells_facing(world, cells, step, walls_in); walled.bits;)
            visit(world, (PocketFace){take_cell(&walled).x, cells.y, step.x, step.y, pocket},
                  context);
    }
}

// Those of its gas, and of the liquid that is shut in with it.
static void list_walled(World *world, Pocket *pocket) {
    Gas *gas = world->gas;
    gas->walled.count = 0;
    EACH_RIM_WORD(pocket, cells) {
        (void)GAS_ADD(world, gas->walled, *cells);
    }
    const int first = gas->reached.count;
    liquid_find_pressed(world, pocket);
    for (int i = first; i < gas->reached.count; i++) {
        CellBits cells = gas->reached.items[i];
        cells.bits &= gas_word(gas, cells.word, cells.y)->pressed;
        if (cells.bits) (void)GAS_ADD(world, gas->walled, cells);
    }
}

// Turns the wall at a face to rubble, and throws that outward.
static void break_wall(World *world, WallStrain strain) {
    const PocketFace face = strain.face;
    for (int i = 1; i <= strain.thickness; i++) {
        const int x = wrap_x(world, face.x + i * face.dx), y = face.y + i * face.dy;
        const uint32_t dice = world_random(world, x, y, SALT_BURST);
        const int speed = SPEED_UNIT + (int)(dice % (2 * SPEED_UNIT));
        const int scatter = (int)(dice >> 8 & 0xff) % (SPEED_UNIT + 1) - SPEED_UNIT / 2;
        const Cell wall = world_get(world, x, y);
        Cell rubble = world_fresh(world, material_at(world, x, y)->rubble, x, y);
        rubble.amount = wall.amount;
        rubble.heat = wall.heat;
        rubble.vx = (int8_t)(face.dx * speed + face.dy * scatter);
        rubble.vy = (int8_t)(face.dy * speed + face.dx * scatter);
        bodies_push(world, x, y, rubble.vx, rubble.vy);
        world_set(world, x, y, rubble);
    }
}

typedef struct {
    PocketFace centre;
    int reach;
} Tear;

static void tear_face(World *world, PocketFace face, void *context) {
    const Tear *tear = context;
    if (abs(face.x - tear->centre.x) + abs(face.y - tear->centre.y) > tear->reach) return;
    const WallStrain strain = strain_at(world, face);
    if (strain.load > FULL_LOAD * 2 / 3) break_wall(world, strain);
}

// The tear runs from the weakest place through all near it that is also about to give.
static void burst(World *world, PocketFace weakest) {
    const Gas *gas = world->gas;
    Tear tear = {weakest, 2 + (int)square_root((uint64_t)weakest.pocket->volume) / 2};
    words_sort(gas->walled.items, gas->walled.count);
    for (int i = 0; i < gas->walled.count; i++)
        visit_faces(world, weakest.pocket, gas->walled.items[i], tear_face, &tear);
}

static void keep_weaker(WeakestWall *weakest, WallStrain strain, uint32_t draw) {
    if (strain.load < weakest->strain.load ||
        (strain.load == weakest->strain.load && draw <= weakest->draw))
        return;
    weakest->strain = strain;
    weakest->draw = draw;
}

static inline void try_face(World *world, PocketFace face, void *context) {
    WeakestWall *weakest = context;
    const WallStrain strain = strain_at(world, face);
    weakest->faces++;
    if (strain.load > FULL_LOAD)
        keep_weaker(weakest, strain, world_random(world, face.x, face.y, SALT_BURST));
}

__attribute__((flatten)) static void find_weakest(World *world, WordShare share, void *context) {
    WallShares *shares = context;
    WeakestWall weakest = {0};
    for (int i = share.from; i < share.to; i++)
        visit_faces(world, shares->pocket, world->gas->walled.items[i], try_face, &weakest);
    shares->weakest[share.number] = weakest;
}

static void strain_walls(World *world, Pocket *pocket) {
    list_walled(world, pocket);
    WallShares shares;
    shares.pocket = pocket;
    const int count = shares_run(world, world->gas->walled.count, find_weakest, &shares);
    WeakestWall weakest = shares.weakest[0];
    for (const WeakestWall *other = shares.weakest + 1; other < shares.weakest + count; other++) {
        keep_weaker(&weakest, other->strain, other->draw);
        weakest.faces += other->faces;
    }
    world->gas->cells_pressed += weakest.faces / 2; // a face takes half as long
    if (!weakest.strain.load) return;
    marks_add(&world->marks, weakest.strain.face.x, weakest.strain.face.y, WAKE_MOTION);
    // Even the least overload ends in a few seconds, so that the world can rest.
    const int odds = weakest.strain.load - FULL_LOAD + FULL_LOAD / 16;
    if ((int)(scramble(weakest.draw) % (FULL_LOAD * TICKS_AT_DOUBLE_LOAD)) < odds)
        burst(world, weakest.strain.face);
}

// No lower pressure bursts any wall of this world, even with a vacuum behind it.
static int safe_pressure(const World *world) {
    int weakest = MAX_GAS_PRESSURE - MIN_GAS_PRESSURE;
    for (int kind = 0; kind < world->materials.count; kind++)
        if (world->present[kind] && world->materials.of[kind].phase == PHASE_SOLID)
            weakest = min_int(weakest, held_by(&world->materials.of[kind]));
    return max_int(weakest + MIN_GAS_PRESSURE, HELD_PER_CELL);
}

static int by_falling_pressure(const void *first, const void *second) {
    const Pocket *a = ((const PocketEntry *)first)->pocket,
                 *b = ((const PocketEntry *)second)->pocket;
    if (a->state.pressure != b->state.pressure) return b->state.pressure - a->state.pressure;
    return place_key(a->first) - place_key(b->first);
}

// Liquid that several pockets shut in has the pressure of the first, so the highest goes first.
void pockets_strain_walls(World *world) {
    Gas *gas = world->gas;
    if (!gas->active.count) return;
    const int safe = safe_pressure(world);
    gas->straining.count = 0;
    for (int i = 0; i < gas->active.count; i++) {
        Pocket *pocket = &gas->pockets.items[gas->active.items[i]];
        if (pocket->state.pressure > safe)
            (void)GAS_ADD(world, gas->straining, (PocketEntry){pocket});
    }
    if (!gas->straining.count) return;
    qsort(gas->straining.items, gas->straining.count, sizeof(PocketEntry), by_falling_pressure);
    for (int i = 0; i < gas->straining.count; i++)
        strain_walls(world, gas->straining.items[i].pocket);
    liquid_forget_pressed(gas);
}
