#include "core/bodies/tie.h"

#include "core/bodies/grid.h"

enum {
    SNAPPING_WEAR = 12,
    SHORTENING = ONE / 64,
    ALONGSIDE = 6,
    DIAGONAL = ONE * 3 / 2,
    TAUT = ONE / 32,
};

static uint16_t *number_slot(const World *world, Point at) {
    return owner_slot(world, at) + (ptrdiff_t)2 * world->width * world->height;
}

// Takes a cell that the body owns. The numbers of all its members are noted in their cells when one
// is found to be out of date, so that a thousand ties to one body cost no more than one.
static int member_at(const World *world, const Body *body, Point cell) {
    cell.x = wrap_x(world, cell.x);
    const uint16_t *number = number_slot(world, cell);
    if (*number < body->count && point_equal(place_of(&body->members[*number]), cell))
        return *number;
    EACH_MEMBER(body, member) {
        if (is_inside(world, member->x, member->y))
            *number_slot(world, place_of(member)) = (uint16_t)(member - body->members);
    }
    ASSERT(*number < body->count);
    return *number;
}

static bool is_rope(const World *world, Point cell) {
    return body_of(world, owner_at(world, cell))->structure == STRUCTURE_ROPE;
}

// Not a structure that is not yet a body.
static bool holds_rope(const World *world, Point cell) {
    if (phase_at(world, cell) != TRAIT_SOLID) return false;
    return !in_world(world, cell) || owner_at(world, cell) != GROUND ||
           !matter_at(world, cell)->structure || is_fixed(world, cell);
}

Vec tie_arm(const World *world, const Tie *tie) {
    const Body *other = body_of(world, tie->other);
    if (other->structure != STRUCTURE_BLOCK) return (Vec){0};
    return body_arm(other, &other->members[tie->member]);
}

Vec tie_span(const World *world, const Tie *tie) {
    const Vec held =
        tie->other == GROUND ? cell_centre(tie->anchor) : body_of(world, tie->other)->pose.at;
    const Vec rope = body_of(world, tie->rope)->pose.at;
    const Vec span = vec_between(world, rope, vec_add(held, tie_arm(world, tie)));
    return vec_clamp_abs(span, MAX_TIE_LENGTH);
}

static void tie_cells(World *world, Point rope, Point held) {
    Tie tie = {.rope = owner_at(world, rope), .other = owner_at(world, held)};
    Body *other = body_of(world, tie.other);
    if (tie.other == GROUND)
        tie.anchor = (Point){wrap_x(world, held.x), held.y};
    else
        tie.member = member_at(world, other, held);
    const bool round = other->structure == STRUCTURE_BALL || other->structure == STRUCTURE_HINGE;
    const Vec span = round ? tie_span(world, &tie) : vec_sub(cell_centre(held), cell_centre(rope));
    tie.length = max_int64(vec_length(span), ONE);
    if (matter_at(world, rope)->stiffness &&
        (!is_rope(world, held) || matter_at(world, held)->stiffness))
        tie.rest = span;
    // A rope should be free to lie on the floor.
    if (held.y < 0 && !tie_is_spring(&tie)) return;
    if (tie.rope != tie.other) (void)APPEND(world, world->bodies->ties, tie);
}

static bool is_old_rope(const World *world, Point cell, IsNewCell *is_new) {
    return is_rope(world, cell) && !is_new(world, cell);
}

// Whether an older rope runs along a new one, as when it has fallen on a stroke that was still
// being drawn. Tied at every cell, the two would be one stiff, writhing mass.
static bool lies_alongside(const World *world, Point cell, Point neighbour, IsNewCell *is_new) {
    if (!is_rope(world, cell) || !is_old_rope(world, neighbour, is_new)) return false;
    for (int direction = 0; direction < AROUND_COUNT; direction++) {
        const Point step = point_around((Point){0, 0}, direction);
        const Point along = point_offset(cell, ALONGSIDE * step.x, ALONGSIDE * step.y);
        for (int around = 0; is_new(world, along) && around < AROUND_COUNT; around++)
            if (is_old_rope(world, point_around(along, around), is_new)) return true;
    }
    return false;
}

void ties_make(World *world, Point cell, IsNewCell *is_new) {
    const bool from_rope = is_rope(world, cell);
    for (int around = 0; around < 9; around++) {
        const int dx = around % 3 - 1, dy = around / 3 - 1;
        const Point neighbour = point_offset(cell, dx, dy),
                    wrapped = {wrap_x(world, neighbour.x), neighbour.y};
        if (!(from_rope ? holds_rope(world, neighbour) : is_rope(world, neighbour))) continue;
        // Tied across its corners as well, a thick rope would be a girder.
        if (dx && dy &&
            (holds_rope(world, point_offset(cell, dx, 0)) ||
             holds_rope(world, point_offset(cell, 0, dy))))
            continue;
        // Two new cells are tied once, by the later.
        if (owner_at(world, neighbour) != GROUND && compare_places(&wrapped, &cell) > 0 &&
            is_new(world, neighbour))
            continue;
        if (!lies_alongside(world, cell, neighbour, is_new))
            tie_cells(world, from_rope ? cell : neighbour, from_rope ? neighbour : cell);
    }
}

