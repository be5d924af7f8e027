// Liquid carries its volume and its speed downstream: an upwind scheme. Up to half a cell a tick it
// goes by the values before the tick, and beyond that by those after it. So each direction is one
// sweep, and no speed needs substeps.
#include "core/liquid/flow.h"

enum {
    SLOW = FLOW_UNIT / 2,
    TRACE = 8,
    BED_FRICTION = AMOUNT_FULL / 100,
    LEAST_FRONT = AMOUNT_FULL / 64, // less than this does not wet a dry floor
    LEAST_DROP = AMOUNT_FULL / 8,   // an outlet lets go of so much now and then, and not of a mist
};

static inline int toward(int speed, Flank side) {
    return side == SIDE_RIGHT ? speed : -speed;
}

// Takes a speed that is not negative.
static inline int amount_crossing(int area, int speed) {
    return (int)(((uint64_t)area * (uint64_t)speed + FLOW_UNIT / 2) / FLOW_UNIT);
}

// The amount that crosses a face toward a side at a speed, given what comes in behind.
static inline int outflow(const FlowFace *face, Flank side, int speed, int inflow) {
    const int area = face->depths[!side];
    // The last traces go at once. Rounded, they would never go, and their face would run for ever.
    if (area <= TRACE && speed > FLOW_UNIT / 16 && !inflow) return area;
    if (speed <= SLOW) return amount_crossing(area, speed);
    const int early = area - area / 2;
    const int64_t left =
        max_int(column_surface(face->ends[!side]) - face->sill - early + inflow, 0);
    const int64_t later_area = left * FLOW_UNIT / (FLOW_UNIT + speed - SLOW);
    return early +
           amount_crossing((int)min_int64(later_area, face->lintel - face->sill), speed - SLOW);
}

// What comes into a column: its amount, and its mean speed before and after this sweep.
typedef struct {
    int amount, speed, later_speed;
} Inflow;

// The inflow dilutes the speed of a face, which keeps momentum. Speeding up into a submerged
// opening keeps energy instead, which costs less and gives Torricelli's jet.
static inline void mix_speed(FlowFace *face, Flank side, const Inflow *in) {
    const int speed = toward(face->speed, side), before = toward(in->speed, side);
    int64_t mass = (face->depths[0] + face->depths[1]) >> !face->ends[side]->outlet;
    if (face->depths[!side] == face->lintel - face->sill && speed > before)
        mass = mass * 2 * speed / ((int64_t)speed + before);
    const int64_t gained = (int64_t)in->amount * (in->speed - face->speed);
    const int64_t late = in->amount - (mass >> 1);
    if (late <= 0) {
        face->gain[side] = (int)(gained / mass);
        return;
    }
    face->gain[side] = (int)((gained + (in->later_speed - in->speed) * late) / (mass + late));
    face->yield = min_int(face->yield, (int)(mass * SHARE_ONE / (mass + late)));
}

static inline Inflow inflow_through(const FlowFace *face, Flank side) {
    const int later = face->speed + face->gain[side];
    if (toward(face->speed, side) < 0 || toward(later, side) <= 0) return (Inflow){0};
    return (Inflow){face->flux, face->speed ? face->speed : later, later};
}

// A face that was at rest passes its new speed on at once, so a front is not held back.
ALWAYS_INLINE static inline void advect_face(FlowFace *face, Flank side, const Inflow *in) {
    mix_speed(face, side, in);
    const int speed = toward(face->speed ? face->speed : face->gain[side], side);
    if (speed > SLOW)
        face->flux = outflow(face, side, speed, in->amount);
    else if (!face->speed)
        face->flux = 0;
}

// Several openings share the inflow as they share the outflow. What turns round, in at one of them
// and out at another, brings no speed.
static void advect_openings(const Column *column, Flank side) {
    int64_t amount = 0, momentum = 0, later_momentum = 0, out = 0;
    EACH_FACE(column, !side, face) {
        const Inflow in = inflow_through(face, side);
        amount += in.amount;
        momentum += (int64_t)in.amount * in.speed;
        later_momentum += (int64_t)in.amount * in.later_speed;
    }
    EACH_FACE(column, side, face) {
        if (toward(face->speed, side) > 0) out += face->flux;
        if (toward(face->speed, side) < 0 && (face->next[!side] || face != column->faces[side]))
            amount += amount_crossing(face->depths[side], abs(face->speed));
    }
    if (!amount) return;
    Inflow in = {(int)amount, (int)(momentum / amount), (int)(later_momentum / amount)};
    if (!column->faces[side]->next[!side]) {
        if (in.amount) advect_face(column->faces[side], side, &in);
        return;
    }
    EACH_FACE(column, side, face) {
        if (!out || toward(face->speed, side) <= 0) continue;
        in.amount = (int)(amount * face->flux / out);
        if (in.amount) advect_face(face, side, &in);
    }
}

ALWAYS_INLINE static inline void advect_toward(const Pool *pool, Flank side) {
    EACH_COLUMN(pool, side, column) {
        const FlowFace *behind = column->faces[!side];
        FlowFace *ahead = column->faces[side];
        if (!ahead) continue;
        if (ahead->next[!side] || (behind && behind->next[side])) {
            advect_openings(column, side);
        } else if (behind) {
            const Inflow in = inflow_through(behind, side);
            if (in.amount) advect_face(ahead, side, &in);
        }
    }
}

