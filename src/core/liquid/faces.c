// Joins each column to what lies beside it: another column, a dry floor, or a drop. A face needs
// cells that touch side by side, which is why walls hold.
#include "core/liquid/currents.h"
#include "core/liquid/stack.h"

enum { HIGHEST_STEP = 2 }; // liquid runs down so many cells as a sheet, and falls off any more

// Rows beside a column through which its liquid could pass.
typedef struct {
    int x, bottom;
    int lintel; // the row that closes it, or OPEN_SKY
    int stack;  // what it leads to; NO_INDEX for a drop
} Gap;

// The highest stack at x that starts at or below a row, or NO_INDEX.
static int stack_under(Liquid *liquid, int x, int y) {
    const ColumnStack *stacks = liquid->stacks.items;
    int at = liquid->cursors[x];
    if (at == NO_INDEX || stacks[at].bottom > y) at = liquid->lowest[x];
    if (at == NO_INDEX || stacks[at].bottom > y) return NO_INDEX;
    while (stacks[at].next != NO_INDEX && stacks[stacks[at].next].bottom <= y) at = stacks[at].next;
    return liquid->cursors[x] = at;
}

static int add_dry_stack(World *world, int x, int y, int below) {
    Liquid *liquid = world->liquid;
    const int index = stack_new(liquid, y);
    world->out_of_memory |= index == NO_INDEX;
    if (index == NO_INDEX) return NO_INDEX;
    int *link = below == NO_INDEX ? &liquid->lowest[x] : &liquid->stacks.items[below].next;
    liquid->stacks.items[index].next = *link;
    *link = index;
    stack_measure(world, &liquid->stacks.items[index], x);
    return index;
}

// Air and gas are no obstacle. Nor is liquid on the move, unless it is a solid stream going past.
static bool is_passable(const World *world, const uint8_t *cell) {
    if (cell_is_open(world, cell)) return true;
    return cell_phase(world, cell) == TRAIT_LIQUID && !cell_is_settled(world, cell) &&
           (cell_vx(world, cell) || cell_amount(world, cell) < AMOUNT_FULL);
}

// The stack or the dry floor at most a step below a passable cell; NO_INDEX if there is neither.
static int landing_under(World *world, int x, int y) {
    if (!is_inside(world, x, y)) return NO_INDEX;
    const int below = stack_under(world->liquid, x, y);
    const int top = below == NO_INDEX ? -OPEN_SKY : world->liquid->stacks.items[below].top;
    for (int floor = y; floor >= max_int(y - HIGHEST_STEP, 0); floor--) {
        if (floor == top) return below;
        const uint8_t *under = cell_at(world, x, floor - 1);
        if (cell_phase(world, under) >= TRAIT_POWDER && cell_is_settled(world, under))
            return add_dry_stack(world, x, floor, below);
        if (!is_passable(world, under)) break;
    }
    return NO_INDEX;
}

static bool add_face(Liquid *liquid, FlowFace face) {
    Column *ends[2] = {&liquid->columns.items[face.ends[0]], &liquid->columns.items[face.ends[1]]};
    const int index = liquid->faces.count;
    face.next[0] = ends[0]->faces[SIDE_RIGHT];
    face.next[1] = ends[1]->faces[SIDE_LEFT];
    if (!LIST_ADD(liquid->faces, face)) return false;
    if (!face.down) ends[0]->faces[SIDE_RIGHT] = ends[1]->faces[SIDE_LEFT] = index;
    return true;
}

static FlowFace face_between(const World *world, const Column *from, const Column *to, Gap gap) {
    const int ceiling =
        min_int(column_stack(world, from)->ceiling, column_stack(world, to)->ceiling);
    const int lintel = min_int(gap.lintel, ceiling);
    const int bottom = min_int(max_int(gap.bottom, to->bottom), world->height - 1);
    const int wall = gap.bottom > from->bottom ? gap.bottom * AMOUNT_FULL : 0;
    return (FlowFace){
        .sill = max_int(max_int(from->floor, to->floor), wall),
        .lintel = lintel * AMOUNT_FULL,
        .bottom = (int16_t)bottom,
        .top = (int16_t)max_int(min_int(from->top, lintel), bottom + 1),
    };
}

// Of two wet columns, the higher one makes their face.
static bool makes_face(const Column *from, const Column *to, Flank side) {
    return !to->volume || from->top > to->top || (from->top == to->top && side == SIDE_RIGHT);
}

// A film does not spread over dry ground, though it does run downhill.
static bool can_cross(const World *world, const FlowFace *face, const Column *from,
                      const Column *to) {
    const int depth = face_depth(face, from);
    if (!from->volume) return face->lintel > face->sill;
    if (to->volume) return depth || face_depth(face, to);
    const int friction = world->materials.of[from->kind].friction;
    return depth >= (to->outlet || to->floor < from->floor ? 1 : thinnest_puddle(friction));
}

// A film drips off a step, so that it is a pool of its own. As part of the one below, it would
// never be calm, and would take for ever to drain.
static bool drips_into(const Column *from, const Column *to, Gap gap) {
    return from->volume && from->volume < thinnest_puddle(0) &&
           from->floor == gap.bottom * AMOUNT_FULL && to->top <= gap.bottom &&
           to->bottom < gap.bottom && !column_is_full(to);
}

