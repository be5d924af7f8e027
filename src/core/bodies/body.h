// One block, ball, hinge or cell of rope. A body has an exact pose, and owns solid cells that
// follow it. Each cell of a rope is a body of its own, tied to its neighbours.
#pragma once

#include "core/bodies/shape.h"
#include "core/bodies/work.h"
#include "core/bodies/wrap.h"

enum {
    MAX_BODY_SIDE = 256,
    MAX_BALL_SIDE = 16,
    MAX_TIED = 4,
    MAX_BRIDGED = 128,          // cells of hinges that join the parts of one body
    MAX_HINGE_RADIUS = 4 * ONE, // to what hits it
    MAX_WATCHED = 2 * MAX_BODY_SIDE,

    // Speeds are distances in one substep.
    SUBSTEPS = 16,
    CELL_PER_TICK = ONE / SUBSTEPS,
    SPEED_STEP = CELL_PER_TICK / SPEED_UNIT, // one unit of a Cell's speed
    TOP_SPEED = SPEED_MAX * SPEED_STEP,
    GRAVITY = SPEED_STEP / SUBSTEPS,

    DENSITY_PER_WEIGHT = 8,
    MAX_PRESSURE = INT32_MAX,
    SETTLING_TICKS = 90, // in one place for so long, a body is brought to rest
    SETTLED_TICKS = 2 * SETTLING_TICKS,
    OVERDUE_TICKS = 2400, // awake, with neither rest nor a push
    NEARBY = 2,           // cells; a body's own may lie one off its pose

    // With so many other bodies near it:
    JAM_NEIGHBOURS = 3,    // a body is wedged in
    HEAP_NEIGHBOURS = 8,   // a cell of rope is in a heap, not a single strand
    CABLE_NEIGHBOURS = 12, // it is in a rope three cells thick
};

// The inverse mass of one unit of weight.
#define INVERSE_MASS_UNIT ((int64_t)1 << 36)

typedef struct {
    Vec at; // of the centre of mass
    Fixed angle;
} Pose;

// A displacement, velocity or acceleration. Turning is measured along the circle of gyration,
// where a body resists it with just its mass.
typedef struct {
    Fixed x, y, spin;
} Motion;

// A summary of the cells in an area, to tell whether they have changed.
typedef struct {
    uint32_t solids; // a hash of the solids and powders
    int liquid;      // by weight
} AreaDigest;

// What the bodies of an island have shown in this tick.
typedef struct {
    bool moves;   // one of them cannot sleep yet
    bool strays;  // one has left its home of late
    bool overdue; // one has been awake for OVERDUE_TICKS
} IslandRest;

// Kept by sleep.c.
typedef struct {
    bool asleep;
    bool packed;     // rope that sleeps by itself in a heap; see heap.h
    bool drawn_out;  // of a heap, and it has not left home since, so it must not be packed again
    bool marked;     // there has been a mark in `watched` since its digest was last compared
    int home_ticks;  // for which it has stayed near `home`
    int still_ticks; // with next to no speed
    int awake_ticks;
    Rect watched; // while it sleeps, the cells that can affect it
    AreaDigest digest;
    Motion pressure; // what pressed on it as it fell asleep
    Pose home;
    bool settling;     // its whole island has stayed near home, so it is damped
    IslandRest island; // of an island's first body
} BodySleep;

// A body of the crowd (crowd.h) is asleep to the solver, whatever its state here.
typedef enum {
    CROWD_NONE,
    CROWD_FALLING, // or may be: something near it has moved
    CROWD_WAITING, // for a turn
    CROWD_SETTLED, // it has had its turn, and will rest unless it can fall
    CROWD_RESTING,
} CrowdState;

typedef struct {
    CrowdState state;
    int64_t work; // that it has cost the solver in this tick or, in the crowd, in its last turn
} BodyCrowd;

