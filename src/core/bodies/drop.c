#include "core/bodies/drop.h"

#include "core/bodies/forest.h"
#include "core/bodies/grid.h"
#include "core/bodies/group.h"
#include "core/bodies/hull.h"
#include "core/motion/dither.h"
#include "core/strips.h"

enum { SINKING_SPEED = SPEED_UNIT / 2, DEEPEST_CUP = MAX_BALL_SIDE };

static uint16_t *owner_row(const World *world, int y) {
    return owner_slot(world, (Point){0, y});
}

// What lies between the floor and the lid of a closed body goes with it: loose cells count as its
// own for now, and are listed in Bodies.piece.
static void enclose(World *world, int index) {
    Bodies *bodies = world->bodies;
    Hull hull;
    hull_trace(world, body_of(world, index), HULL_MARGIN, &hull);
    for (int column = 0; column < hull.area.width; column++) {
        for (int y = hull.columns[column].first; y < hull.columns[column].last; y++) {
            const Point at = {hull.area.x + column, y};
            uint16_t *owner = owner_slot(world, at);
            if (*owner == index) continue;
            if (body_of(world, *owner)->crowd.state)
                forest_join(bodies, index, *owner);
            else if (phase_at(world, at) == TRAIT_SOLID)
                bodies->groups.items[index].anchored = true;
            else if (APPEND(world, bodies->piece, at))
                *owner = (uint16_t)index;
        }
    }
}

