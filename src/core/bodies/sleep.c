// Which bodies move. Neighbours wake and sleep together, as an island.
// A mark only prompts a sleeper to look around: what wakes it is a change in what it sees.
#include "core/bodies/grid.h"

enum {
    NEARBY = 2, // cells; a body's own may lie one off its pose
    QUIET_SPEED = CELL_A_TICK / 256,
    QUIET_TICKS = 12,
    HOME_RANGE = ONE * 5 / 4,
    SETTLED_TICKS = 2 * SETTLING_TICKS,
};

void body_wake(Body *body) {
    body->asleep = false;
    body->quiet = 0;
    // The ripples of its own settling must not start a floating body bobbing again.
    body->calm = body->wet ? min_int(body->calm, SETTLING_TICKS) : 0;
}

static uint32_t digest(const World *world, Rect area) {
    uint64_t hash = world->edges;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const Point at = {x, y};
            const int phase = phase_at(world, at);
            if (phase < TRAIT_LIQUID) continue;
            uint64_t seen = (uint64_t)((y - area.y) * area.width + x - area.x) << 32 | phase;
            if (in_world(world, at)) {
                const Material *matter = matter_at(world, at);
                seen |= (uint32_t)matter->density << 8 | matter->structure;
            }
            hash = hash_add(hash, seen);
        }
    }
    return (uint32_t)hash;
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
            if (marks->runs[y * marks->stride + run] & recent) return true;
    }
    return false;
}

static bool is_whole(const World *world, const Body *body) {
    for (int i = 0; i < body->count; i++)
        if (!member_is_whole(world, body, &body->members[i])) return false;
    return true;
}

void bodies_check(World *world) {
    for (int index = 1; index < world->bodies->all.count; index++) {
        Body *body = body_of(world, index);
        if (!body->structure) continue;
        if (body->asleep) {
            if (!body_feels_wind(world, body) &&
                (!is_marked(world, body->watched) || digest(world, body->watched) == body->seen))
                continue;
            body_wake(body);
        }
        if (!is_whole(world, body)) body_break(world, index);
    }
}

static int island_of(const World *world, int index) {
    while (body_of(world, index)->island != index) {
        Body *body = body_of(world, index);
        index = body->island = body_of(world, body->island)->island;
    }
    return index;
}

static void enlist(World *world, int index) {
    Body *body = body_of(world, index);
    world->bodies->awake.items[world->bodies->awake.count++] = index;
    body->asleep = body->near_ground = body->restless = false;
    body->material = matter_at(world, place_of(body->members));
    body->island = index;
    body->finder = GROUND;
    body->shock = 0;
    // Twice its own reach in a tick, so that of two bodies that may meet the faster finds out.
    body->margin =
        NEARBY + (int)((2 * body_speed(body, body->velocity) + CELL_A_TICK / 2) / CELL_A_TICK);
}

static void join(World *world, int a, int b) {
    if (body_of(world, a)->asleep) enlist(world, a);
    if (body_of(world, b)->asleep) enlist(world, b);
    const int first = island_of(world, a), second = island_of(world, b);
    body_of(world, max_int(first, second))->island = min_int(first, second);
}

static void meet(World *world, int index, int found) {
    Body *body = body_of(world, index), *other = body_of(world, found);
    if (!other->asleep && other->finder == index) return;
    join(world, index, found);
    other->finder = index;
    if (body->margin > other->margin || (body->margin == other->margin && index < found))
        (void)APPEND(world, world->bodies->neighbours, (Pair){index, found});
}

static void look_around(World *world, int index) {
    Body *body = body_of(world, index);
    const Rect area = body_bounds(body, body->margin);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            if (phase_at(world, (Point){x, y}) < TRAIT_POWDER) continue;
            const int owner = owner_at(world, (Point){x, y});
            if (owner == GROUND)
                body->near_ground = true;
            else if (owner != index)
                meet(world, index, owner);
        }
    }
}

static void join_tied(World *world) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->ties.count; i++) {
        const Tie *tie = &bodies->ties.items[i];
        if (tie->other != GROUND &&
            !(body_of(world, tie->rope)->asleep && body_of(world, tie->other)->asleep))
            join(world, tie->rope, tie->other);
    }
}

void bodies_survey(World *world) {
    Bodies *bodies = world->bodies;
    bodies->awake.count = bodies->neighbours.count = 0;
    if (!RESERVE(world, bodies->awake, bodies->all.count)) return;
    for (int index = 1; index < bodies->all.count; index++)
        if (body_of(world, index)->structure && !body_of(world, index)->asleep)
            enlist(world, index);
    for (int next = 0; next < bodies->awake.count; join_tied(world))
        while (next < bodies->awake.count) look_around(world, bodies->awake.items[next++]);

    EACH_AWAKE(world, body) body->settling = true;
    EACH_AWAKE(world, body) {
        body->island = island_of(world, body->island);
        if (body->calm < SETTLING_TICKS) body_of(world, body->island)->settling = false;
    }
    EACH_AWAKE(world, body) body->settling = body_of(world, body->island)->settling;
}

static void count_rest(const World *world, Body *body) {
    const bool slow = body_speed(body, body->velocity) < QUIET_SPEED;
    body->quiet = slow ? min_int(body->quiet + 1, QUIET_TICKS) : 0;
    body->calm = min_int(body->calm + 1, SETTLED_TICKS);
    if (body_distance(world, body, body->home) <= HOME_RANGE) return;
    body->home = body->pose;
    body->calm = 0;
}

static void fall_asleep(const World *world, Body *body) {
    body->asleep = true;
    body->velocity = (Motion){0};
    body->watched = body_bounds(body, NEARBY);
    for (int i = 0; i < body->count; i++)
        body->watched = rect_including(
            body->watched, cell_near(world, place_of(&body->members[i]), body->pose.at));
    body->watched.height += body->load_height;
    body->watched.width = min_int(body->watched.width, MAX_WATCHED);
    body->watched.height = min_int(body->watched.height, MAX_WATCHED);
    body->seen = digest(world, body->watched);
}

void bodies_lull(World *world) {
    EACH_AWAKE(world, body) {
        count_rest(world, body);
        const bool rests = body->quiet == QUIET_TICKS || body->calm == SETTLED_TICKS;
        if (!rests || body->damaged || body->stuck) body_of(world, body->island)->restless = true;
    }
    EACH_AWAKE(world, body) {
        if (!body_of(world, body->island)->restless) fall_asleep(world, body);
    }
}
