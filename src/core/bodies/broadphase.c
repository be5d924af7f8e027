#include "core/bodies/broadphase.h"

#include "core/bodies/forest.h"
#include "core/bodies/grid.h"
#include "core/bodies/heap.h"
#include "core/bodies/hinge.h"
#include "core/bodies/tie.h"

enum {
    MAX_ASIDE = 12,
    ROPE_RANGE = ONE * 11 / 8, // cells of rope that keep farther apart than this do not touch
    PULLING_SPEED = CELL_PER_TICK / 4,
    DRAWING_STRETCH = ONE / 16,
    MAX_PULL_HOPS = 8,
    STRIKING_REACH = ONE, // a faster body gets those of the crowd that it may hit a turn
};

// A fallen piece may be of several materials. The commonest, if one has most of its cells.
static const Material *main_material(const World *world, const Body *body) {
    const Material *leader = matter_at(world, place_of(body->members));
    for (int i = 1, lead = 1; body->fallen && i < body->count; i++) {
        const Material *matter = matter_at(world, place_of(&body->members[i]));
        if (!lead) leader = matter;
        lead += matter == leader ? 1 : -1;
    }
    return leader;
}

// There are too many cells of rope for each to search all round, so it looks only ahead.
static Rect area_of_rope(const World *world, const Body *body) {
    const Point cell = cell_of(body->pose.at);
    const Point ahead = {(int)(2 * body->velocity.x / CELL_PER_TICK),
                         (int)(2 * body->velocity.y / CELL_PER_TICK)};
    Rect area = rect_including((Rect){cell.x, cell.y, 1, 1}, point_offset(cell, ahead.x, ahead.y));
    const Point drawn = cell_near(world, place_of(body->members), body->pose.at);
    if (manhattan_distance(drawn, cell) <= MAX_ASIDE) area = rect_including(area, drawn);
    return (Rect){area.x - NEARBY, area.y - NEARBY, area.width + 2 * NEARBY,
                  area.height + 2 * NEARBY};
}

static void activate(World *world, int index) {
    Body *body = body_of(world, index);
    world->bodies->awake.items[world->bodies->awake.count++] = index;
    // Whatever has woken it gets time to move it.
    if (body->sleep.asleep)
        body->sleep.awake_ticks = min_int(body->sleep.awake_ticks, OVERDUE_TICKS - SETTLING_TICKS);
    body->sleep.asleep = body->sleep.packed = false;
    body->sleep.island = (IslandRest){0};
    body->crowd = (BodyCrowd){0};
    body_charge(world->bodies, body, body_least_work(body));
    body->nearby.ground = (Rect){0};
    body->nearby.flow = (Vec){0};
    body->nearby.by_crowd = false;
    body->material = main_material(world, body);
    body->nearby.last_found_by = GROUND;
    body->nearby.count = body->nearby.pull_hops = 0;
    if (body->structure == STRUCTURE_ROPE) {
        body->nearby.reach = vec_max_abs((Vec){body->velocity.x, body->velocity.y}) * SUBSTEPS;
        body->nearby.area = area_of_rope(world, body);
        body->nearby.bottom = fixed_floor(body->pose.at.y);
        return;
    }
    // Twice its reach, so that of two bodies that may meet the faster finds out.
    body->nearby.reach = body_speed(body, body->velocity) * SUBSTEPS;
    body->nearby.margin = NEARBY + fixed_floor(2 * body->nearby.reach + HALF);
    // Others are found by their cells, which in a crowd may have been squeezed aside.
    const Vec place = vec_add(body->pose.at, body_arm(body, body->members));
    const Vec aside = vec_between(world, place, cell_centre(place_of(body->members)));
    body->nearby.margin += min_int(fixed_floor(vec_max_abs(aside)), MAX_ASIDE);
    body->nearby.area = body_bounds(body, body->nearby.margin);
    body->nearby.bottom = body->nearby.area.y + body->nearby.margin;
}

static void join(World *world, int a, int b) {
    if (body_of(world, a)->sleep.asleep) activate(world, a);
    if (body_of(world, b)->sleep.asleep) activate(world, b);
    forest_join(world->bodies, a, b);
}

