// Liquid carries its volume and its speed downstream: an upwind scheme. What crosses more than a
// cell in a tick comes from further upstream, so each direction is one sweep, and needs no
// substeps.
#include "core/liquid/flow.h"

enum {
    ONE = 1 << 16,
    BED_FRICTION = AMOUNT_FULL / 100,
    SLOW = FLOW_UNIT / 2,
    LEAST_FRONT = AMOUNT_FULL / 64, // less than this does not wet a dry floor
    LEAST_DROP = AMOUNT_FULL / 8,   // an outlet lets go of so much now and then, and not of a mist
};

static int toward(const FlowFace *face, Flank side) {
    return side == SIDE_RIGHT ? face->speed : -face->speed;
}

static int amount_crossing(int area, int speed) {
    return (int)(((int64_t)area * speed + FLOW_UNIT / 2) / FLOW_UNIT);
}

// The amount that leaves a column through a face at a positive speed, given what comes in behind.
// Up to half a cell a tick it goes by the column's depth now, and the rest by its depth afterward.
static int outflow(const FlowFace *face, const Column *column, int speed, int inflow) {
    const int area = face_depth(face, column);
    if (speed <= SLOW) return amount_crossing(area, speed);
    const int64_t left =
        max_int(column_surface(column) - face->sill - (area - area / 2) + inflow, 0);
    const int64_t later_area = left * FLOW_UNIT / (FLOW_UNIT + speed - SLOW);
    return area - area / 2 +
           amount_crossing((int)min_int64(later_area, face->lintel - face->sill), speed - SLOW);
}

static Column *nth_downstream(const Pool *pool, int i, Flank side) {
    return pool->columns[side == SIDE_RIGHT ? i : pool->count - 1 - i];
}

// The liquid that moves with a face.
static int face_mass(const Pool *pool, const FlowFace *face) {
    const Column *left = &pool->all[face->ends[0]], *right = &pool->all[face->ends[1]];
    const int depths = face_depth(face, left) + face_depth(face, right);
    return left->outlet || right->outlet ? depths : depths / 2;
}

// What comes into a column: its amount, and its mean speed before and after this sweep.
typedef struct {
    int amount, speed, later_speed;
} Inflow;

// The inflow dilutes the speed of a face, which keeps momentum. Speeding up into a submerged
// opening keeps energy instead, which costs less and gives Torricelli's jet.
static void mix_speed(const Column *column, FlowFace *face, Flank side, Inflow in, int64_t mass) {
    const int speed = toward(face, side), before = in.speed * side_step(side);
    if (column_surface(column) >= face->lintel && speed > before)
        mass = mass * 2 * speed / ((int64_t)speed + before);
    const int64_t gained = (int64_t)in.amount * (in.speed - face->speed);
    const int64_t late = in.amount - mass / 2;
    if (late <= 0) {
        face->gain[side] = (int)(gained / mass);
        return;
    }
    face->gain[side] = (int)((gained + (in.later_speed - in.speed) * late) / (mass + late));
    face->yield = min_int(face->yield, (int)(mass * ONE / (mass + late)));
}

// What turns round in a column, in at one opening and out at another, brings no speed.
static Inflow inflow_of(const Pool *pool, const Column *column, Flank side, int turned) {
    int64_t amount = turned, momentum = 0, later_momentum = 0;
    EACH_FACE(pool, column, !side, face) {
        const int later = face->speed + face->gain[side];
        if (toward(face, side) < 0 || later * side_step(side) <= 0) continue;
        if (!amount && face->next[side] == NO_INDEX)
            return (Inflow){face->flux, face->speed ? face->speed : later, later};
        amount += face->flux;
        momentum += (int64_t)face->flux * (face->speed ? face->speed : later);
        later_momentum += (int64_t)face->flux * later;
    }
    if (!amount) return (Inflow){0};
    return (Inflow){(int)amount, (int)(momentum / amount), (int)(later_momentum / amount)};
}

// A face that was at rest passes its new speed on at once, so a front is not held back.
static void advect_face(const Column *column, FlowFace *face, Flank side, Inflow in, int mass) {
    if (!in.amount) return;
    mix_speed(column, face, side, in, mass);
    const int speed = face->speed ? toward(face, side) : face->gain[side] * side_step(side);
    if (speed > SLOW || !face->speed)
        face->flux = speed > SLOW ? outflow(face, column, speed, in.amount) : 0;
}

// Several openings share the inflow as they share the outflow.
static void advect_openings(const Pool *pool, const Column *column, Flank side) {
    int64_t out = 0;
    int turned = 0;
    EACH_FACE(pool, column, side, face) {
        if (toward(face, side) > 0) out += face->flux;
        if (toward(face, side) < 0) turned += face->flux;
    }
    const Inflow all = inflow_of(pool, column, side, turned);
    EACH_FACE(pool, column, side, face) {
        if (!out || toward(face, side) <= 0) continue;
        Inflow in = all;
        in.amount = (int)((int64_t)all.amount * face->flux / out);
        advect_face(column, face, side, in, face_mass(pool, face));
    }
}

