#include "core/bodies/support.h"

#include "core/bodies/grid.h"

// A larger piece would take seconds to move, so it counts as ground.
enum { MAX_FALLING_CELLS = MAX_BODY_SIDE * MAX_BODY_SIDE };

// Each search has two bits of a label. In the upper byte it has two more, for the link that a
// removed cell was to it.
enum { LABEL_SEEN = 1, LABEL_GROUNDED = 2, LABEL_BITS = 2, REMOVED_SHIFT = 8 };

typedef enum { LINK_NONE, LINK_JOINS, LINK_GROUND } SupportLink;

bool support_begin(World *world) {
    if (!world->support) world->support = calloc(1, sizeof *world->support);
    if (world->support && !world->support->labels)
        world->support->labels = calloc((size_t)world->width * world->height, sizeof(uint16_t));
    return (world->support && world->support->labels) || note_no_memory(world);
}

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

static int removed_shift(SupportSearch search) {
    return REMOVED_SHIFT + LABEL_BITS * (int)search;
}

void support_note_removed(World *world) {
    for (int i = 0; i < world->removed.count; i++) {
        const RemovedCell removed = world->removed.items[i];
        const Material *matter = matter_of(world, removed.kind, removed.holds);
        if (*label_at(world, removed.at) || !APPEND(world, world->support->labelled, removed.at))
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

static bool visit(World *world, SupportSearch search, Point at) {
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
#pragma GCC unroll 8
        for (int i = 0; i < AROUND_COUNT; i++) {
            const Point at = point_around(cell, up_to_down[i]);
            const int label = in_world(world, at) ? label_of(world, search, at) : 0;
            if (label == LABEL_SEEN) continue;
            const SupportLink link = label ? LINK_GROUND : link_at(world, search, at);
            if (link == LINK_GROUND || (link == LINK_JOINS && !visit(world, search, at)))
                return true;
        }
        if (support->labelled.count - support->piece > MAX_FALLING_CELLS) return true;
    }
    return false;
}

bool support_is_grounded(World *world, SupportSearch search, Point from) {
    Support *support = world->support;
    ASSERT(support_joins(world, search, from));
    if (support_has_seen(world, search, from))
        return label_of(world, search, from) & LABEL_GROUNDED;
    support->piece = support->labelled.count;
    if (!find_ground(world, search, from)) return false;
    for (int i = support->piece; i < support->labelled.count; i++)
        *label_at(world, support->labelled.items[i]) |=
            (uint16_t)(LABEL_GROUNDED << LABEL_BITS * search);
    return true;
}
