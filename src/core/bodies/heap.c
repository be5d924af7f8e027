#include "core/bodies/heap.h"

#include "core/bodies/flow.h"
#include "core/bodies/grid.h"
#include "core/bodies/tie.h"

enum {
    PACKING_SPEED = CELL_PER_TICK / 4,
    LEAST_TICKS = 3, // awake, so that what has woken it has time to move it
    MAX_ASIDE = ONE * 5 / 2,
    MAX_LET_OUT = 4 * ONE,
    BURIAL_DEPTH = 3,
    FOOTING = 3, // cells each way; on less, a thick rope would stand on its end
};

static bool is_packed_at(const World *world, Point at) {
    return body_of(world, owner_at(world, at))->sleep.packed;
}

bool heap_buries(const World *world, const Body *body) {
    for (int dy = 1; dy <= BURIAL_DEPTH; dy++)
        if (body_of(world, owner_at(world, point_offset(place_of(body->members), 0, dy)))
                ->structure != STRUCTURE_ROPE)
            return false;
    return true;
}

bool heap_holds(const World *world, const Body *body) {
    const Point at = place_of(body->members), above = point_offset(at, 0, 1);
    const Point below = point_offset(at, 0, -1);
    if (!is_wall(world, below) || body_stirs_in_crowd(body_of(world, owner_at(world, below))))
        return false;
    if (phase_at(world, above) >= TRAIT_POWDER) return true;
    if (phase_at(world, above) == TRAIT_LIQUID)
        return weight_at(world, above) < body->members->weight;
    return !flow_stirs(world, body);
}

void heap_release(World *world, Body *body) {
    for (Point at = place_of(body->members); is_packed_at(world, at); at.y++)
        body_wake(body_of(world, owner_at(world, at)));
}

static bool can_pack(const World *world, const Body *body) {
    if (body->structure != STRUCTURE_ROPE || body->sleep.asleep ||
        body->nearby.count < HEAP_NEIGHBOURS || body_is_spring(body) || body->damage.lost_cells ||
        body->damage.stuck || !heap_holds(world, body))
        return false;
    const bool stopped = !body->sleep.drawn_out && body->sleep.awake_ticks >= LEAST_TICKS &&
                         body_speed(body, body->velocity) <= PACKING_SPEED;
    if (!stopped && !heap_buries(world, body)) return false;
    for (int dx = -FOOTING; dx <= FOOTING; dx++)
        if (phase_at(world, point_offset(place_of(body->members), dx, -1)) < TRAIT_POWDER)
            return false;
    return true;
}

static void move_to_cell(Body *body) {
    body->pose.at = cell_centre(place_of(body->members));
    body->drawn = body->pose;
    body->nearby.moved_to_cell = true;
}

static void pack(Body *body) {
    move_to_cell(body);
    body->sleep = (BodySleep){.asleep = true, .packed = true, .home = body->pose};
    body->velocity = (Motion){0};
    body->forces = (BodyForces){0};
    body->solver = (BodySolver){0};
    body->nearby.count = 0;
}

// The grid has room for only so much rope. Were the poses left to crowd more tightly than the
// cells, the cost of their contacts would have no bound.
static bool is_squeezed_out(const World *world, const Body *body) {
    if (body->structure != STRUCTURE_ROPE || body->damage.lost_cells || body->sleep.packed)
        return false;
    const Vec aside = vec_between(world, body->pose.at, cell_centre(place_of(body->members)));
    return vec_max_abs(aside) > MAX_ASIDE && !body_is_spring(body);
}

// Lets out the ties of the cells that have been moved. One that would be too long parts.
static void let_out_ties(World *world) {
    Bodies *bodies = world->bodies;
    int kept = 0;
    for (int i = 0; i < bodies->ties.count; i++) {
        Tie tie = bodies->ties.items[i];
        if (body_of(world, tie.rope)->nearby.moved_to_cell ||
            body_of(world, tie.other)->nearby.moved_to_cell) {
            const Fixed span = vec_length(tie_span(world, &tie));
            if (span > max_int64(tie.length, MAX_LET_OUT)) continue;
            tie.length = max_int64(tie.length, span);
        }
        bodies->ties.items[kept++] = tie;
    }
    bodies->ties.count = kept;
}

void heaps_pack(World *world) {
    bool any = false;
    EACH_AWAKE(world, body) {
        if (body->structure != STRUCTURE_ROPE) continue;
        // Any that were waiting on top of it follow.
        for (Body *next = body; can_pack(world, next);
             next = body_of(world, owner_at(world, point_offset(place_of(next->members), 0, 1))))
            pack(next);
        if (is_squeezed_out(world, body)) {
            move_to_cell(body);
            body->damage.stuck = false;
        }
        any |= body->nearby.moved_to_cell;
    }
    if (!any) return;
    let_out_ties(world);
    EACH_AWAKE(world, body) body->nearby.moved_to_cell = false;
}
