// The head of every column, from one linear system (after Casulli). A full column has whatever head
// keeps it full. An open one has the height of its surface, plus what it takes to speed that
// surface up or down. Without that vertical inertia, a wall of water would collapse far too fast.
//
// The units make gravity vanish: a head of 1 across a face adds 1 to its speed in a tick.
#include "core/liquid/flow.h"

enum {
    HEAD_UNIT = FLOW_UNIT / SPEED_UNIT / AMOUNT_FULL, // the head of one amount
    FINE = 8,                                         // conductances are in eighths of an area
    WHOLE = 1024,
    SMOOTHING = 32, // half a tick of the surface's speed counts as head
    DEEPEST_SKIN = 6 * AMOUNT_FULL,
};

static const int64_t max_head = (int64_t)WORLD_MAX_SIDE * AMOUNT_FULL * HEAD_UNIT;

static PressureNode *node_of(const Pool *pool, int column) {
    return &pool->world->liquid->nodes.items[pool->all[column].rank];
}

// The part of a column that must be sped up along with its surface: 14% of the first 32 cells, and
// half that of the rest. This fits Martin and Moyce's collapsing columns.
static int inertia_of(const Column *column) {
    return (column->volume + min_int(column->volume, 32 * AMOUNT_FULL)) * 9 / 128 + 1;
}

// How a surface resists moving, in amounts of inertia. A little smooths ripples of a cell or two,
// but would feed those of a torrent. Liquid that is squeezed upward pays for its speed, as a
// breaking wave does; without that, it would shoot up in a needle.
static int damping_of(const Pool *pool, const Column *column) {
    int64_t squeeze = 0, speed = 0;
    EACH_FACE(pool, column, SIDE_LEFT, face) {
        squeeze += (int64_t)face_depth(face, column) * face->speed;
        speed = face->speed;
    }
    EACH_FACE(pool, column, SIDE_RIGHT, face) {
        squeeze -= (int64_t)face_depth(face, column) * face->speed;
        speed = (speed + face->speed) / 2;
    }
    speed /= FLOW_UNIT / 128;
    const int breaking = (int)clamp_int64(squeeze / FLOW_UNIT / 4, 0, 1 << 20);
    return breaking + (speed * speed > column->volume ? 0 : SMOOTHING);
}

// A full column starts from the mean of the other heads, so that little is left to solve for.
static void start_nodes(const Pool *pool, int64_t mean_head) {
    for (int i = 0; i < pool->count; i++) {
        Column *column = pool->columns[i];
        column->rank = pool->forward ? i : pool->count - 1 - i;
        PressureNode *node = &pool->world->liquid->nodes.items[column->rank];
        *node =
            (PressureNode){.head = mean_head, .damped = WHOLE, .links = NO_INDEX, .slot = NO_INDEX};
        if (column->rigid) continue;
        node->head = (int64_t)column_head(column) * HEAD_UNIT;
        const int damping =
            damping_of(pool, column) + column_stack(pool->world, column)->stiffness / 4;
        const int inertia = inertia_of(column);
        node->compliance =
            column->outlet ? INT32_MAX : FINE * WHOLE * WHOLE / (inertia + damping) + 1;
        node->damped = (int)min_int64(damping * node->compliance / (FINE * WHOLE), WHOLE);
    }
}

// A jet leaves at the pressure of the air, so its head is that of its middle.
static int64_t head_across(const Pool *pool, const FlowFace *face) {
    int64_t head = node_of(pool, face->ends[0])->head - node_of(pool, face->ends[1])->head;
    if (!face->down)
        head += (pool->all[face->ends[0]].outlet - pool->all[face->ends[1]].outlet) *
                (int64_t)face->area * (HEAD_UNIT / 2);
    return head;
}

// Short waves move only the top of deep liquid. That part answers to the slope of the surface with
// no vertical inertia, or ripples would bob in place.
static int64_t surface_flow(const Pool *pool, const FlowFace *face) {
    const Column *left = &pool->all[face->ends[0]], *right = &pool->all[face->ends[1]];
    if (left->rigid || right->rigid || left->outlet || right->outlet || face->down ||
        face->lintel < OPEN_SKY * AMOUNT_FULL || !left->volume || !right->volume)
        return 0;
    const int depth = min_int(face->area / 8, DEEPEST_SKIN);
    const int slope = clamp_int(column_head(left) - column_head(right), -depth, depth);
    return (int64_t)FINE * depth * slope * HEAD_UNIT;
}

static bool add_link(Liquid *liquid, int a, int b, int64_t conductance) {
    if (!conductance) return true;
    PressureNode *first = &liquid->nodes.items[min_int(a, b)];
    if (!LIST_ADD(liquid->links, (PressureLink){conductance, max_int(a, b), first->links}))
        return false;
    first->links = liquid->links.count - 1;
    return true;
}

