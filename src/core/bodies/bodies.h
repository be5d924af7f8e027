// Blocks, ropes and balls. A body has an exact pose, and owns solid cells that follow it.
// Each cell of a rope is a body of its own, tied to its neighbours.
#pragma once

#include "core/bodies/vec.h"
#include "core/cell.h"
#include "core/list.h"
#include "core/stream.h"

enum {
    MAX_BODIES = 16384,
    MAX_BODY_SIDE = 256,
    MAX_BALL_SIDE = 16,
    MAX_TIE_LENGTH = MAX_BALL_SIDE * ONE,
    MAX_WATCHED = 2 * MAX_BODY_SIDE,
    GROUND = 0, // stands for all that is fixed, and owns every cell that no body does

    // Speeds are distances in one substep.
    SUBSTEPS = 16,
    CELL_A_TICK = ONE / SUBSTEPS,
    SPEED_STEP = CELL_A_TICK / SPEED_UNIT, // one unit of a Cell's speed
    TOP_SPEED = SPEED_MAX * SPEED_STEP,
    GRAVITY = SPEED_STEP / SUBSTEPS,

    DENSITY_A_WEIGHT = 8,
    MAX_LOAD_HEIGHT = 64, // of the powder that weighs on a cell
    SETTLING_TICKS = 90,  // in one place for so long, a body is brought to rest
    SETTLED_TICKS = 2 * SETTLING_TICKS,
    NEARBY = 2, // cells; a body's own may lie one off its pose
    JAM = 3,    // a crowd that a body is wedged in
    HEAP = 8,   // a crowd too large for a strand of rope
    CABLE = 12, // the crowd round a cell of a rope that is three thick
};

// Owners that last only for part of a tick.
enum {
    OWNER_GATHERED = MAX_BODIES + 1,
    OWNER_HELD,
    OWNER_CORE,
    OWNER_LEFT,
    OWNER_RIGHT,
    OWNER_ENTERED
};

// The lightness of a unit of weight.
#define LIGHTEST ((int64_t)1 << 36)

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

static inline bool list_reserve(void *items, int *capacity, size_t item_size, int needed) {
    while (*capacity < needed)
        if (!list_grow(items, capacity, item_size)) return false;
    return true;
}

// One cell of a body.
typedef struct {
    int16_t x, y;        // where it is in the world
    uint8_t column, row; // where it belongs in the body
    uint16_t weight;
    uint16_t leader; // in a wall one cell thick, how many members back is the one it must touch
} Member;

typedef struct {
    Vec at; // of the centre of mass
    Fixed angle;
} Pose;

// A displacement, velocity or acceleration. Turning is measured along the circle of gyration,
// where a body resists it with just its mass.
typedef struct {
    Fixed x, y, spin;
} Motion;

// What an area holds.
typedef struct {
    uint32_t solids; // a digest of them and of the powders
    int liquid;      // by weight
} Sight;

// What follows from a body's members.
typedef struct {
    int width, height;
    uint8_t *filled; // a bit for each cell, row by row; see form_row
    Vec *rim;        // the middles of the outer cells, from the centre of mass
    int rim_count;
    Vec centre; // of mass, from the lower left corner
    int64_t mass;
    Fixed gyration;
    Fixed radius; // of a round body; for a block, to its farthest corner
} Form;

typedef struct {
    Structure structure; // none in a free slot
    int count;
    Member *members;
    Pose pose;
    Pose shown; // the pose that the cells last followed
    Pose home;  // it has stayed near here for `calm` ticks
    Motion velocity;
    int calm;
    int quiet;  // ticks with next to no speed
    int waking; // ticks since it was woken
    bool asleep;
    Rect watched; // while it sleeps, the cells that bear on it
    Sight seen;

    Form form;

    // Good for one tick.
    const Material *material;
    Vec turn;
    Motion moved;  // since the pose was last brought up to date
    Motion before; // the same, a substep ago
    Motion acceleration, kick;
    int64_t lightness; // the inverse of its mass, with what it carries
    int load_height;
    int island, finder;
    Fixed reach; // how far its speed would take it in a tick
    int margin;  // of the cells round it that are surveyed
    int crowd;   // the other bodies near it
    Vec travel;  // how far it is likely to go while its contacts last,
    Fixed swing; // and to turn
    int pushes;
    Rect surveyed, ground; // the cells that it may reach, and a box round the ground among them
    bool afloat, jolted, stale, settling, restless, stuck, damaged;
    Fixed shock; // the speed of the hardest blow,
    Vec struck;  // and where it fell
} Body;

