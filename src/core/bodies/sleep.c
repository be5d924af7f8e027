#include "core/bodies/sleep.h"

#include "core/bodies/flow.h"
#include "core/bodies/fracture.h"
#include "core/bodies/grid.h"
#include "core/bodies/heap.h"
#include "core/stream.h"

enum {
    STILL_SPEED = CELL_PER_TICK / 256,
    CREEP_SPEED = CELL_PER_TICK / 48,
    STILL_TICKS = 12,
    FELT_PRESSURE_PARTS = 32, // a change of one part in so many of its weight wakes a body
    BOBBING_RANGE = 8 * ONE,
    RIPPLE = 6 * 1000 / DENSITY_PER_WEIGHT, // six cells of water
    HOME_RANGE = ONE * 5 / 4,
    CREEP_TICKS = 48,
    CROWD_FLOW_TICKS = 8,   // between the times that one of the crowd looks for a current or a wind
    CROWD_DIGEST_TICKS = 4, // or for a change in the cells round it
    SPARSE = 16,            // cells watched, for each of its own
    SWAYING_TICKS = OVERDUE_TICKS / 2,
    SWAYING_RANGE = 8 * ONE, // reached after as long again
};

typedef struct {
    uint64_t hash;
    int liquid;
} AreaSum;

// Masks stand for branches on the phase, which could not be predicted in rubble.
static inline void add_cell(const World *world, Point at, uint64_t place, AreaSum *sum) {
    const uint8_t *cell = plane_row(world, PLANE_KIND, at.y) + at.x;
    const Material *matter = &world->materials.of[*cell];
    if (world->bodies->fits[*cell] & FITS_PASSING) matter = matter_at(world, at);
    const int phase = cell_phase(world, cell);
    const uint64_t seen = place | (uint32_t)matter->density << 8 | phase | matter->structure;
    sum->liquid += weight_of(matter, cell_amount(world, cell)) & -(phase == TRAIT_LIQUID);
    sum->hash ^= (sum->hash ^ hash_add(sum->hash, seen)) & -(uint64_t)(phase > TRAIT_LIQUID);
}

static AreaSum add_area(const World *world, Rect area, AreaSum sum) {
    uint64_t place = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++, place += (uint64_t)1 << 32) {
            if (is_inside(world, x, y))
                add_cell(world, (Point){x, y}, place, &sum);
            else if (in_world(world, (Point){x, y}))
                add_cell(world, (Point){wrap_x(world, x), y}, place, &sum);
            else if (phase_beyond(world, (Point){x, y}) == TRAIT_SOLID)
                sum.hash = hash_add(sum.hash, place | TRAIT_SOLID);
        }
    }
    return sum;
}

// The boxes of long, slanting bodies in a crowd overlap many times over, so such a body heeds only
// the cells next to its own.
static AreaDigest digest_around(const World *world, const Body *body) {
    const Rect box = body->sleep.watched;
    AreaSum sum = {.hash = world->edges};
    if (body->crowd.state && box.width * box.height > SPARSE * body->count) {
        EACH_MEMBER(body, member)
        sum = add_area(world, (Rect){member->x - 1, member->y - 1, 3, 3}, sum);
    } else {
        sum = add_area(world, box, sum);
    }
    return (AreaDigest){(uint32_t)sum.hash, sum.liquid};
}

static bool is_marked(const World *world, Rect area) {
    const Marks *marks = &world->marks;
    const uint8_t recent = WAKE_MOTION | WAKE_MOTION << MARK_AGED;
    const bool wraps =
        world->edges == EDGES_WRAP && (area.x < 0 || area.x + area.width > world->width);
    const int first = max_int(area.x, 0) / RUN;
    const int last = (min_int(area.x + area.width, world->width) - 1) / RUN;
    for (int y = max_int(area.y, 0); y < min_int(area.y + area.height, world->height); y++) {
        if (!(marks->rows[y] & recent)) continue;
        if (wraps) return true;
        for (int run = first; run <= last; run++)
            if (*marks_at(marks, run * RUN, y) & recent) return true;
    }
    return false;
}

static bool is_whole(const World *world, const Body *body) {
    EACH_MEMBER(body, member) {
        if (!member_is_whole(world, body, member)) return false;
    }
    return true;
}

static bool pressure_changed(const Body *body) {
    const Motion now = body->pushes.pressure, then = body->sleep.pressure;
    if (now.x == then.x && now.y == then.y && now.spin == then.spin) return false;
    const Fixed change = llabs(now.x - then.x) + llabs(now.y - then.y) +
                         fixed_div(llabs(now.spin - then.spin), body->shape.radius);
    return change * FELT_PRESSURE_PARTS > body->shape.mass;
}

// One of the crowd looks round it only once in so many ticks.
static bool is_due(const World *world, const Body *body, unsigned ticks) {
    const int phase = body->members->x + body->members->y;
    return !body->crowd.state || (world->tick + (uint64_t)phase) % ticks == 0;
}

// The ripples of its own settling must not set a floating body bobbing again.
static void check_sleeper(const World *world, Body *body) {
    if ((is_due(world, body, CROWD_FLOW_TICKS) && flow_stirs(world, body)) ||
        pressure_changed(body))
        body_wake_keeping_progress(body);
    const int beyond = body->crowd.state ? 1 : 0; // its digest may reach past the box
    const bool marked = is_marked(world, rect_grown(body->sleep.watched, beyond));
    body->sleep.marked |= marked;
    if (!body->sleep.marked ||
        !(is_due(world, body, CROWD_DIGEST_TICKS) || (marked && !is_whole(world, body))))
        return;
    body->sleep.marked = false;
    const AreaDigest digest = digest_around(world, body);
    const int liquid = body->sleep.digest.liquid;
    const int ripple = body->sleep.home_ticks < SETTLED_TICKS ? 0 : min_int(liquid / 4, RIPPLE);
    const bool same_liquid =
        abs(digest.liquid - liquid) <= ripple || body->structure == STRUCTURE_HINGE;
    if (digest.solids == body->sleep.digest.solids && same_liquid) return;
    // That alone earns one of the crowd no turn, or a whole pile would thaw.
    if (body->crowd.state == CROWD_RESTING)
        body->crowd.state = CROWD_FALLING;
    else
        body_wake_keeping_progress(body);
}