// Found by broadphase.c in each tick.
typedef struct {
    int island; // the first of the bodies that are near or tied to one another
    int island_number;
    int count;         // of the other bodies near it
    int last_found_by; // so that a neighbour is counted once, not once a cell
    Fixed reach;       // how far its speed would take it in a tick
    int bottom;        // its lowest row
    int margin;        // of the cells round it that are searched
    Rect area, ground; // the cells that it may reach, and a box round the ground among them
    Vec flow;      // of a cell of rope: the sum of the velocities of those near it, less its own
    bool by_crowd; // some of its ground is the crowd; of an island's first body, anyone's
    bool moved_to_cell;      // by heap.c, in this tick
    int pull_hops;           // from the moving body that woke it out of a heap
    uint16_t tied[MAX_TIED]; // of a cell of rope: others that its ties keep it from touching
} BodyNearby;

// Found by forces.c in each tick.
typedef struct {
    Motion acceleration;
    int64_t inverse_mass; // with what it carries
    int load_height;      // of the powder on it
    bool afloat;
    bool slides; // with no friction
} BodyForces;

// The pushes that it has had in this tick.
typedef struct {
    Motion sum;
    int count;
    Motion pressure; // in weights, and weights times cells
    bool guided;     // it is a piston in a bore, which friction would wedge
} BodyPushes;

// Found by hinge.c in each tick.
typedef struct {
    int first_pin;        // one more than the index of the first that has it as its `body`, or 0
    bool pinned;          // by any pin, at either end
    bool pivots;          // on a hinge that stays in place
    bool is_crank;        // a motor turns it, or would
    int crank;            // of a motor: a body that it turns
    bool holds;           // of a hinge: it has a pin
    bool is_new, touched; // of a hinge, while bodies are created: by a new one
    bool driven;          // by a motor that is on
} BodyJoints;

// Working state of solver.c.
typedef struct {
    Motion moved;  // since the pose was last brought up to date
    Motion before; // the same, a substep ago
    Vec travel;    // how far it is likely to go while its contacts last,
    Fixed swing;   // and to turn
    bool hit;      // hard, in this substep
    bool stale;    // its contacts must be found again
    int skipped;   // substeps of this tick that there was no time for
} BodySolver;

// A part of one of the lists of Bodies.
typedef struct {
    int first, end;
} Slice;

// Of a closed body, while raster.c moves it.
typedef struct {
    int first_hold;     // 0 if its holds are not sealed
    Slice cells, items; // of Bodies.hold_cells and Bodies.cargo
} BodyCargo;

// Why fracture.c may break it at the end of the tick.
typedef struct {
    Fixed impact_speed; // of the hardest blow
    Vec impact_point;
    bool stuck;      // a wall keeps its cells from following its pose
    bool lost_cells; // over an edge of the world
} BodyDamage;

// What is read of every body in every tick comes first, to share cache lines.
typedef struct {
    Structure structure; // none in a free slot
    bool fallen;         // a block of ordinary solids that lost their support
    int count;
    Member *members;
    BodyCrowd crowd;
    Motion velocity;
    BodySleep sleep;

    BodyDamage damage;
    BodyShape shape;
    const Material *material;
    Pose pose;
    Pose drawn;   // the pose that the cells last followed
    Vec rotation; // the cosine and sine of its angle

    BodyPushes pushes;
    BodyJoints joints;
    BodyNearby nearby;
    BodyForces forces;
    BodySolver solver;
    BodyCargo cargo;
} Body;

static inline bool body_turns(const Body *body) {
    return body->structure == STRUCTURE_BALL ||
           (body->structure == STRUCTURE_BLOCK && body->count > 1);
}

static inline bool body_can_be_pinned(const Body *body) {
    return body->structure == STRUCTURE_BLOCK || body->structure == STRUCTURE_BALL;
}

// A free ball is the same at any angle, so it keeps none.
static inline bool body_has_angle(const Body *body) {
    return body->structure == STRUCTURE_BLOCK ||
           (body->structure == STRUCTURE_BALL && body->joints.pinned);
}

