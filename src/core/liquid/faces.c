// Joins each column to what lies beside it: another column, a dry floor, or a drop. A face needs
// cells that touch side by side, which is why walls hold.
#include "core/liquid/currents.h"
#include "core/liquid/liquid.h"
#include "core/liquid/partner.h"
#include "core/liquid/stack.h"

// Liquid runs down a step as a sheet if that is this low, or lower than the sheet is thick. Off any
// other, it falls.
enum { LOW_STEP = 2, HIGHEST_STEP = 10 };

enum { FILM = AMOUNT_FULL / 6 };

// Rows beside a column through which its liquid could pass.
typedef struct {
    ColumnStack *stack; // what it leads to; NULL for a drop
    int x, bottom;
    int lintel; // the row that closes it, or OPEN_SKY
} Gap;

static ColumnStack *add_dry_stack(NetworkPart *part, int x, int y, ColumnStack *below) {
    World *world = part->world;
    ColumnStack *stack = stack_new(&part->arena, x, y);
    world->out_of_memory |= !stack;
    if (!stack) return NULL;
    ColumnStack **link = below ? &below->next : &world->liquid->lowest[x];
    stack->next = *link;
    stack_measure(world, stack);
    return *link = stack;
}

// Air and gas are no obstacle. Nor is liquid on the move, unless it is a solid stream going past.
static inline bool is_passable(const World *world, const uint8_t *cell) {
    if (cell_is_open(world, cell)) return true;
    return cell_phase(world, cell) == TRAIT_LIQUID && !cell_is_pooled(world, cell) &&
           (cell_vx(world, cell) || cell_amount(world, cell) < AMOUNT_FULL);
}

static inline bool closes_gap(const World *world, const uint8_t *cell) {
    return !cell_is_open(world, cell) &&
           (cell_is_settled(world, cell) || cell_is_pooled(world, cell));
}

// The first such row from y on, or `end`. The masks pass over mud quickly.
static int next_passable(const World *world, int x, int y, int end) {
    const LiquidMask *masks = mask_at(world->liquid, x / WORD_BITS, 0);
    const uint64_t lane = 1ULL << x % WORD_BITS;
    for (; y < end; y++) {
        if (masks[y].pooled & lane) continue;
        if (is_passable(world, plane_row(world, PLANE_KIND, y) + x)) break;
    }
    return y;
}

// The stack or the dry floor at most a step below a passable cell, if any.
static ColumnStack *landing_under(NetworkPart *part, int x, int y, int rows, ColumnStack *below) {
    World *world = part->world;
    const int lowest = max_int(y - clamp_int(rows, LOW_STEP, HIGHEST_STEP), 0);
    for (int floor = y; floor >= lowest; floor--) {
        if (below && below->top == floor) return below;
        const uint8_t *under = cell_at(world, x, floor - 1);
        if (cell_phase(world, under) >= TRAIT_POWDER && cell_is_settled(world, under))
            return add_dry_stack(part, x, floor, below);
        if (closes_gap(world, under)) break;
    }
    return NULL;
}

// A face at rest, in no column's list yet.
static inline FlowFace *face_new(NetworkPart *part, Column *first, Column *second) {
    FlowFace *face = arena_take(&part->arena, sizeof *face);
    if (!face) return NULL;
    face->ends[0] = first;
    face->ends[1] = second;
    face->down = false;
    face->gain[0] = face->gain[1] = 0;
    face->yield = SHARE_ONE;
    join_pools(part, first, second);
    return face;
}

// A film does not spread over dry ground, though it does run downhill.
static inline bool can_cross(const World *world, const Column *from, const Column *to, int depth,
                             int other_depth) {
    if (to->volume || !from->volume) return depth || other_depth || !from->volume;
    const int friction = world->materials.of[from->kind].friction;
    return depth >= (to->outlet || to->floor < from->floor ? 1 : thinnest_puddle(friction));
}