static bool add_faces(const Pool *pool) {
    Liquid *liquid = pool->world->liquid;
    bool fits = true;
    liquid->links.count = 0;
    for (int i = 0; i < pool->face_count; i++) {
        const FlowFace *face = pool->faces[i];
        const int64_t area = FINE * face->area, conductance = area * face->yield >> 16;
        const int64_t gained = conductance * head_across(pool, face) + area * face->kick;
        const int64_t flowing = area * face->speed / WHOLE;
        const int64_t skimming = surface_flow(pool, face) / WHOLE;
        for (int end = 0; end < 2; end++) {
            PressureNode *node = node_of(pool, face->ends[end]);
            const int64_t flow =
                gained + flowing * node->damped - skimming * (WHOLE - node->damped);
            node->inflow += end ? flow : -flow;
        }
        fits &= add_link(liquid, pool->all[face->ends[0]].rank, pool->all[face->ends[1]].rank,
                         conductance);
    }
    return fits;
}

// Leaves a node one link to each neighbour. Returns how many that is.
static int merge_links(Liquid *liquid, PressureNode *node) {
    PressureLink *links = liquid->links.items;
    int count = 0;
    node->total = node->compliance;
    for (int *at = &node->links; *at != NO_INDEX;) {
        PressureLink *link = &links[*at];
        int *slot = &liquid->nodes.items[link->to].slot;
        node->total += link->conductance;
        if (*slot == NO_INDEX) {
            *slot = *at;
            at = &link->next;
            count++;
        } else {
            links[*slot].conductance += link->conductance;
            *at = link->next;
        }
    }
    return count;
}

// Joins a node's neighbours as it joined them. To be exact for many would cost their square, so
// then each is joined only to the strongest. That errs toward too stiff, and the next tick mends
// it.
static bool bypass(Liquid *liquid, const PressureNode *node, int count) {
    enum { MOST_EXACT = 3 };
    int strongest = node->links;
    for (int i = node->links; count > MOST_EXACT && i != NO_INDEX; i = liquid->links.items[i].next)
        if (liquid->links.items[i].conductance > liquid->links.items[strongest].conductance)
            strongest = i;
    bool fits = true;
    for (int i = node->links; i != NO_INDEX; i = liquid->links.items[i].next) {
        const PressureLink a = liquid->links.items[i];
        if (count > MOST_EXACT) {
            const int64_t share = a.conductance * (node->total - node->compliance) / node->total;
            if (i != strongest)
                fits &= add_link(liquid, a.to, liquid->links.items[strongest].to, share);
            continue;
        }
        for (int j = a.next; j != NO_INDEX; j = liquid->links.items[j].next) {
            const PressureLink b = liquid->links.items[j];
            fits &= add_link(liquid, a.to, b.to, a.conductance * b.conductance / node->total);
        }
    }
    return fits;
}

// Gaussian elimination in order of x. Along a plain row of columns it is the tridiagonal method.
static bool eliminate(Liquid *liquid, int count) {
    PressureNode *nodes = liquid->nodes.items;
    for (PressureNode *node = nodes; node < nodes + count; node++) {
        const int neighbours = merge_links(liquid, node);
        if (!node->total) continue;
        node->change = clamp_int64(node->inflow / node->total, -max_head, max_head);
        for (int i = node->links; i != NO_INDEX; i = liquid->links.items[i].next) {
            const PressureLink *link = &liquid->links.items[i];
            PressureNode *next = &nodes[link->to];
            next->slot = NO_INDEX;
            next->inflow += link->conductance * node->change;
            next->compliance +=
                (link->conductance * node->compliance + node->total / 2) / node->total;
        }
        if (neighbours > 1 && !bypass(liquid, node, neighbours)) return false;
    }
    for (PressureNode *node = nodes + count; node-- > nodes;) {
        int64_t sum = 0;
        for (int i = node->links; i != NO_INDEX; i = liquid->links.items[i].next)
            sum += liquid->links.items[i].conductance * nodes[liquid->links.items[i].to].change;
        if (sum) node->change = clamp_int64(node->change + sum / node->total, -max_head, max_head);
        node->head += node->change;
    }
    return true;
}

// A full column that air can reach drains once its head is below its top. Returns whether any does.
static bool release_columns(const Pool *pool) {
    bool released = false;
    for (int i = 0; i < pool->count; i++) {
        Column *column = pool->columns[i];
        if (!column->rigid || !column_can_give(column)) continue;
        const int64_t head = pool->world->liquid->nodes.items[column->rank].head;
        column->rigid = head >= (int64_t)column_head(column) * HEAD_UNIT;
        released |= !column->rigid;
    }
    return released;
}

static bool solve_heads(const Pool *pool, int64_t mean_head) {
    start_nodes(pool, mean_head);
    return add_faces(pool) && eliminate(pool->world->liquid, pool->count);
}

bool pressure_solve(const Pool *pool) {
    int64_t sum = 0;
    int open = 0;
    for (int i = 0; i < pool->count; i++) {
        Column *column = pool->columns[i];
        column->rigid = column_is_full(column);
        if (!column->rigid) sum += column_head(column), open++;
    }
    const int64_t mean_head = sum / max_int(open, 1) * HEAD_UNIT;
    if (!solve_heads(pool, mean_head)) return false;
    if (open < pool->count && release_columns(pool) && !solve_heads(pool, mean_head)) return false;
    for (int i = 0; i < pool->face_count; i++) {
        FlowFace *face = pool->faces[i];
        const int64_t gain = face->area ? head_across(pool, face) * face->yield / 65536 : 0;
        face->speed = (int)clamp_int64(face->speed + face->kick + gain, -FLOW_MAX, FLOW_MAX);
    }
    return true;
}