// Cells that a heap has squeezed aside find many bodies that are nowhere near.
static bool may_touch(const World *world, const Body *a, const Body *b) {
    const Fixed apart = vec_max_abs(vec_between(world, a->pose.at, b->pose.at));
    return apart <= a->shape.radius + b->shape.radius + ONE + a->nearby.reach + b->nearby.reach;
}

static bool area_holds(const World *world, const Body *body, const Body *rope) {
    return rect_holds(body->nearby.area, cell_near(world, place_of(rope->members), body->pose.at));
}

// Of two bodies that find each other, only one lists the pair.
static bool lists_pair(const World *world, int index, int found) {
    const Body *body = body_of(world, index), *other = body_of(world, found);
    if (body->structure == STRUCTURE_ROPE)
        return !area_holds(world, other, body) ||
               (other->structure == STRUCTURE_ROPE && index < found);
    return other->structure == STRUCTURE_ROPE || body->nearby.margin > other->nearby.margin ||
           (body->nearby.margin == other->nearby.margin && index < found);
}

static bool ropes_may_touch(const World *world, const Body *a, int found) {
    const Body *b = body_of(world, found);
    const Vec apart = vec_between(world, a->pose.at, b->pose.at);
    const Vec closing = {(a->velocity.x - b->velocity.x) * SUBSTEPS,
                         (a->velocity.y - b->velocity.y) * SUBSTEPS};
    // From the box round the way that `a` will go, as `b` sees it.
    const Vec gap = {
        apart.x - clamp_int64(apart.x, min_int64(closing.x, 0), max_int64(closing.x, 0)),
        apart.y - clamp_int64(apart.y, min_int64(closing.y, 0), max_int64(closing.y, 0))};
    if (vec_dot(gap, gap) > fixed_mul(ROPE_RANGE, ROPE_RANGE)) return false;
    for (int i = 0; i < MAX_TIED; i++)
        if (a->nearby.tied[i] == found) return false;
    return true;
}

static void add_neighbour(World *world, int index, int found, bool close) {
    Body *body = body_of(world, index), *other = body_of(world, found);
    if (!other->sleep.asleep && other->nearby.last_found_by == index) return;
    const bool ropes = body->structure == STRUCTURE_ROPE && other->structure == STRUCTURE_ROPE;
    const bool ropes_touch = ropes && ropes_may_touch(world, body, found);
    body->nearby.count += close;
    if (ropes && close)
        body->nearby.flow = vec_add(body->nearby.flow, (Vec){other->velocity.x - body->velocity.x,
                                                             other->velocity.y - body->velocity.y});
    if (ropes && !ropes_touch && !(close && other->sleep.asleep)) return;
    join(world, index, found);
    other->nearby.last_found_by = index;
    if ((ropes ? ropes_touch : may_touch(world, body, other)) && lists_pair(world, index, found))
        (void)APPEND(world, world->bodies->neighbours, (BodyPair){index, found});
}

static void find_neighbours(World *world, int index) {
    Body *body = body_of(world, index);
    const Rect area = body->nearby.area;
    const Point cell = cell_near(world, place_of(body->members), body->pose.at);
    const bool strikes = body->nearby.reach > STRIKING_REACH && body->structure != STRUCTURE_ROPE;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x, end = area.x + area.width; x < end; x += 32) {
            uint32_t dense = dense_cells(world, (Point){x, y}, min_int(end - x, 32));
            for (; dense; dense &= dense - 1) {
                const Point at = {x + __builtin_ctz(dense), y};
                const int owner = owner_at(world, at);
                if (owner == index) continue;
                body_charge(world->bodies, body, WORK_CELL_SEEN);
                const bool close = body->structure != STRUCTURE_ROPE ||
                                   max_int(abs(at.x - cell.x), abs(at.y - cell.y)) <= NEARBY;
                if (!owner_is_static(world, owner)) {
                    add_neighbour(world, index, owner, close);
                    continue;
                }
                const CrowdState crowd = body_of(world, owner)->crowd.state;
                body->nearby.by_crowd |= crowd != CROWD_NONE;
                if (strikes && crowd == CROWD_RESTING) body_wake(body_of(world, owner));
                body->nearby.ground = rect_including(body->nearby.ground, at);
                body->nearby.count += close && owner != GROUND && body->structure == STRUCTURE_ROPE;
            }
        }
    }
}