// Gives each group the speed that it would have if nothing were in its way. Returns a box round the
// crowd.
static Rect accelerate(World *world) {
    Bodies *bodies = world->bodies;
    bodies->piece.count = 0;
    EACH_BODY(world, index, body) {
        if (body->crowd.state && body->shape.chamber_count) enclose(world, index);
    }
    groups_flatten(bodies);
    Point low = {world->width, world->height}, high = {0, 0};
    EACH_BODY(world, index, body) {
        if (!body->crowd.state) continue;
        GroupMember *member = &bodies->groups.items[index], *group = group_of(bodies, index);
        const int speed = clamp_int((int)(-body->velocity.y / SPEED_STEP) + 1, 1, SPEED_MAX);
        member->in_crowd = true;
        member->weight = body_is_hollow(body) ? 0 : body->members->weight;
        group->anchored |= member->anchored || body_is_fixed(body);
        group->speed = (uint8_t)(group->anchored ? 0 : max_int(group->speed, speed));
        EACH_MEMBER(body, cell) {
            low = (Point){min_int(low.x, cell->x), min_int(low.y, cell->y)};
            high = (Point){max_int(high.x, cell->x), max_int(high.y, cell->y)};
        }
    }
    return (Rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

// True if it slowed the upper group.
static bool apply_limit(GroupMember *members, DropLimit limit) {
    const int speed = members[limit.lower].speed + limit.lead;
    if (speed >= members[limit.upper].speed) return false;
    members[limit.upper].speed = (uint8_t)speed;
    return true;
}

// The cells along one edge all give the same limit.
static bool repeats_last(const Bodies *bodies, DropLimit limit) {
    if (!bodies->limits.count) return false;
    const DropLimit last = bodies->limits.items[bodies->limits.count - 1];
    return last.upper == limit.upper && last.lower == limit.lower && last.lead <= limit.lead;
}

static void add_limit(World *world, DropLimit limit) {
    Bodies *bodies = world->bodies;
    apply_limit(bodies->groups.items, limit);
    if (limit.lead < bodies->groups.items[limit.upper].speed && !repeats_last(bodies, limit))
        (void)APPEND(world, bodies->limits, limit);
}

// Whether a loose cell lies, through others, on a body of this group. It could not hold that group
// up, or the two would hang in mid-air.
static bool lies_on_group(const World *world, Point at, int leader) {
    const int lowest = max_int(at.y - DEEPEST_CUP, 0);
    while (at.y > lowest && phase_at(world, at) >= TRAIT_LIQUID &&
           phase_at(world, at) != TRAIT_SOLID)
        at.y--;
    const GroupMember *base = &world->bodies->groups.items[owner_at(world, at)];
    return base->in_crowd && base->leader == leader;
}

// Slows a body for what is under one of its cells.
static void look_down(World *world, Point at, const GroupMember *member) {
    GroupMember *members = world->bodies->groups.items, *group = &members[member->leader];
    for (int lead = 0; !lead || lead < group->speed; lead += SPEED_UNIT) {
        at.y--;
        const GroupMember *below = &members[at.y < 0 ? GROUND : owner_row(world, at.y)[at.x]];
        if (below->in_crowd) {
            if (below->leader == member->leader) return;
            add_limit(world, (DropLimit){member->leader, below->leader, lead});
            return;
        }
        const int phase = phase_at(world, at);
        if (phase < TRAIT_LIQUID || lies_on_group(world, at, member->leader)) continue;
        const bool sinks = phase == TRAIT_LIQUID && member->weight * DENSITY_PER_WEIGHT >
                                                        material_at(world, at.x, at.y)->density;
        group->speed = (uint8_t)min_int(group->speed, lead + (sinks ? SINKING_SPEED : 0));
    }
}

// Looks under so many cells of a row, at most a run.
static void look_under(World *world, Point from, int count) {
    const GroupMember *members = world->bodies->groups.items;
    const uint16_t *owners = owner_slot(world, from);
    uint32_t undersides = owned_cells(owners) & UINT32_MAX >> (RUN - count);
    if (undersides && from.y) undersides &= owners_differ(owners, owners - world->width);
    for (; undersides; undersides &= undersides - 1) {
        const GroupMember *member = &members[owners[__builtin_ctz(undersides)]];
        if (member->in_crowd && members[member->leader].speed)
            look_down(world, point_offset(from, __builtin_ctz(undersides), 0), member);
    }
}

// From the floor up, so that most limits are final when they are first applied.
static void hinder(World *world, Rect area) {
    Bodies *bodies = world->bodies;
    GroupMember *members = bodies->groups.items;
    bodies->limits.count = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x, end = area.x + area.width; x < end; x += RUN)
            look_under(world, (Point){x, y}, min_int(end - x, RUN));
    for (bool slowed = true; slowed;) {
        slowed = false;
        for (int i = 0; i < bodies->limits.count; i++)
            slowed |= apply_limit(members, bodies->limits.items[i]);
    }
}

// Of the eight cells from one, those whose byte of `chosen` has its top bit set each change places
// with the loose one that they fall to.
static void swap_down(World *world, Point from, uint64_t chosen, int drop) {
    uint16_t *owners = owner_slot(world, from);
    for (uint64_t left = chosen; left; left &= left - 1) {
        const int i = __builtin_ctzll(left) / 8;
        if (from.y >= drop)
            owners[i - drop * world->width] = owners[i];
        else
            world_swap(world, from.x + i, from.y, from.x + i, from.y - drop);
        owners[i] = GROUND;
    }
    if (from.y < drop) return;
    const uint64_t mask = (chosen >> 7) * UINT8_MAX;
    const ptrdiff_t stride = world->plane_stride, down = drop * world->row_stride;
    uint8_t *upper = plane_row(world, PLANE_KIND, from.y) + from.x;
    for (int planes = world->planes_in_use; planes; planes--, upper += stride) {
        const uint64_t change = (word_at(upper) ^ word_at(upper - down)) & mask;
        set_word(upper, word_at(upper) ^ change);
        set_word(upper - down, word_at(upper - down) ^ change);
    }
    marks_add(&world->marks, from.x, from.y, MARK_CHANGED);
    marks_add(&world->marks, from.x, from.y - drop, MARK_CHANGED);
}

// A byte for each of so many cells, with how far it falls.
static inline uint64_t drops_of(const World *world, Point from, int count) {
    const uint16_t *owners = &world->bodies->owners[from.y * world->width + from.x];
    uint64_t drops = 0;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        drops |= (uint64_t)world->bodies->groups.items[owners[i]].drop << 8 * i;
    return drops;
}

static void move_cells(World *world, Strip strip, void *box) {
    const Rect area = *(const Rect *)box;
    const int left = max_int(area.x / 8 * 8, strip.span.from),
              right = min_int(area.x + area.width, strip.span.to);
    for (int y = area.y; y < area.y + area.height; y++)
        for (Point from = {left, y}; from.x < right; from.x += 8) {
            uint64_t drops = from.x + 8 <= right ? drops_of(world, from, 8)
                                                 : drops_of(world, from, right - from.x);
            while (drops) {
                const uint8_t drop = (uint8_t)(drops >> __builtin_ctzll(drops) / 8 * 8);
                const uint64_t chosen = zero_bytes(drops ^ EACH_BYTE(drop));
                swap_down(world, from, chosen, drop);
                drops ^= (chosen >> 7) * drop;
            }
        }
}

static void move_body(Body *body, int drop) {
    body->pose.at.y -= to_fixed(drop);
    body->drawn.at.y -= to_fixed(drop);
    EACH_MEMBER(body, member) {
        member->y = (int16_t)(member->y - drop);
        body->damage.lost_cells |= member->y < 0;
    }
}

bool drop_crowd(World *world) {
    Bodies *bodies = world->bodies;
    Rect area = accelerate(world);
    hinder(world, area);
    const int dither = dither_y(world);
    bool moves = false, lost = false;
    EACH_BODY(world, index, body) {
        GroupMember *member = &bodies->groups.items[index];
        // Rounded as a grain's speed is, so bodies of one speed stay together.
        member->drop =
            (uint8_t)((group_of(bodies, index)->speed + dither) / SPEED_UNIT * member->in_crowd);
        if (!member->drop) continue;
        move_body(body, member->drop);
        moves = true;
        lost |= body->damage.lost_cells;
    }
    Point *enclosed = bodies->piece.items;
    for (int i = 0; i < bodies->piece.count; i++)
        enclosed[i].y -= bodies->groups.items[owner_at(world, enclosed[i])].drop;
    if (moves) strips_at_once(world, move_cells, &area);
    for (int i = 0; i < bodies->piece.count; i++)
        if (enclosed[i].y >= 0) *owner_slot(world, enclosed[i]) = GROUND;
    return lost;
}
