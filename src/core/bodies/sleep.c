// When bodies come to rest, and what wakes them.
// A mark only prompts a sleeper to look around: what wakes it is a change in what it sees.
#include "core/bodies/grid.h"

enum {
    QUIET_SPEED = CELL_A_TICK / 256,
    CREEP_SPEED = CELL_A_TICK / 48,
    QUIET_TICKS = 12,
    BOBBING_RANGE = 8 * ONE,
    RIPPLE = 6 * 1000 / DENSITY_A_WEIGHT, // six cells of water
    HOME_RANGE = ONE * 5 / 4,
    CREEP_TICKS = 48,
    WEARY_TICKS = 1200,
    WEARY_RANGE = 8 * ONE, // reached after as long again
};

// Wakes a body but leaves it as settled as it was, or sand that it shifted would start it afresh.
static void stir(Body *body) {
    body->asleep = false;
    body->quiet = body->waking = 0;
}

void body_wake(Body *body) {
    stir(body);
    body->calm = 0;
}

static Sight look_at(const World *world, Rect area) {
    uint64_t hash = world->edges;
    int liquid = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const Point at = {x, y};
            const int phase = phase_at(world, at);
            if (phase == TRAIT_LIQUID) liquid += weight_at(world, at);
            if (phase <= TRAIT_LIQUID) continue;
            uint64_t seen = (uint64_t)((y - area.y) * area.width + x - area.x) << 32 | phase;
            if (in_world(world, at)) {
                const Material *matter = matter_at(world, at);
                seen |= (uint32_t)matter->density << 8 | matter->structure;
            }
            hash = hash_add(hash, seen);
        }
    }
    return (Sight){(uint32_t)hash, liquid};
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
    EACH_MEMBER(body, member) {
        if (!member_is_whole(world, body, member)) return false;
    }
    return true;
}

// The ripples of its own settling must not set a floating body bobbing again.
static void check_sleeper(const World *world, Body *body) {
    if (body_feels_wind(world, body)) stir(body);
    if (!is_marked(world, body->watched)) return;
    const Sight sight = look_at(world, body->watched);
    const int ripple = body->calm < SETTLED_TICKS ? 0 : min_int(body->seen.liquid / 4, RIPPLE);
    if (sight.solids != body->seen.solids || abs(sight.liquid - body->seen.liquid) > ripple)
        stir(body);
}

void bodies_check(World *world) {
    for (int index = 1; index < world->bodies->all.count; index++) {
        Body *body = body_of(world, index);
        if (body->asleep) check_sleeper(world, body);
        if (body->structure && !body->asleep && !is_whole(world, body)) body_break(world, index);
    }
}

// How far it may stray and still be calm. The solver can keep a tangle swaying by itself, so the
// range grows for a body that has long had neither rest nor a push.
static Fixed home_range(const Body *body) {
    const Fixed bobbing = body->afloat ? (Fixed)BOBBING_RANGE * body->calm / SETTLED_TICKS : 0;
    const Fixed weariness =
        (Fixed)WEARY_RANGE * max_int(body->waking - WEARY_TICKS, 0) / WEARY_TICKS;
    return HOME_RANGE + bobbing + weariness;
}

// A body rests once it has stopped or, if it only trembles, once it has long gone nowhere.
static bool comes_to_rest(const World *world, Body *body) {
    body->waking = min_int(body->waking + 1, 2 * WEARY_TICKS);
    body->calm = min_int(body->calm + 1, SETTLED_TICKS);
    if (body_distance(world, body, body->home) > home_range(body)) body->calm = 0;
    // Home follows a body that only creeps, as those in a deep pile do.
    if (!body->calm || (!body->afloat && world->tick % CREEP_TICKS == 0)) body->home = body->pose;
    const bool settled = body->calm == SETTLED_TICKS;
    const bool slow = body_speed(body, body->velocity) < (settled ? CREEP_SPEED : QUIET_SPEED);
    body->quiet = slow ? min_int(body->quiet + 1, QUIET_TICKS) : 0;
    return body->quiet == QUIET_TICKS || (settled && body->waking >= SETTLING_TICKS);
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
    body->seen = look_at(world, body->watched);
}

void bodies_lull(World *world) {
    EACH_AWAKE(world, body) body_of(world, body->island)->afloat |= body->afloat;
    EACH_AWAKE(world, body) {
        body->afloat = body_of(world, body->island)->afloat;
        if (!comes_to_rest(world, body) || body->damaged || body->stuck)
            body_of(world, body->island)->restless = true;
    }
    EACH_AWAKE(world, body) {
        if (!body_of(world, body->island)->restless) fall_asleep(world, body);
    }
}
