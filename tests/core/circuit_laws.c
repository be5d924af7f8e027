// Law 9: a circuit that is turned, mirrored, pasted or laid across a wrapped edge works as the
// original does, tick for tick.
#include "support/picture.h"

enum { ORIENTATIONS = 8, SIDE = 60 };

// A copy of a world, somewhere in a larger one.
typedef struct {
    World *world;
    unsigned orientation; // a bit each for a transposition and the two flips
    Point origin;
} TurnedCopy;

static const Turn turns[] = {TURN_TRANSPOSE, TURN_MIRROR, TURN_UPSIDE_DOWN};

static Point place_in(const TurnedCopy *copy, Point at) {
    for (int i = 0; i < COUNT_OF(turns); i++)
        if (copy->orientation >> i & 1) at = point_turn(at, turns[i]);
    return (Point){(at.x + copy->origin.x + SIDE) % SIDE, at.y + copy->origin.y};
}

static Cell turned_cell(const TurnedCopy *copy, Cell cell) {
    for (int i = 0; i < COUNT_OF(turns); i++)
        if (copy->orientation >> i & 1) cells_turn(builtin_materials(), &cell, 1, turns[i]);
    return cell;
}

// A wrapped copy lies across the edge.
static TurnedCopy turned_copy(const World *world, unsigned orientation, bool wrapped) {
    TurnedCopy copy = {empty_world(SIDE, SIDE, orientation + 7), orientation, {30, 30}};
    if (wrapped) {
        world_set_edges(copy.world, EDGES_WRAP);
        copy.origin.x -=
            place_in(&copy, (Point){world_width(world) / 2, world_height(world) / 2}).x;
    }
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++) {
            const Point to = place_in(&copy, (Point){x, y});
            world_set(copy.world, to.x, to.y, turned_cell(&copy, world_get(world, x, y)));
        }
    return copy;
}

static void assert_alike(const TurnedCopy *original, const TurnedCopy *copy, Point size) {
    const Kind crossing = kind_named("crossing"), beam = kind_named("beam");
    for (Point at = {0, 0}; at.y < size.y; at.y++)
        for (at.x = 0; at.x < size.x; at.x++) {
            const Point from = place_in(original, at), to = place_in(copy, at);
            const Cell wanted = turned_cell(copy, world_get(original->world, from.x, from.y));
            const Cell got = world_get(copy->world, to.x, to.y);
            // The rest of a crossing's aux says which of its lines is live, and a beam's is its
            // axis.
            const int compared = got.kind == crossing || got.kind == beam ? AUX_ON : UINT16_MAX;
            if (got.kind != wanted.kind || (got.aux ^ wanted.aux) & compared)
                ck_abort_msg("orientation %u differs at %d,%d in tick %d", copy->orientation, at.x,
                             at.y, (int)world_tick(copy->world));
        }
}

// Halfway, the machine at `operated` is flipped, if it can be.
static void assert_no_direction_is_favoured(const World *world, int ticks, Point operated) {
    const Point size = {world_width(world), world_height(world)};
    const Kind kind = world_get(world, operated.x, operated.y).kind;
    TurnedCopy copies[2 * ORIENTATIONS];
    for (int i = 0; i < COUNT_OF(copies); i++)
        copies[i] = turned_copy(world, i % ORIENTATIONS, i >= ORIENTATIONS);
    for (int tick = 0; tick < ticks; tick++)
        for (int i = 0; i < COUNT_OF(copies); i++) {
            const Point at = place_in(&copies[i], operated);
            if (tick == ticks / 2 && material_is_flippable(&builtin_materials()->of[kind]))
                world_operate(copies[i].world, at.x, at.y);
            world_step(copies[i].world, 1);
            assert_alike(&copies[0], &copies[i], size);
        }
    for (int i = 0; i < COUNT_OF(copies); i++) world_free(copies[i].world);
}