static void join_if_awake(World *world, int a, int b) {
    if (b != GROUND && !(body_of(world, a)->sleep.asleep && body_of(world, b)->sleep.asleep))
        join(world, a, b);
}

// A packed cell is an anchor to a light pull. A strong one draws it out, and so does a jerk, with
// some of the rope behind it.
static void pull_packed(World *world, const Tie *tie) {
    const bool rope_packed = body_of(world, tie->rope)->sleep.packed;
    const int packed = rope_packed ? tie->rope : tie->other,
              index = rope_packed ? tie->other : tie->rope;
    const Body *body = body_of(world, index);
    if (index == GROUND || body->sleep.asleep) return;
    const Vec span = tie_span(world, tie), velocity = {body->velocity.x, body->velocity.y};
    const Fixed away = vec_dot(span, velocity) * (rope_packed ? 1 : -1);
    const int hops = body->nearby.pull_hops;
    const Fixed stretch = vec_length(span) - tie->length;
    const bool jerked =
        hops ? hops < MAX_PULL_HOPS : away > PULLING_SPEED && stretch + away * SUBSTEPS > 0;
    if ((stretch < DRAWING_STRETCH && !jerked) || heap_buries(world, body_of(world, packed)))
        return;
    join(world, index, packed);
    body_of(world, packed)->sleep.drawn_out = true;
    body_of(world, packed)->nearby.pull_hops = hops + 1;
}

static void note_tied(Body *rope, int other) {
    for (int i = 0; i < MAX_TIED; i++) {
        if (rope->nearby.tied[i]) continue;
        rope->nearby.tied[i] = (uint16_t)other;
        return;
    }
}

static void list_free_ties(World *world) {
    Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->ties.count; i++) {
        const Tie *tie = &bodies->ties.items[i];
        if (body_of(world, tie->rope)->crowd.state || !APPEND(world, bodies->free_ties, i))
            continue;
        note_tied(body_of(world, tie->rope), tie->other);
        if (tie->other != GROUND) note_tied(body_of(world, tie->other), tie->rope);
    }
}

static void join_tied(World *world) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->free_ties.count; i++) {
        const Tie *tie = &bodies->ties.items[bodies->free_ties.items[i]];
        if (body_of(world, tie->rope)->sleep.packed || body_of(world, tie->other)->sleep.packed)
            pull_packed(world, tie);
        else
            join_if_awake(world, tie->rope, tie->other);
    }
    for (int i = 0; i < bodies->pins.count; i++) {
        join_if_awake(world, bodies->pins.items[i].body, bodies->pins.items[i].base);
        join_if_awake(world, bodies->pins.items[i].body, bodies->pins.items[i].hinge);
    }
}

bool bodies_find_neighbours(World *world) {
    Bodies *bodies = world->bodies;
    bodies->awake.count = bodies->neighbours.count = bodies->free_ties.count = 0;
    if (!RESERVE(world, bodies->awake, bodies->all.count) || !forest_reset(world)) return true;
    bodies->work_left = WORK_BUDGET;
    EACH_BODY(world, index, body) {
        if (body->crowd.state) continue;
        memset(body->nearby.tied, 0, sizeof body->nearby.tied);
        if (body->structure && !body->sleep.asleep) activate(world, index);
    }
    if (bodies->awake.count) list_free_ties(world);
    for (int next = 0; next < bodies->awake.count; join_tied(world))
        while (next < bodies->awake.count) {
            if (bodies->work_left < 0) return false;
            find_neighbours(world, bodies->awake.items[next++]);
        }

    EACH_AWAKE(world, body) body->sleep.settling = true;
    EACH_AWAKE(world, body) {
        body->nearby.island = forest_root(bodies, (int)(body - bodies->all.items));
        body_of(world, body->nearby.island)->nearby.by_crowd |= body->nearby.by_crowd;
        if (body->sleep.home_ticks < SETTLING_TICKS)
            body_of(world, body->nearby.island)->sleep.settling = false;
    }
    EACH_AWAKE(world, body)
    body->sleep.settling = body_of(world, body->nearby.island)->sleep.settling;
    return true;
}