// The column, or the outlet, that a gap leads to.
static int column_beyond(World *world, int from, Gap gap) {
    const Liquid *liquid = world->liquid;
    if (gap.stack == NO_INDEX) return outlet_new(world, from, gap.x, gap.bottom);
    const int to = stack_layer(world, gap.stack, gap.x, liquid->columns.items[from].kind);
    if (to == NO_INDEX ||
        !drips_into(&liquid->columns.items[from], &liquid->columns.items[to], gap))
        return to;
    const int index = outlet_new(world, from, gap.x, gap.bottom);
    if (index == NO_INDEX || liquid->stacks.items[gap.stack].top <= gap.bottom) return index;
    Column *outlet = &liquid->columns.items[index];
    outlet->under = to;
    outlet->load = liquid->columns.items[from].load;
    return index;
}

static bool join(World *world, int from, Flank side, Gap gap) {
    Liquid *liquid = world->liquid;
    const int to = column_beyond(world, from, gap);
    if (to == NO_INDEX) return false;
    const Column *own = &liquid->columns.items[from], *other = &liquid->columns.items[to];
    if (to == from || !makes_face(own, other, side)) return true;
    FlowFace face = face_between(world, own, other, gap);
    if (!can_cross(world, &face, own, other)) return true;
    face.ends[side] = to;
    face.ends[!side] = from;
    const int x = side == SIDE_RIGHT ? own->x : gap.x;
    face.speed =
        currents_recall(liquid, x, face.bottom, face.top, world->materials.of[own->kind].density);
    return add_face(liquid, face);
}

// Finds the gaps beside a column's own rows; for an empty one, beside its first.
static bool join_side(World *world, int from, Flank side) {
    Liquid *liquid = world->liquid;
    const Column *own = &liquid->columns.items[from];
    const int x = wrap_x(world, own->x + side_step(side));
    const int end = min_int(max_int(own->top, own->bottom + 1), world->height);
    const bool inside = is_inside(world, x, 0);
    if (!inside && world->edges != EDGES_OPEN) return true;
    for (int y = own->bottom; y < end;) {
        Gap gap = {x, y, OPEN_SKY, inside ? stack_under(liquid, x, y) : NO_INDEX};
        if (gap.stack != NO_INDEX && liquid->stacks.items[gap.stack].top > y) {
            y = liquid->stacks.items[gap.stack].top;
        } else if (is_passable(world, cell_at(world, x, y))) {
            gap.stack = landing_under(world, x, y);
        } else {
            y++;
            continue;
        }
        while (y < end && is_passable(world, cell_at(world, x, y))) y++;
        if (y < end) gap.lintel = y;
        if (!join(world, from, side, gap)) return false;
    }
    return true;
}

// The face under a hanging column leads to the stream that it feeds, or to an outlet.
static bool join_below(World *world, int from, int lower) {
    Liquid *liquid = world->liquid;
    const int x = liquid->columns.items[from].x, y = liquid->columns.items[from].bottom;
    const bool touches = lower != NO_INDEX && liquid->stacks.items[lower].top == y;
    const int to = touches ? liquid->stacks.items[lower].layer : outlet_new(world, from, x, y - 1);
    if (to == NO_INDEX) return false;
    if (liquid->columns.items[to].kind != liquid->columns.items[from].kind) return true;
    if (!touches) liquid->columns.items[to].floor = y * AMOUNT_FULL;
    return add_face(liquid, (FlowFace){.ends = {from, to},
                                       .down = true,
                                       .sill = y * AMOUNT_FULL,
                                       .bottom = (int16_t)y,
                                       .top = (int16_t)(y + 1),
                                       .speed = currents_recall_mouth(liquid, x, y)});
}

static bool join_stacks_at(World *world, int x) {
    const Liquid *liquid = world->liquid;
    bool fits = true;
    for (int at = liquid->lowest[x], lower = NO_INDEX; at != NO_INDEX;
         at = liquid->stacks.items[at].next) {
        for (int i = liquid->stacks.items[at].layer; i != NO_INDEX;
             i = liquid->columns.items[i].above) {
            if (!liquid->columns.items[i].volume) continue;
            fits &= join_side(world, i, SIDE_LEFT) && join_side(world, i, SIDE_RIGHT);
            if (liquid->stacks.items[at].hanging &&
                liquid->columns.items[i].bottom == liquid->stacks.items[at].bottom)
                fits &= join_below(world, i, lower);
            lower = at;
        }
    }
    return fits;
}

// A fast front crosses several cells in a tick, so it needs as many empty columns ahead of it.
static bool extend_front(World *world, FlowFace face, Flank side) {
    const Liquid *liquid = world->liquid;
    const int behind = liquid->columns.items[face.ends[!side]].faces[!side];
    int speed = face.speed * side_step(side), tip = face.ends[side];
    if (behind != NO_INDEX)
        speed = max_int(speed, liquid->faces.items[behind].speed * side_step(side));
    for (; speed > FLOW_UNIT / 2; speed -= FLOW_UNIT) {
        const Column *column = &liquid->columns.items[tip];
        if (column->volume || column->outlet || column->faces[side] != NO_INDEX) break;
        if (!join_side(world, tip, side)) return false;
        const int next = liquid->columns.items[tip].faces[side];
        if (next == NO_INDEX) break;
        tip = liquid->faces.items[next].ends[side];
    }
    return true;
}

bool faces_find(World *world) {
    Liquid *liquid = world->liquid;
    liquid->faces.count = 0;
    for (int x = 0; x < world->width; x++)
        if (!join_stacks_at(world, x)) return false;
    for (int i = 0, count = liquid->faces.count; i < count; i++)
        for (Flank side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
            const FlowFace *face = &liquid->faces.items[i];
            if (liquid->columns.items[face->ends[side]].volume || face->down) continue;
            if (!extend_front(world, *face, side)) return false;
        }
    return true;
}