static inline bool add_face(NetworkPart *part, Column *from, Column *to, Flank side,
                            const Gap *gap) {
    World *world = part->world;
    Liquid *liquid = world->liquid;
    const int ceiling = min_int(gap->lintel, min_int(from->stack->ceiling, to->stack->ceiling));
    const int lintel = ceiling * AMOUNT_FULL;
    const int wall = gap->bottom > from->bottom ? gap->bottom * AMOUNT_FULL : 0;
    const int sill = max_int(max_int(from->floor, to->floor), wall);
    const int depth = max_int(min_int(column_surface(from), lintel) - sill, 0);
    const int other_depth = max_int(min_int(column_surface(to), lintel) - sill, 0);
    if (lintel <= sill || !can_cross(world, from, to, depth, other_depth)) return true;
    // In a sponge nothing flows and no gas is held back, so they need no face.
    if (from->volume && to->volume && leaks_at(world, from->x, from->top - 1)) {
        join_pools(part, from, to);
        from->vented |= column_leaves_gap(to, lintel);
        to->vented |= column_leaves_gap(from, lintel);
        return true;
    }

    Column *left = side == SIDE_RIGHT ? from : to, *right = side == SIDE_RIGHT ? to : from;
    FlowFace *face = face_new(part, left, right);
    if (!face) return false;
    face->sill = sill;
    face->lintel = lintel;
    face->depths[!side] = depth;
    face->depths[side] = other_depth;
    face->bottom = (int16_t)min_int(max_int(gap->bottom, to->bottom), world->height - 1);
    face->speed = currents_recall(liquid, left->x, face->bottom, face_top(face),
                                  world->materials.of[from->kind].density);
    face->next[0] = left->faces[SIDE_RIGHT];
    face->next[1] = right->faces[SIDE_LEFT];
    left->faces[SIDE_RIGHT] = right->faces[SIDE_LEFT] = face;
    return to->volume || to->outlet || !from->volume || LIST_ADD(part->fronts, (FaceEntry){face});
}

// A slow film drips off a step, so that it is a pool of its own. As part of the one below, it would
// never be calm, and would take for ever to drain.
static inline bool drips_into(const World *world, const Column *from, const Column *to,
                              const Gap *gap) {
    if (from->volume >= FILM || !from->volume || from->floor != gap->bottom * AMOUNT_FULL ||
        to->top > gap->bottom || to->bottom >= gap->bottom || column_is_full(to) ||
        column_surface(to) + SLACK >= from->floor)
        return false;
    return abs(liquid_current(world, from->x, from->bottom)) < (1 << 16) * 3 / 8;
}

// Of two wet columns, the higher one makes their face.
static inline bool makes_face(const Column *from, const Column *to, Flank side) {
    return !to->volume || from->top + (int)side > to->top;
}

static inline bool join(NetworkPart *part, Column *from, Flank side, const Gap *gap) {
    World *world = part->world;
    Column *to = gap->stack ? gap->stack->layer : NULL;
    if (gap->stack && !(to && to->kind == from->kind) &&
        !(to = stack_layer(part, gap->stack, from->kind)))
        return false;
    if (!to || drips_into(world, from, to, gap)) {
        // In a sponge it trickles over the edge by itself.
        if (!to && leaks_at(world, from->x, gap->bottom)) return true;
        Column *outlet = outlet_new(part, from, gap->x, gap->bottom);
        if (!outlet) return false;
        if (to && to->stack->top > gap->bottom) {
            outlet->under = to;
            outlet->head = from->head - from->volume;
        }
        to = outlet;
    }
    return to == from || !makes_face(from, to, side) || add_face(part, from, to, side, gap);
}

