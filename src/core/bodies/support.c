#include "core/bodies/support.h"

#include "core/bodies/grid.h"

// A larger piece would take seconds to move, so it counts as ground.
enum { MAX_FALLING_CELLS = MAX_BODY_SIDE * MAX_BODY_SIDE };

// Each search has two bits of a label. In the upper byte it has two more, for the link that a
// removed cell was to it.
enum { LABEL_SEEN = 1, LABEL_GROUNDED = 2, LABEL_BITS = 2, REMOVED_SHIFT = 8 };

typedef enum { LINK_NONE, LINK_JOINS, LINK_GROUND } SupportLink;

// In Support.links, for a kind that does not tell.
enum { LINK_UNKNOWN = 4 };

static uint16_t *label_at(const World *world, Point at) {
    return &world->support->labels[at.y * world->width + wrap_x(world, at.x)];
}

void support_end(World *world) {
    Support *support = world->support;
    for (int i = 0; i < support->labelled.count; i++)
        *label_at(world, support->labelled.items[i]) = 0;
    support->labelled.count = 0;
}

void support_free(World *world) {
    if (!world->support) return;
    free(world->support->labels);
    free(world->support->labelled.items);
    free(world->support->stack.items);
    free(world->support);
    world->support = NULL;
}

// A removed machine or source does not count as ground, so that taking a torch off a shelf in
// mid-air does not bring the shelf down.
static SupportLink link_of(const Material *matter, SupportSearch search, bool removed) {
    const Collapse collapse = collapse_of(matter);
    if (search == SEARCH_WIRING) {
        if (matter->phase != PHASE_SOLID) return LINK_NONE;
        return matter->machine ? LINK_GROUND : matter->resistance ? LINK_JOINS : LINK_NONE;
    }
    if (collapse == COLLAPSE_NONE) return LINK_NONE;
    if (search == SEARCH_RIDERS) return collapse == COLLAPSE_RIDES ? LINK_JOINS : LINK_GROUND;
    if (collapse == COLLAPSE_RIDES) return LINK_NONE;
    const bool holds = collapse == COLLAPSE_HOLDS && (!removed || matter->strength >= UNBREAKABLE);
    return holds ? LINK_GROUND : LINK_JOINS;
}

static void tabulate_links(const World *world, Support *support) {
    for (SupportSearch search = 0; search < SEARCH_COUNT; search++)
        for (int kind = 0; kind < world->materials.count; kind++) {
            const Material *material = &world->materials.of[kind];
            const bool unknown = is_passing_solid(material) || search == SEARCH_WIRING;
            support->links[search][kind] =
                unknown ? LINK_UNKNOWN : (uint8_t)link_of(material, search, false);
        }
}

bool support_begin(World *world) {
    if (!world->support && (world->support = calloc(1, sizeof *world->support)))
        tabulate_links(world, world->support);
    if (world->support && !world->support->labels)
        world->support->labels = calloc((size_t)world->width * world->height, sizeof(uint16_t));
    return (world->support && world->support->labels) || note_no_memory(world);
}

static int removed_shift(SupportSearch search) {
    return REMOVED_SHIFT + LABEL_BITS * (int)search;
}

void support_note_removed(World *world) {
    for (int i = 0; i < world->removed.count; i++) {
        const RemovedCell removed = world->removed.items[i];
        const Material *matter = matter_of(world, removed.kind, removed.holds);
        if (*label_at(world, removed.at) || phase_at(world, removed.at) == TRAIT_SOLID ||
            !APPEND(world, world->support->labelled, removed.at))
            continue;
        for (SupportSearch search = SEARCH_BEFORE; search <= SEARCH_WIRING; search++)
            *label_at(world, removed.at) |=
                (uint16_t)(link_of(matter, search, true) << removed_shift(search));
    }
}

static inline SupportLink link_at(const World *world, SupportSearch search, Point at) {
    if (!in_world(world, at)) return search == SEARCH_WIRING ? LINK_NONE : LINK_GROUND;
    if (phase_at(world, at) == TRAIT_SOLID) {
        const bool fixed = !world->bodies || *owner_slot(world, at) == GROUND;
        const Material *matter = matter_at(world, at);
        return fixed || (search == SEARCH_WIRING && matter->machine)
                   ? link_of(matter, search, false)
                   : LINK_NONE;
    }
    return *label_at(world, at) >> removed_shift(search) & (LINK_JOINS | LINK_GROUND);
}

bool support_joins(const World *world, SupportSearch search, Point at) {
    return link_at(world, search, at) == LINK_JOINS;
}