static World *random_circuit(uint64_t seed, Point *a_switch) {
    static const char *const parts[] = {"metal",    "metal",    "metal",    "metal", "metal",
                                        "crossing", "crossing", "inverter", "wall",  "inverter",
                                        "battery",  "lamp",     "fan",      "pump",  "conveyor",
                                        "valve",    "sensor",   "air"};
    enum { SIZE = 16 };
    World *world = empty_world(SIZE, SIZE, seed);
    for (int i = 0; i < 90; i++) {
        const int x = random_below(&seed, SIZE), y = random_below(&seed, SIZE);
        const int length = 1 + random_below(&seed, i < 40 ? 9 : 2), across = 1 + (i % 7 == 0);
        fill(world, parts[random_below(&seed, COUNT_OF(parts))],
             i % 2 ? (Rect){x, y, length, across} : (Rect){x, y, across, length});
        world_aim(world, x, y, (Facing)random_below(&seed, FACINGS));
    }
    const int x = 1 + random_below(&seed, SIZE - 4), y = random_below(&seed, SIZE - 1);
    fill(world, "metal", (Rect){x, y, 3, 1});
    fill(world, "spark", (Rect){x, y + 1, 1, 1});
    *a_switch = (Point){x + 2, y + 1};
    fill(world, "switch", (Rect){a_switch->x, a_switch->y, 1, 1});
    return world;
}

TEST_EACH(a_random_circuit_works_alike_in_every_orientation, 30) {
    Point a_switch;
    World *world = random_circuit(_i, &a_switch);
    if (_i % 2) world_operate(world, a_switch.x, a_switch.y);
    if (_i % 3 == 0) world_step(world, 30); // copied while it runs
    assert_no_direction_is_favoured(world, 70, a_switch);
    assert_one_result(world, 40);
    world_free(world);
}

TEST(a_spark_in_the_open_gives_the_same_pulse_from_any_side) {
    World *world = PICTURE("........", "zMMM+MMO", "........");
    assert_no_direction_is_favoured(world, 20, (Point){0, 0});
    world_free(world);
}

TEST(a_tripwire_works_alike_in_every_orientation) {
    World *world = PICTURE("Y/MR....G..?MMJMO");
    world_operate(world, 1, 0);
    assert_no_direction_is_favoured(world, 60, (Point){1, 0});
    world_free(world);
}

TEST_EACH(fuel_at_a_crossing_obeys_only_its_own_line, 2 * ORIENTATIONS) {
    World *world = PICTURE("XXXYX", //
                           "XXXMX", //
                           "YM/+E", //
                           "XXXMX");
    const TurnedCopy copy = turned_copy(world, _i % ORIENTATIONS, _i >= ORIENTATIONS);
    settle(copy.world, 30);
    ck_assert_int_eq(cells_of(copy.world, "c4"), 1);
    const Point lever = place_in(&copy, (Point){2, 1});
    world_operate(copy.world, lever.x, lever.y);
    world_step(copy.world, 5);
    ck_assert_int_eq(cells_of(copy.world, "c4"), 0);
    world_free(copy.world);
    world_free(world);
}

TEST_EACH(a_crossing_may_be_of_any_width, 2) {
    World *world = _i ? empty_world(1, 200, 1) : empty_world(200, 1, 1);
    const Point step = {!_i, _i};
    fill(world, "crossing", (Rect){0, 0, 200, 200});
    fill(world, "battery", (Rect){0, 0, 1, 1});
    fill(world, "switch", (Rect){step.x, step.y, 1, 1});
    fill(world, "lamp", (Rect){199 * step.x, 199 * step.y, 1, 1});
    for (int round = 0; round < 3; round++) {
        settle(world, 20);
        ck_assert_int_eq(world_get(world, 199 * step.x, 199 * step.y).aux & AUX_ON ? 1 : 0,
                         round % 2);
        world_operate(world, step.x, step.y);
    }
    world_free(world);
}