// Finds the gaps beside a column's own rows; for an empty one, beside its first.
static bool join_side(NetworkPart *part, Column *from, Flank side) {
    World *world = part->world;
    const int x = wrap_x(world, from->x + side_step(side));
    const int end = min_int(max_int(from->top, from->bottom + 1), world->height);
    const bool inside = (unsigned)x < (unsigned)world->width;
    if (!inside && world->edges != EDGES_OPEN) return true;
    const uint8_t *cells = plane_row(world, PLANE_KIND, 0) + x;
    const ptrdiff_t up = world->row_stride;
    for (int y = from->bottom; y < end;) {
        Gap gap = {inside ? stack_under(world->liquid, x, y) : NULL, x, y, OPEN_SKY};
        const bool meets_stack = gap.stack && gap.stack->top > y;
        if (meets_stack) {
            y = gap.stack->top;
        } else if (!inside || is_passable(world, cells + y * up)) {
            y++;
        } else {
            const ColumnStack *next = gap.stack ? gap.stack->next : world->liquid->lowest[x];
            const int last = next ? min_int(next->bottom, end) : end;
            y = next_passable(world, x, y + 1, last);
            continue;
        }
        while (y < end && (!cells[y * up] || !closes_gap(world, cells + y * up))) y++;
        if (y < end) gap.lintel = y;
        if (inside && !meets_stack)
            gap.stack = landing_under(part, x, gap.bottom, y - gap.bottom, gap.stack);
        if (!join(part, from, side, &gap)) return false;
    }
    return true;
}

static inline bool join_sides(NetworkPart *part, Column *column) {
    if (!column->paired && !join_side(part, column, SIDE_LEFT)) return false;
    // At a seam, the column on the right may have made their face already.
    Column *right = part->crosses ? NULL : find_partner(part->world, column);
    if (!right) return join_side(part, column, SIDE_RIGHT);
    right->paired = true;
    const Gap gap = {right->stack, right->x, max_int(column->bottom, right->bottom), OPEN_SKY};
    return add_face(part, column, right, SIDE_RIGHT, &gap);
}

// The face under a hanging column leads to the stream that it feeds, or to an outlet.
static bool join_below(NetworkPart *part, Column *from, const ColumnStack *lower) {
    World *world = part->world;
    const int y = from->bottom;
    const bool touches = lower && lower->top == y;
    Column *to = touches ? lower->layer : outlet_new(part, from, from->x, y - 1);
    if (!to || to->kind != from->kind) return to;
    if (!touches) to->floor += AMOUNT_FULL, to->head += AMOUNT_FULL;
    FlowFace *face = from->stack->mouth = face_new(part, from, to);
    if (!face) return false;
    face->down = true;
    face->sill = y * AMOUNT_FULL;
    face->lintel = face->sill + AMOUNT_FULL;
    face->depths[0] = face->depths[1] = AMOUNT_FULL;
    face->bottom = (int16_t)y;
    face->speed = currents_recall_mouth(world->liquid, from->x, y);
    return true;
}

static bool join_stacks(NetworkPart *part, ColumnStack *stack) {
    bool fits = true;
    const ColumnStack *lower = NULL;
    for (; stack; stack = stack->next)
        for (Column *column = stack->layer; column; column = column->above) {
            if (!column->volume) continue;
            fits &= join_sides(part, column);
            if (stack->hanging && column->bottom == stack->bottom)
                fits &= join_below(part, column, lower);
            lower = stack;
        }
    return fits;
}

// A fast front crosses several cells in a tick, so it needs as many empty columns ahead of it.
static bool extend_front(NetworkPart *part, const FlowFace *face) {
    const Flank side = face->ends[SIDE_LEFT]->volume ? SIDE_RIGHT : SIDE_LEFT;
    const FlowFace *behind = face->ends[!side]->faces[!side];
    int speed =
        max_int(face->speed * side_step(side), behind ? behind->speed * side_step(side) : 0);
    for (Column *tip = face->ends[side]; speed > FLOW_UNIT / 2; speed -= FLOW_UNIT) {
        if (tip->volume || tip->outlet || tip->faces[side]) break;
        if (!join_side(part, tip, side)) return false;
        if (!tip->faces[side]) break;
        tip = tip->faces[side]->ends[side];
    }
    return true;
}

INLINE_CALLS bool faces_find(NetworkPart *part, Span span) {
    ColumnStack *const *lowest = part->world->liquid->lowest;
    for (int x = span.from; x < span.to; x++)
        if (lowest[x] && !join_stacks(part, lowest[x])) return false;
    return true;
}

INLINE_CALLS bool fronts_extend(NetworkPart *seams, const NetworkPart *part) {
    for (int i = 0; i < part->fronts.count; i++)
        if (!extend_front(seams, part->fronts.items[i].face)) return false;
    return true;
}