static int label_of(const World *world, SupportSearch search, Point at) {
    return *label_at(world, at) >> LABEL_BITS * search & (LABEL_SEEN | LABEL_GROUNDED);
}

bool support_has_seen(const World *world, SupportSearch search, Point at) {
    return label_of(world, search, at);
}

// What a search finds round a cell.
typedef struct {
    unsigned unseen;   // see support_unseen_around
    unsigned grounded; // unless 0, one of them is ground, or known to be connected to it
} SupportAround;

static inline void add_around(SupportAround *around, int direction, unsigned label, unsigned link) {
    around->unseen |= ((label == 0) & link) << direction;
    around->grounded |= (label & LABEL_GROUNDED) | (link & LINK_GROUND);
}

static SupportAround look_around(const World *world, SupportSearch search, Point cell) {
    SupportAround around = {0};
    for (int i = 0; i < AROUND_COUNT; i++) {
        const Point at = point_around(cell, i);
        add_around(&around, i, in_world(world, at) ? label_of(world, search, at) : 0,
                   link_at(world, search, at));
    }
    return around;
}

// The same, and for most cells with no branch, as none could be predicted in a ragged solid.
static inline SupportAround glance_around(const World *world, SupportSearch search, Point cell) {
    if (!is_interior(world, cell)) return look_around(world, search, cell);
    const uint8_t *kinds = plane_row(world, PLANE_KIND, cell.y) + cell.x;
    const uint16_t *labels = label_at(world, cell);
    const uint16_t *owners = world->bodies ? owner_slot(world, cell) : NULL;
    SupportAround around = {0};
    unsigned all = 0;
#pragma GCC unroll 8
    for (int i = 0; i < AROUND_COUNT; i++) {
        const Point step = point_around((Point){0, 0}, i);
        const int offset = step.y * world->width + step.x;
        const unsigned link =
            world->support->links[search][kinds[step.y * world->row_stride + step.x]];
        const unsigned fixed = -(unsigned)(!owners || owners[offset] == GROUND);
        all |= link;
        add_around(&around, i,
                   labels[offset] >> LABEL_BITS * search & (LABEL_SEEN | LABEL_GROUNDED),
                   (link & fixed) | labels[offset] >> removed_shift(search));
    }
    return all & LINK_UNKNOWN ? look_around(world, search, cell) : around;
}

unsigned support_unseen_around(const World *world, SupportSearch search, Point at) {
    return glance_around(world, search, at).unseen;
}

static inline bool visit(World *world, SupportSearch search, Point at) {
    Support *support = world->support;
    at.x = wrap_x(world, at.x);
    if (!APPEND(world, support->labelled, at) || !APPEND(world, support->stack, at)) return false;
    *label_at(world, at) |= (uint16_t)(LABEL_SEEN << LABEL_BITS * search);
    return true;
}

// Depth first and downward, so in solid rock it goes straight to the floor.
static bool find_ground(World *world, SupportSearch search, Point from) {
    static const int up_to_down[AROUND_COUNT] = {2, 1, 3, 0, 4, 5, 7, 6};
    Support *support = world->support;
    support->stack.count = 0;
    if (!visit(world, search, from)) return true;
    while (support->stack.count) {
        const Point cell = support->stack.items[--support->stack.count];
        const SupportAround around = glance_around(world, search, cell);
        if (around.grounded) return true;
        unsigned turns = 0;
#pragma GCC unroll 8
        for (int i = 0; i < AROUND_COUNT; i++) turns |= (around.unseen >> up_to_down[i] & 1) << i;
        for (; turns; turns &= turns - 1)
            if (!visit(world, search, point_around(cell, up_to_down[__builtin_ctz(turns)])))
                return true;
        if (support->labelled.count - support->piece > MAX_FALLING_CELLS) return true;
    }
    return false;
}

void support_set_grounded(World *world, SupportSearch search, int first, int end) {
    for (int i = first; i < end; i++)
        *label_at(world, world->support->labelled.items[i]) |=
            (uint16_t)((LABEL_SEEN | LABEL_GROUNDED) << LABEL_BITS * search);
}

bool support_is_grounded(World *world, SupportSearch search, Point from) {
    Support *support = world->support;
    ASSERT(support_joins(world, search, from));
    if (support_has_seen(world, search, from))
        return label_of(world, search, from) & LABEL_GROUNDED;
    support->piece = support->labelled.count;
    if (!find_ground(world, search, from)) return false;
    support_set_grounded(world, search, support->piece, support->labelled.count);
    return true;
}