void bodies_check_changes(World *world) {
    EACH_BODY(world, index, body) {
        if (body->sleep.packed && !(is_whole(world, body) && heap_holds(world, body)))
            heap_release(world, body);
        if (!body_is_active(body) && body->structure && !body->sleep.packed)
            check_sleeper(world, body);
        if (body_is_active(body) && !is_whole(world, body)) body_rebuild(world, index);
    }
    bodies_transfer_joints(world);
}

// How far it may stray and still count as near home. The solver can keep a tangle swaying by
// itself, so the range grows for a body that has long had neither rest nor a push.
static Fixed home_range(const Body *body) {
    const Fixed bobbing =
        body->forces.afloat ? (Fixed)BOBBING_RANGE * body->sleep.home_ticks / SETTLED_TICKS : 0;
    const Fixed swaying =
        (Fixed)SWAYING_RANGE * max_int(body->sleep.awake_ticks - SWAYING_TICKS, 0) / SWAYING_TICKS;
    return HOME_RANGE + bobbing + swaying;
}

// One that only bobs is pulled down when it is above its home.
static bool is_surfacing(const Body *body) {
    return body->forces.afloat && body->forces.acceleration.y > GRAVITY / 8 &&
           body->pose.at.y - body->sleep.home.at.y > HOME_RANGE;
}

// In a heap of rope a pose may sink away from its cell and be put back, over and over (heap.c).
// That is no move.
static Pose true_pose(const World *world, const Body *body) {
    if (body->structure != STRUCTURE_ROPE || !body->nearby.ground.width) return body->pose;
    const Vec cell = cell_centre(place_of(body->members));
    return vec_max_abs(vec_between(world, body->pose.at, cell)) > ONE ? (Pose){cell, 0}
                                                                      : body->pose;
}

// A body rests once it has stopped or, if it only trembles, once it has long gone nowhere.
static bool comes_to_rest(const World *world, Body *body) {
    body->sleep.awake_ticks = min_int(body->sleep.awake_ticks + 1, OVERDUE_TICKS);
    body->sleep.home_ticks = min_int(body->sleep.home_ticks + 1, SETTLED_TICKS);
    const Pose pose = true_pose(world, body);
    if (body_distance(world, body, body->sleep.home, pose) > home_range(body) ||
        is_surfacing(body)) {
        body->sleep.home_ticks = 0;
        body->sleep.drawn_out = false;
    }
    // Home follows a body that only creeps, as those in a deep pile do.
    if (!body->sleep.home_ticks || (!body->forces.afloat && world->tick % CREEP_TICKS == 0))
        body->sleep.home = pose;
    const bool settled = body->sleep.home_ticks == SETTLED_TICKS;
    const bool slow = body_speed(body, body->velocity) < (settled ? CREEP_SPEED : STILL_SPEED);
    body->sleep.still_ticks = slow ? min_int(body->sleep.still_ticks + 1, STILL_TICKS) : 0;
    return body->sleep.still_ticks == STILL_TICKS ||
           (settled && body->sleep.awake_ticks >= SETTLING_TICKS);
}

void body_fall_asleep(const World *world, Body *body) {
    body->sleep.asleep = true;
    body->sleep.marked = false;
    body->velocity = (Motion){0};
    body->sleep.pressure = body->pushes.pressure;
    body->sleep.watched = body_bounds(body, body->crowd.state ? 1 : NEARBY);
    for (int i = 0; i < body->count; i++)
        body->sleep.watched = rect_including(
            body->sleep.watched, cell_near(world, place_of(&body->members[i]), body->pose.at));
    body->sleep.watched.height += body->forces.load_height;
    body->sleep.watched.width = min_int(body->sleep.watched.width, MAX_WATCHED);
    body->sleep.watched.height = min_int(body->sleep.watched.height, MAX_WATCHED);
    body->sleep.digest = digest_around(world, body);
}

static void tally(const World *world, Body *body, IslandRest *island) {
    const bool rests = comes_to_rest(world, body) && !body->damage.stuck;
    island->moves |= !rests || body->damage.lost_cells;
    island->strays |= body->sleep.home_ticks < SETTLED_TICKS || body->damage.lost_cells;
    island->overdue |= body->sleep.awake_ticks == OVERDUE_TICKS;
}

void bodies_update_sleep(World *world) {
    EACH_AWAKE(world, body)
    body_of(world, body->nearby.island)->forces.afloat |= body->forces.afloat;
    EACH_AWAKE(world, body) {
        Body *first = body_of(world, body->nearby.island);
        body->forces.afloat = first->forces.afloat;
        tally(world, body, &first->sleep.island);
    }
    EACH_AWAKE(world, body) {
        const Body *first = body_of(world, body->nearby.island);
        const IslandRest island = first->sleep.island;
        // One strained knot must not keep it awake for ever.
        if (island.moves && (!island.overdue || island.strays)) continue;
        // It may hang from a part of the crowd that lies on it, and only the crowd can tell.
        if (first->nearby.by_crowd)
            body_enter_crowd(body, CROWD_SETTLED);
        else
            body_fall_asleep(world, body);
    }
}
