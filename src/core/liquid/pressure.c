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
    SHARE_BITS = 29,
    SMOOTHING = 32, // half a tick of the surface's speed counts as head
    DEEPEST_SKIN = 6 * AMOUNT_FULL,
};

// The part of a column that must be sped up along with its surface: 14% of the first 32 cells, and
// a quarter of that of the rest. This fits Martin and Moyce's collapsing columns.
static inline int inertia_of(const Column *column) {
    return ((column->volume + 3 * min_int(column->volume, 32 * AMOUNT_FULL)) * 9 >> 8) + 1;
}

static inline int speed_of(const Column *column) {
    const int discharge = column->discharge[SIDE_LEFT] + column->discharge[SIDE_RIGHT];
    return clamp_int(discharge * 16 / ((column->volume >> 3) + 1), -1024, 1024);
}

// How a surface resists moving, in amounts of inertia. A little smooths ripples of a cell or two,
// but would feed those of a torrent. Liquid that is squeezed upward pays for its speed, as a
// breaking wave does; without that, it would shoot up in a needle. Trapped gas is a spring.
static inline int damping_of(const Column *column) {
    const int squeeze = column->discharge[SIDE_LEFT] - column->discharge[SIDE_RIGHT];
    const bool torrent =
        column->speed * column->speed > 4 * column->volume; // outruns its own waves
    int breaking = max_int(squeeze, 0) >> 2;
    // A deep flow that is stopped dead, as by a falling wall, is stopped all along at once.
    const int passing = abs(column->discharge[SIDE_LEFT] + column->discharge[SIDE_RIGHT]);
    if (squeeze > 2 * AMOUNT_FULL && squeeze > passing / 2 && column->volume > 8 * AMOUNT_FULL)
        breaking += 4 * min_int(squeeze - 2 * AMOUNT_FULL, 1 << 24);
    return breaking + (torrent ? 0 : SMOOTHING) + (column->stack->stiffness >> 2);
}

// A full column starts from the mean of the other heads, so that little is left to solve for.
static void start_nodes(const Pool *pool, int64_t mean_head) {
    int rank = 0;
    EACH_COLUMN(pool, pool->lead, column) {
        PressureNode *node = &column->node;
        column->speed = speed_of(column);
        node->rank = rank++;
        node->links = NULL;
        node->inflow = 0;
        if (column->rigid) {
            node->head = mean_head;
            node->compliance = 0;
            node->damped = WHOLE;
            continue;
        }
        const int damping = damping_of(column);
        node->head = (int64_t)column->head * HEAD_UNIT;
        node->compliance =
            column->outlet ? INT32_MAX : FINE * WHOLE * WHOLE / (inertia_of(column) + damping) + 1;
        node->damped = (int)min_int64(damping * node->compliance >> 13, WHOLE);
    }
}

// A jet leaves at the pressure of the air, so its head is that of its middle.
static inline int64_t head_across(const FlowFace *face) {
    const Column *left = face->ends[0], *right = face->ends[1];
    int64_t head = left->node.head - right->node.head;
    if (left->outlet != right->outlet && !face->down)
        head += (left->outlet - right->outlet) * (int64_t)face->area * (HEAD_UNIT / 2);
    return head;
}

// Short waves move only the top of deep liquid. That part answers to the slope of the surface with
// no vertical inertia, or ripples would bob in place. In units of WHOLE.
static inline int64_t skin_flow(const FlowFace *face) {
    const Column *left = face->ends[0], *right = face->ends[1];
    if (face->lintel < OPEN_SKY * AMOUNT_FULL || !left->volume || !right->volume || left->rigid ||
        right->rigid)
        return 0;
    const int depth = min_int(face->area >> 3, DEEPEST_SKIN);
    return (int64_t)depth * clamp_int(left->head - right->head, -depth, depth) *
           (FINE * HEAD_UNIT / WHOLE);
}

// Joins two columns by `link`, or adds to one that already does. Returns whether it used `link`.
static inline bool add_link(PressureLink *link, Column *a, Column *b, int64_t conductance) {
    Column *first = a->node.rank < b->node.rank ? a : b, *second = first == a ? b : a;
    for (PressureLink *old = first->node.links; old; old = old->next) {
        if (old->to != second) continue;
        old->conductance += conductance;
        return false;
    }
    *link = (PressureLink){conductance, 0, second, first->node.links};
    first->node.links = link;
    return true;
}

static void add_faces(const Pool *pool) {
    EACH_POOL_FACE(pool, face) {
        const int64_t area = (int64_t)FINE * face->area, conductance = area * face->yield >> 16;
        const int64_t skimming = skin_flow(face);
        const int64_t gained =
            conductance * head_across(face) + area * face->kick - skimming * WHOLE;
        const int64_t flowing = area * face->speed / WHOLE + skimming;
        PressureNode *left = &face->ends[0]->node, *right = &face->ends[1]->node;
        left->inflow -= gained + flowing * left->damped;
        right->inflow += gained + flowing * right->damped;
        if (conductance) add_link(&face->link, face->ends[0], face->ends[1], conductance);
    }
}

