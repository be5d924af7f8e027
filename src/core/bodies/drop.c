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

// Lists the columns in which a row has the underside of a body. It takes no
// branch, as none could be predicted in rubble.
static int list_undersides(const World *world, Rect area, int y, uint16_t *columns) {
    const uint16_t *owners = owner_row(world, y), *under = owner_row(world, max_int(y - 1, 0));
    int count = 0;
    for (int x = area.x; x < area.x + area.width; x++) {
        columns[count] = (uint16_t)x;
        count += (owners[x] != GROUND) & (!y | (under[x] != owners[x]));
    }
    return count;
}

// From the floor up, so that most limits are final when they are first applied.
static void hinder(World *world, Rect area) {
    Bodies *bodies = world->bodies;
    GroupMember *members = bodies->groups.items;
    bodies->limits.count = 0;
    uint16_t columns[WORLD_MAX_SIDE] = {0};
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint16_t *owners = owner_row(world, y);
        for (int i = 0, count = list_undersides(world, area, y, columns); i < count; i++) {
            const GroupMember *member = &members[owners[columns[i]]];
            if (member->in_crowd && members[member->leader].speed)
                look_down(world, (Point){columns[i], y}, member);
        }
    }
    for (bool slowed = true; slowed;) {
        slowed = false;
        for (int i = 0; i < bodies->limits.count; i++)
            slowed |= apply_limit(members, bodies->limits.items[i]);
    }
}

// Each cell changes places with the loose one that it falls to, so it keeps within its strip.
static void move_cells(World *world, Strip strip, void *context) {
    const Rect area = *(const Rect *)context;
    const GroupMember *members = world->bodies->groups.items;
    const int left = max_int(area.x, strip.span.from),
              right = min_int(area.x + area.width, strip.span.to);
    uint16_t columns[WORLD_MAX_SIDE] = {0};
    for (int y = area.y; y < area.y + area.height; y++) {
        uint16_t *owners = owner_row(world, y);
        int count = 0;
        for (int x = left; x < right; x++) {
            columns[count] = (uint16_t)x;
            count += members[owners[x]].drop != 0;
        }
        for (int i = 0; i < count; i++) {
            const int x = columns[i], below = y - members[owners[x]].drop;
            world_swap(world, x, y, x, below);
            if (below >= 0) owners[(below - y) * world->width + x] = owners[x];
            owners[x] = GROUND;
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