static int new_owner_of(const World *world, const Member *member) {
    return is_inside(world, member->x, member->y) ? owner_at(world, place_of(member)) : GROUND;
}

// False if either end has gone.
static bool transfer(const World *world, Tie *tie) {
    const Member *rope = world->bodies->broken[tie->rope],
                 *other = world->bodies->broken[tie->other];
    if (rope) tie->rope = new_owner_of(world, rope);
    if (other) {
        const Member *member = &other[tie->member];
        tie->other = new_owner_of(world, member);
        if (tie->other == GROUND) return false;
        tie->member = member_at(world, body_of(world, tie->other), place_of(member));
    }
    return tie->rope != GROUND;
}

void ties_keep(World *world, TieHolds *holds) {
    Bodies *bodies = world->bodies;
    int kept = 0;
    for (int i = 0; i < bodies->ties.count; i++) {
        Tie tie = bodies->ties.items[i];
        if (holds(world, &tie)) {
            bodies->ties.items[kept++] = tie;
        } else {
            body_wake(body_of(world, tie.rope));
            body_wake(body_of(world, tie.other));
        }
    }
    bodies->ties.count = kept;
}

void ties_transfer(World *world) {
    ties_keep(world, transfer);
}

void ties_follow_anchors(World *world) {
    for (int i = 0; i < world->bodies->ties.count; i++) {
        Tie *tie = &world->bodies->ties.items[i];
        if (tie->other != GROUND || !body_of(world, owner_at(world, tie->anchor))->fallen) continue;
        tie->other = owner_at(world, tie->anchor);
        tie->member = member_at(world, body_of(world, tie->other), tie->anchor);
    }
}

void ties_drop_unanchored(World *world) {
    Bodies *bodies = world->bodies;
    int kept = 0;
    for (int i = 0; i < bodies->ties.count; i++) {
        const Tie *tie = &bodies->ties.items[i];
        if (tie->other == GROUND && body_is_active(body_of(world, tie->rope)) &&
            !is_wall(world, tie->anchor))
            continue;
        if (kept++ != i) bodies->ties.items[kept - 1] = *tie;
    }
    bodies->ties.count = kept;
}

// How far a tie is stretched past its strength, as a difference of squares.
static Fixed excess_strain(const World *world, const Tie *tie) {
    const Vec span = tie_span(world, tie);
    // A knot is also levered out as the rope bends round what it is tied to.
    const Fixed knot = body_of(world, tie->other)->structure == STRUCTURE_ROPE ? 0 : HALF;
    // A cable is stretched most on the outside of a bend, and would part there a strand at a time.
    const Body *rope = body_of(world, tie->rope);
    const int strength =
        rope->material->strength * (rope->nearby.count >= CABLE_NEIGHBOURS ? 2 : 1);
    const Fixed limit = tie->length + knot + ONE * strength / 100;
    return vec_dot(span, span) - fixed_mul(limit, limit);
}

// Cells that met by a corner would hang a gap apart, so their tie is shortened once it is upright.
// One that a heap has let out gives up its slack.
static void shorten_diagonal(const World *world, Tie *tie) {
    const Structure other = body_of(world, tie->other)->structure;
    if (tie->length == ONE || tie_is_spring(tie) || other == STRUCTURE_BALL ||
        other == STRUCTURE_HINGE)
        return;
    const Vec span = tie_span(world, tie);
    const bool let_out = tie->length > DIAGONAL && vec_length(span) < tie->length - SHORTENING;
    if (let_out || (tie->length <= DIAGONAL && llabs(span.y) > 3 * llabs(span.x) &&
                    llabs(vec_length(span) - tie->length) < TAUT))
        tie->length = max_int64(tie->length - SHORTENING, ONE);
}

// Only the worst tie snaps, and the rest start afresh: a taut rope parts, and does not shatter.
void ties_check_strain(World *world) {
    Bodies *bodies = world->bodies;
    int worst = -1;
    Fixed worst_strain = 0;
    for (int i = 0; i < bodies->free_ties.count; i++) {
        Tie *tie = &bodies->ties.items[bodies->free_ties.items[i]];
        Body *rope = body_of(world, tie->rope);
        if (rope->sleep.asleep) continue;
        shorten_diagonal(world, tie);
        const Fixed strain = excess_strain(world, tie);
        tie->wear = clamp_int(tie->wear + (strain > 0 ? 2 : -1), 0, SNAPPING_WEAR);
        if (tie->wear) rope->sleep.still_ticks = rope->sleep.awake_ticks = 0;
        if (tie->wear == SNAPPING_WEAR && strain > worst_strain) {
            worst = bodies->free_ties.items[i];
            worst_strain = strain;
        }
    }
    if (worst < 0) return;
    const int island = body_of(world, bodies->ties.items[worst].rope)->nearby.island;
    bodies->ties.count--;
    for (int i = 0; i < bodies->ties.count; i++) {
        Tie *tie = &bodies->ties.items[i];
        if (i >= worst) *tie = tie[1];
        const Body *rope = body_of(world, tie->rope);
        if (!rope->sleep.asleep && rope->nearby.island == island) tie->wear = 0;
    }
}