static void advect_toward(const Pool *pool, Flank side) {
    for (int i = 0; i < pool->count; i++) {
        const Column *column = nth_downstream(pool, i, side);
        FlowFace *face = face_at(pool, column->faces[side]);
        if (!face) continue;
        if (face->next[!side] != NO_INDEX) {
            advect_openings(pool, column, side);
            continue;
        }
        const Inflow in = inflow_of(pool, column, side, 0);
        if (in.amount) advect_face(column, face, side, in, face_mass(pool, face));
    }
}

static const Column *upstream_of(const Pool *pool, const FlowFace *face) {
    return &pool->all[face->ends[face->speed < 0]];
}

// Pushed cells draw a face toward their own speed, by their share of its mass.
static int kick_of(const Pool *pool, const FlowFace *face) {
    const Column *left = &pool->all[face->ends[0]], *right = &pool->all[face->ends[1]];
    const int64_t pushed = left->pushed + right->pushed;
    if (!pushed || face->down) return 0;
    const int64_t impulse = ((int64_t)left->impulse + right->impulse) * (FLOW_UNIT / SPEED_UNIT);
    return (int)((impulse - pushed * face->speed) /
                 max_int64(left->volume + right->volume, pushed));
}

// The bed slows shallow liquid by the square of its speed, and a hole takes all of its energy.
// Returns the share of a speed that is left.
static int64_t after_drag(const FlowFace *face, int speed, int drag, int viscosity) {
    const int64_t size = abs(speed) / (FLOW_UNIT / ONE);
    const int64_t area = max_int(face->area, AMOUNT_FULL / 16);
    const int64_t rubbing = size * (face->down ? AMOUNT_FULL / 2 : BED_FRICTION);
    if (size > ONE / 2) drag = (int)((int64_t)drag * (ONE / 2) / size);
    return area * ONE * ONE / (area * (ONE + drag + viscosity) + rubbing);
}

void flow_advect(const Pool *pool, int drag) {
    static const int viscosities[MAX_FRICTION + 1] = {0, 500, 2000, 6000};
    const int kept_by_all = (int)((int64_t)ONE * ONE / (ONE + drag + viscosities[pool->friction]));
    for (int i = 0; i < pool->face_count; i++) {
        FlowFace *face = pool->faces[i];
        face->flux = outflow(face, upstream_of(pool, face), abs(face->speed), 0);
        face->yield = ONE;
    }
    advect_toward(pool, SIDE_RIGHT);
    advect_toward(pool, SIDE_LEFT);
    for (int i = 0; i < pool->face_count; i++) {
        FlowFace *face = pool->faces[i];
        const int gain = face->gain[0] + face->gain[1];
        int speed = clamp_int(face->speed + gain, -FLOW_MAX, FLOW_MAX);
        face->area = speed ? face_depth(face, &pool->all[face->ends[speed < 0]]) : 0;
        // With nothing upstream of it, a face starts again from rest.
        if (!face->area && !(gain && speed)) {
            face->speed = speed = 0;
            face->area = max_int(face_depth(face, &pool->all[face->ends[0]]),
                                 face_depth(face, &pool->all[face->ends[1]]));
        }
        // What slows every face alike needs no pressure to pass it on.
        face->speed = (int)((int64_t)(face->speed ? face->speed : speed) * kept_by_all / ONE);
        const int64_t kept = after_drag(face, speed, drag, viscosities[pool->friction]);
        face->kick = (int)(speed * kept / ONE) - face->speed + kick_of(pool, face);
        face->yield = (int)(face->yield * kept / ONE);
    }
}

static int gathered_into_drops(const Pool *pool, const Column *outlet, int flux) {
    if (flux >= LEAST_DROP) return flux;
    const uint32_t chance = world_random(pool->world, 0, outlet->bottom, SALT_DRIP);
    return (int)(chance % LEAST_DROP) < flux ? LEAST_DROP : 0;
}

static void send(const Pool *pool, FlowFace *face, Flank side, int flux) {
    Column *from = &pool->all[face->ends[!side]], *to = &pool->all[face->ends[side]];
    if (to->outlet)
        flux = gathered_into_drops(pool, to, flux);
    else if (!to->volume && flux < LEAST_FRONT && face->speed / FLOW_UNIT)
        flux = 0;
    face->flux = flux;
    from->change -= flux;
    to->change += flux;
    if (flux) to->source = from->volume ? face->ends[!side] : from->source;
}

static void transport_toward(const Pool *pool, Flank side) {
    for (int i = 0; i < pool->count; i++) {
        const Column *column = nth_downstream(pool, i, side);
        EACH_FACE(pool, column, side, face) {
            if (toward(face, side) <= 0) continue;
            int inflow = 0;
            if (toward(face, side) > SLOW) EACH_FACE(pool, column, !side, behind)
            inflow += toward(behind, side) > 0 ? behind->flux : 0;
            send(pool, face, side, outflow(face, column, toward(face, side), inflow));
        }
    }
}

void flow_transport(const Pool *pool) {
    for (int i = 0; i < pool->face_count; i++) {
        FlowFace *face = pool->faces[i];
        if (!face->down) continue;
        face->speed = max_int(face->speed, 0);
        send(pool, face, SIDE_RIGHT, amount_crossing(AMOUNT_FULL, face->speed));
    }
    transport_toward(pool, SIDE_RIGHT);
    transport_toward(pool, SIDE_LEFT);
    for (int i = 0; i < pool->count; i++)
        if (pool->columns[i]->rigid) pool->columns[i]->change = 0;
}
