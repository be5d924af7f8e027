// A world's bodies, and which of them owns each cell.
#pragma once

#include "core/bodies/body.h"
#include "core/list.h"

enum {
    MAX_BODIES = 16384,
    GROUND = 0, // stands for all that is fixed, and owns every cell that no body does
};

// Owners that last only for part of a tick.
enum {
    OWNER_GATHERED = MAX_BODIES + 1, // in the piece being gathered
    OWNER_HELD,                      // joined to a cell that is still being drawn
    OWNER_CORE,                      // deep in a lump of rope
    OWNER_FALLING,                   // cut off from the ground
    OWNER_LEFT,                      // of a crack
    OWNER_RIGHT,
    OWNER_ENTERED, // a body has just displaced what was there
};

typedef struct {
    int a, b;
} BodyPair;

// An index, and what it is sorted by.
typedef struct {
    int64_t rank;
    int index;
} Ranked;

// By rank, and then by index.
void ranked_sort(Ranked *items, int count);

// Kept by energy.c.
typedef struct {
    int idle_ticks;         // in which bodies have moved, and that nothing has paid for
    int64_t weight, lowest; // of the world's Potential; 0 until it has been measured
} BodyEnergy;

typedef LIST(struct Contact) Contacts;

// The items of a list, by island.
typedef struct {
    LIST(int) indices, starts;
} IslandOrder;

enum { ISLAND_PARTS = 4 };

typedef struct Bodies {
    LIST(Body) all;
    LIST(struct Tie) ties;
    LIST(struct Pin) pins;
    LIST(struct BodyPush) pushes;

    uint16_t *owners; // a body for each cell of the world, then a hold, and then a member (tie.c)
    uint8_t fits[MAX_KINDS + 1];            // fits_of each kind; a passing solid has every bit
    uint64_t used[MAX_BODIES / 64 + 1];     // a bit for each slot
    int full_words;                         // of those; no slot in so many of the first is free
    int count, counts[STRUCTURE_HINGE + 1]; // of bodies: all, and those of each structure
    bool had_pins, pressed; // whether any body may have joints, or a pressure, to clear

    // The members of the bodies that have broken, by slot, until their joints are handed on.
    Member *broken[MAX_BODIES + 1];
    int broken_end; // no slot from here on has any

    int work; // that the solver did in the last tick
    BodyEnergy energy;

    // Good for one tick.
    int budget;            // see budget.h
    int64_t making_work;   // on new bodies, and the pieces of broken ones
    int64_t work_left;     // before the solver must stop
    bool crowded;          // some of the crowd is not at rest
    int cells_waiting;     // to be made into bodies, as there were too many at once
    int steps_left;        // in which displaced cells may look for the surface
    int nearby_steps_left; // and for any room near them
    int ties_solved, pins_solved;
    LIST(uint16_t) parents; // see forest.h
    LIST(struct GroupMember) groups;
    LIST(struct DropLimit) limits;
    LIST(Ranked) ranked;
    LIST(int) awake;
    LIST(int) free_ties; // those that are not of the crowd
    LIST(BodyPair) neighbours;
    IslandOrder orders[ISLAND_PARTS];
    Contacts contacts[2]; // with other bodies, and with the ground
    LIST(struct TieConstraint) tie_constraints;
    LIST(struct SpringConstraint) spring_constraints;
    LIST(struct PinConstraint) pin_constraints;
    LIST(struct MovingCell) moving;
    LIST(int) vacated; // those of them whose places were left empty
    LIST(struct LooseHinge) loose_hinges;
    LIST(Ranked) vessels;
    LIST(struct Hold) holds;
    LIST(struct HoldCell) hold_cells;
    LIST(struct CargoCell) cargo;
    LIST(struct SheetCell) sheet;
    LIST(int) queue;
    LIST(Point) loose, piece, held;
} Bodies;

// Gives the world its empty set of bodies, unless it has one.
bool bodies_init(World *world);
// Makes Bodies.owners anew, for the size that the world now has.
bool bodies_init_owners(World *world);
void bodies_free(World *world);
// Whether every body owns the cells of its members. For assertions, between ticks.
bool bodies_own_their_cells(const World *world);
// Takes a body with its members, and returns its index, or GROUND if memory ran out.
int body_add(World *world, const Body *body);
// Up to the last body. A save keeps no slots past that, so they must make no difference.
int bodies_slots_used(const Bodies *bodies);
// Counts the body that has been put in a slot.
void bodies_note_added(Bodies *bodies, int index);
// Empties a slot, and returns what was in it.
Body body_take_out(World *world, int index);

static inline bool bodies_are_full(const Bodies *bodies) {
    return bodies->count == MAX_BODIES;
}

static inline Body *body_of(const World *world, int index) {
    ASSERT(index >= 0 && index < world->bodies->all.count);
    return &world->bodies->all.items[index];
}

// Whether the cells of this owner are ground to the bodies that move.
static inline bool owner_is_static(const World *world, int owner) {
    return owner == GROUND || (owner <= MAX_BODIES && (body_of(world, owner)->sleep.packed ||
                                                       body_of(world, owner)->crowd.state));
}

// The place must be in the world.
static inline uint16_t *owner_slot(const World *world, Point at) {
    ASSERT(world_contains(world, wrap_x(world, at.x), at.y));
    return &world->bodies->owners[at.y * world->width + wrap_x(world, at.x)];
}

// Counts work that the solver does for a body.
static inline void body_charge(Bodies *bodies, Body *body, int64_t work) {
    body->crowd.work += work;
    bodies->work_left -= work;
}

// Free slots too.
#define EACH_BODY(world, index, body)                                                              \
    for (int(index) = 1; (index) < (world)->bodies->all.count; (index)++)                          \
        for (Body * (body) = body_of(world, index); body; (body) = NULL)

#define EACH_AWAKE(world, body)                                                                    \
    for (int body##_turn = 0; body##_turn < (world)->bodies->awake.count; body##_turn++)           \
        for (Body * (body) = body_of(world, (world)->bodies->awake.items[body##_turn]); body;      \
             (body) = NULL)

// These are false, and set world->out_of_memory, if it ran out.
#define APPEND(world, list, ...) (LIST_ADD(list, __VA_ARGS__) || note_no_memory(world))
#define RESERVE(world, list, extra)                                                                \
    (list_reserve(&(list).items, &(list).capacity, sizeof *(list).items,                           \
                  (list).count + (extra)) ||                                                       \
     note_no_memory(world))

static inline bool note_no_memory(World *world) {
    world->out_of_memory = true;
    return false;
}