static bool add_bypass(Arena *arena, Column *a, Column *b, int64_t conductance) {
    PressureLink *link = arena_take(arena, sizeof *link);
    if (link && conductance) add_link(link, a, b, conductance);
    return link;
}

// Joins a node's neighbours as it joined them. To be exact for many would cost their square, so
// then each is joined only to the strongest. That errs toward too stiff, and the next tick mends
// it.
static bool bypass(Arena *arena, const PressureNode *node, int64_t total) {
    enum { MOST_EXACT = 3 };
    const PressureLink *strongest = node->links;
    int count = 0;
    for (const PressureLink *link = node->links; link; link = link->next, count++)
        if (link->conductance > strongest->conductance) strongest = link;
    bool fits = true;
    for (const PressureLink *a = node->links; a; a = a->next) {
        if (count > MOST_EXACT && a != strongest)
            fits &= add_bypass(arena, a->to, strongest->to,
                               a->conductance * (total - node->compliance) / total);
        for (const PressureLink *b = count > MOST_EXACT ? NULL : a->next; b; b = b->next)
            fits &= add_bypass(arena, a->to, b->to, a->conductance * b->conductance / total);
    }
    return fits;
}

static inline int64_t within_reason(int64_t head) {
    const int64_t highest = (int64_t)WORLD_MAX_SIDE * AMOUNT_FULL * HEAD_UNIT;
    return clamp_int64(head, -highest, highest);
}

// Takes a product with a link's share.
static inline int64_t by_share(int64_t product) {
    return (product + (1 << (SHARE_BITS - 1))) >> SHARE_BITS;
}

// Gaussian elimination in order of x. Along a plain row of columns it is the tridiagonal method.
static bool eliminate(const Pool *pool) {
    EACH_COLUMN(pool, pool->lead, column) {
        PressureNode *node = &column->node;
        const int64_t compliance = node->compliance;
        int64_t total = compliance;
        for (const PressureLink *link = node->links; link; link = link->next)
            total += link->conductance;
        if (total <= 0) {
            node->change = 0;
            continue;
        }
        const int64_t change = node->change = within_reason(node->inflow / total);
        for (PressureLink *link = node->links; link; link = link->next) {
            link->share = (link->conductance << SHARE_BITS) / total;
            PressureNode *next = &link->to->node;
            next->inflow += link->conductance * change;
            next->compliance += by_share(link->share * compliance);
        }
        if (node->links && node->links->next && !bypass(&pool->part->arena, node, total))
            return false;
    }
    EACH_COLUMN(pool, !pool->lead, column) {
        PressureNode *node = &column->node;
        int64_t sum = 0;
        for (const PressureLink *link = node->links; link; link = link->next)
            sum += link->share * link->to->node.change;
        node->change = within_reason(node->change + by_share(sum));
        node->head += node->change;
    }
    return true;
}

// A full column that air can reach drains once its head is below its top. Returns whether any does.
static bool release_columns(const Pool *pool) {
    bool released = false;
    for (Column *column = pool->rigid; column; column = column->next_alike) {
        if (!column_can_give(column)) continue;
        column->rigid = column->node.head >= (int64_t)column->head * HEAD_UNIT;
        released |= !column->rigid;
    }
    return released;
}

static inline int speed_after(const FlowFace *face) {
    const int64_t gain = face->area ? head_across(face) * face->yield / SHARE_ONE : 0;
    return (int)clamp_int64(face->speed + face->kick + gain, -FLOW_MAX, FLOW_MAX);
}

// Nothing comes out of a dry side, or up through a mouth. The pool would be pushed by such a flow
// as if it had, for ever. Returns whether the face was closed.
static bool close_if_dry(FlowFace *face) {
    if (!face->area || (face->depths[0] && face->depths[1] && !face->down)) return false;
    const int speed = speed_after(face);
    if (face->down ? speed >= 0 : face->depths[speed < 0]) return false;
    face->area = face->speed = face->kick = 0;
    return true;
}

// A dry side has the higher head only if something presses on it, or a full column pulls.
static bool close_dry_faces(const Pool *pool, bool loaded) {
    bool closed = false;
    if (loaded) {
        EACH_POOL_FACE(pool, face) closed |= close_if_dry(face);
        return closed;
    }
    for (const Column *column = pool->rigid; column; column = column->next_alike) {
        if (!column->rigid) continue;
        for (Flank side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
            EACH_FACE(column, side, face) closed |= close_if_dry(face);
        FlowFace *mouth = column->stack->mouth;
        if (mouth && mouth->ends[0] == column) closed |= close_if_dry(mouth);
    }
    return closed;
}

static bool solve(const Pool *pool) {
    start_nodes(pool, (int64_t)pool->mean_head * HEAD_UNIT);
    add_faces(pool);
    return eliminate(pool);
}

bool pressure_solve(const Pool *pool, bool loaded) {
    if (!solve(pool)) return false;
    if (release_columns(pool) && !solve(pool)) return false;
    if (close_dry_faces(pool, loaded) && !solve(pool)) return false;
    EACH_POOL_FACE(pool, face) face->speed = speed_after(face);
    return true;
}