// Holds a cell of rope to a member of another body, or to a cell of the ground.
typedef struct {
    int rope, other, member;
    Point anchor;
    Fixed length;
    int wear; // ticks spent past its strength
} Tie;

typedef struct {
    Point cell;
    int vx, vy;
} Push;

typedef struct {
    int a, b;
} Pair;

typedef struct Contact Contact;
typedef LIST(Contact) Contacts;
typedef struct Pull Pull;
typedef struct Carried Carried;

typedef struct Bodies {
    LIST(Body) all;
    LIST(Tie) ties;
    LIST(Push) pushes;

    uint16_t *owners; // a body for each cell of the world
    int first_free;   // no slot below it is

    // Good for one tick.
    LIST(int) awake;
    LIST(Pair) neighbours;
    Contacts contacts[2]; // with other bodies, and with the ground
    LIST(Pull) pulls;
    LIST(Carried) carried;
    LIST(Point) loose, piece;
} Bodies;

static inline Body *body_of(const World *world, int index) {
    return &world->bodies->all.items[index];
}

static inline bool body_turns(const Body *body) {
    return body->structure == STRUCTURE_BALL || body->count > 1;
}

static inline bool body_is_strand(const Body *body) {
    return body->structure == STRUCTURE_ROPE && body->crowd < HEAP;
}

static inline bool body_is_jammed(const Body *body) {
    return body->calm == SETTLED_TICKS && body->crowd >= JAM;
}

static inline void body_limit_speed(Body *body) {
    Motion *velocity = &body->velocity;
    const Fixed top_spin = body->structure == STRUCTURE_BLOCK ? TOP_SPEED / 3 : TOP_SPEED;
    *velocity = (Motion){within(velocity->x, TOP_SPEED), within(velocity->y, TOP_SPEED),
                         within(velocity->spin, top_spin)};
}

// Whether it has room for anything between its cells.
static inline bool body_is_hollow(const Body *body) {
    return body->structure == STRUCTURE_BLOCK && body->count < body->form.width * body->form.height;
}

#define EACH_MEMBER(body, member)                                                                  \
    for (Member * (member) = (body)->members; (member) < (body)->members + (body)->count;          \
         (member)++)

#define EACH_AWAKE(world, body)                                                                    \
    for (int body##_turn = 0; body##_turn < (world)->bodies->awake.count; body##_turn++)           \
        for (Body * (body) = body_of(world, (world)->bodies->awake.items[body##_turn]); body;      \
             (body) = NULL)

// Gives the world its empty set of bodies, unless it has one.
bool bodies_open(World *world);
void bodies_close(World *world);
// Works out the form from the members.
bool body_shape(World *world, Body *body);
// Takes a body with its members, and returns its index, or GROUND if memory ran out.
int body_add(World *world, Body body);
void body_free(Body *body);
bool bodies_are_full(World *world);
// Bits for the 32 cells of a row of a form, from a column on. Either may lie outside it.
uint32_t form_row(const Form *form, int column, int row);
// From the centre of mass, as the body is turned.
Vec body_arm(const Body *body, const Member *member);
Vec body_velocity_at(const Body *body, Vec arm);
// How fast its fastest part moves, along an axis.
Fixed body_speed(const Body *body, Motion motion);
// How far its farthest part is from where it would be in another pose.
Fixed body_distance(const World *world, const Body *body, Pose pose);
Rect body_bounds(const Body *body, int margin);

// A tick, in order.

void bodies_check(World *world);
void bodies_set(World *world);
void bodies_take_pushes(World *world);
void bodies_survey(World *world);
void bodies_weigh(World *world);
void bodies_solve(World *world);
void ties_strain(World *world);
void bodies_stamp(World *world);
void bodies_mend(World *world);
void bodies_lull(World *world);

// Makes new bodies of what is left of one.
void body_break(World *world, int index);
// A hard enough blow cracks a block at the end of the tick.
void body_strike(Body *body, Fixed speed, Vec where);
void body_wake(Body *body);
bool body_feels_wind(const World *world, const Body *body);

// Ties a cell that has just joined a body to those around it, but for the ones still `pending`.
void ties_make(World *world, Point cell,
               bool (*pending)(const World *world, Point neighbour, Point cell));
// Hands the ties of a broken body to the new owners of its members.
void ties_transfer(World *world, int index, const Member *members);
// From the other body's centre of mass to where the rope holds it.
Vec tie_arm(const World *world, const Tie *tie);
// From the rope to where it holds.
Vec tie_span(const World *world, const Tie *tie);

void bodies_write(const World *world, Writer *writer);
void bodies_read(World *world, Reader *reader);
void bodies_resized(World *world, int shift);