// A hinge stays where it is unless a body carries it.
static inline bool body_is_fixed(const Body *body) {
    return body->structure == STRUCTURE_HINGE && !body->joints.pinned;
}

static inline bool body_is_spring(const Body *body) {
    return body->structure == STRUCTURE_ROPE && body->material->stiffness;
}

static inline bool body_is_strand(const Body *body) {
    return body->structure == STRUCTURE_ROPE && body->nearby.count < HEAP_NEIGHBOURS;
}

static inline bool body_is_jammed(const Body *body) {
    return body->sleep.home_ticks == SETTLED_TICKS && body->nearby.count >= JAM_NEIGHBOURS;
}

static inline bool body_stirs_in_crowd(const Body *body) {
    return body->crowd.state && body->crowd.state != CROWD_RESTING;
}

static inline bool body_is_active(const Body *body) {
    return body->structure && (!body->sleep.asleep || body_stirs_in_crowd(body));
}

static inline void body_limit_speed(Body *body) {
    Motion *velocity = &body->velocity;
    const Fixed top_spin = body->structure == STRUCTURE_BLOCK ? TOP_SPEED / 3 : TOP_SPEED;
    *velocity = (Motion){clamp_abs(velocity->x, TOP_SPEED), clamp_abs(velocity->y, TOP_SPEED),
                         clamp_abs(velocity->spin, top_spin)};
}

// For a loose cell that it carries along.
static inline void body_give_speed(const Body *body, Cell *cell) {
    cell->vx = (int8_t)(body->velocity.x / SPEED_STEP);
    cell->vy = (int8_t)(body->velocity.y / SPEED_STEP);
}

// Whether it has room for anything between its cells.
static inline bool body_is_hollow(const Body *body) {
    return body->structure == STRUCTURE_BLOCK &&
           body->count < body->shape.width * body->shape.height;
}

// The inner cells of a large body cost little.
static inline int body_cells_counted(const Body *body) {
    return clamp_int(body->shape.rim_count, min_int(body->count, MAX_CELLS_COUNTED),
                     MAX_OUTLINE_COUNTED);
}

// What it costs the solver with nothing near it.
static inline int body_least_work(const Body *body) {
    const int outline = body->shape.chamber_count ? WORK_CLOSED_CELL
                        : body_is_hollow(body)    ? WORK_HOLLOW_CELL
                                                  : 0;
    const int box = body->shape.chamber_count ? body->shape.width * body->shape.height : 0;
    return (body->structure == STRUCTURE_ROPE ? WORK_ROPE_BODY : WORK_BODY) +
           min_int(box, MAX_BOX_COUNTED) * WORK_CLOSED_BOX_CELL +
           body_cells_counted(body) * WORK_CELL +
           min_int(body->count, MAX_OUTLINE_COUNTED) * outline;
}

// What being in liquid adds to that.
static inline int body_wet_work(const Body *body) {
    return WORK_WET_BODY + body_cells_counted(body) * WORK_WET_CELL;
}

#define EACH_MEMBER(body, member)                                                                  \
    for (Member * (member) = (body)->members;                                                      \
         (member) && (member) < (body)->members + (body)->count; (member)++)

// Works out the shape from the members. False if memory ran out.
bool body_build_shape(Body *body);
void body_free(Body *body);
// In the crowd it only asks for a turn.
void body_wake(Body *body);
// Keeps the count of ticks near home, or sand that the body had shifted would keep it awake.
void body_wake_keeping_progress(Body *body);
void body_enter_crowd(Body *body, CrowdState state);
// A hard enough blow cracks a block at the end of the tick.
void body_strike(Body *body, Fixed speed, Vec where);

// From the centre of mass, as the body is turned.
Vec body_arm(const Body *body, const Member *member);
Vec body_velocity_at(const Body *body, Vec arm);
// How fast its fastest part moves, along an axis.
Fixed body_speed(const Body *body, Motion motion);
// How far its farthest part goes between two poses.
Fixed body_distance(const World *world, const Body *body, Pose from, Pose to);
Rect body_bounds(const Body *body, int margin);