// Pushed cells draw a face toward their own speed, by their share of its mass.
static int kick_of(const FlowFace *face) {
    const Column *left = face->ends[0], *right = face->ends[1];
    const int64_t pushed = left->pushed + right->pushed;
    const int64_t impulse = ((int64_t)left->impulse + right->impulse) * (FLOW_UNIT / SPEED_UNIT);
    return (int)((impulse - pushed * face->speed) /
                 max_int64(left->volume + right->volume, pushed));
}

// The share of a speed that is left. The pool's drag is for its last ripples, and grows no more
// past half a cell a tick. The bed slows shallow liquid by the square of its speed, and a hole
// takes all of its energy.
static inline int after_drag(const FlowFace *face, int speed, int drag, int viscosity) {
    const uint32_t size = (uint32_t)abs(speed) / (FLOW_UNIT / SHARE_ONE);
    const uint32_t rubbing = size * (face->down ? AMOUNT_FULL / 2 : BED_FRICTION);
    if (size > SHARE_ONE / 2) drag = (int)((uint32_t)drag * (SHARE_ONE / 2) / size);
    const uint32_t slowing = drag + viscosity + rubbing / max_int(face->area, AMOUNT_FULL / 16);
    return (int)(UINT32_MAX / (SHARE_ONE + slowing));
}

static inline int share_of(int value, int share) {
    return (int)((int64_t)value * share / SHARE_ONE);
}

void flow_advect(const Pool *pool, int drag) {
    static const int viscosities[MAX_FRICTION + 1] = {0, 500, 2000, 6000};
    const int viscosity = viscosities[pool->friction];
    const int kept_by_all = (int)(UINT32_MAX / (uint32_t)(SHARE_ONE + drag + viscosity));
    EACH_POOL_FACE(pool, face)
    face->flux = amount_crossing(face->depths[face->speed < 0], abs(face->speed));
    advect_toward(pool, SIDE_RIGHT);
    advect_toward(pool, SIDE_LEFT);
    EACH_POOL_FACE(pool, face) {
        const int gain = face->gain[0] + face->gain[1];
        int speed = clamp_int(face->speed + gain, -FLOW_MAX, FLOW_MAX);
        face->area = speed ? face->depths[speed < 0] : 0;
        // With nothing upstream of it, a face starts again from rest.
        if (!face->area && !(gain && speed)) {
            face->speed = speed = 0;
            face->area = max_int(face->depths[0], face->depths[1]);
        }
        // What slows every face alike needs no pressure to pass it on. The rest is a kick.
        face->speed = share_of(face->speed ? face->speed : speed, kept_by_all);
        const int kept = after_drag(face, speed, drag, viscosity);
        face->kick = share_of(speed, kept) - face->speed;
        face->yield = (int)((uint64_t)face->yield * (uint64_t)kept / SHARE_ONE);
        if (face->down) continue;
        if (face->ends[0]->pushed | face->ends[1]->pushed) face->kick += kick_of(face);
#pragma GCC unroll 2
        for (int end = 0; end < 2; end++)
            face->ends[end]->discharge[!end] +=
                (int)((int64_t)face->depths[end] * face->speed / FLOW_UNIT);
    }
}

static int gathered_into_drops(const Pool *pool, const Column *outlet, int flux) {
    if (flux >= LEAST_DROP) return flux;
    const uint32_t chance = world_random(pool->world, 0, outlet->bottom, SALT_DRIP);
    return (int)(chance % LEAST_DROP) < flux ? LEAST_DROP : 0;
}

static inline void send(const Pool *pool, FlowFace *face, Flank side, int flux) {
    Column *from = face->ends[!side], *to = face->ends[side];
    if (to->outlet)
        flux = gathered_into_drops(pool, to, flux);
    else if (flux < LEAST_FRONT && !to->volume && abs(face->speed) >= FLOW_UNIT)
        flux = 0;
    face->flux = flux;
    from->change -= flux;
    to->change += flux;
    if (flux) to->source = from->volume ? from : from->source;
}

ALWAYS_INLINE static inline void transport_toward(const Pool *pool, Flank side) {
    EACH_COLUMN(pool, side, column) {
        EACH_FACE(column, side, face) {
            const int speed = toward(face->speed, side);
            if (speed <= 0) continue;
            int inflow = 0;
            for (const FlowFace *behind = speed > SLOW ? column->faces[!side] : NULL; behind;
                 behind = behind->next[side])
                inflow += toward(behind->speed, side) > 0 ? behind->flux : 0;
            send(pool, face, side, outflow(face, side, speed, inflow));
        }
    }
}

void flow_transport(const Pool *pool) {
    for (FlowFace *face = pool->has_mouth ? pool->faces : NULL; face; face = face->next_in_pool) {
        if (!face->down) continue;
        face->speed = max_int(face->speed, 0);
        send(pool, face, SIDE_RIGHT, amount_crossing(AMOUNT_FULL, face->speed));
    }
    transport_toward(pool, SIDE_RIGHT);
    transport_toward(pool, SIDE_LEFT);
}
