#include "core/bodies/collapse.h"

#include "core/bodies/grid.h"
#include "core/bodies/piece.h"
#include "core/bodies/support.h"
#include "core/bodies/tie.h"

enum {
    SMALLEST_RELEASED = 8,
    // A piece starts to tip about the last cell that held it, by so many radians a substep.
    TIPPING = ONE / 64 / SUBSTEPS,
};

void collapse_watch(World *world) {
    world->notes_removals = !world->collapse_off;
}

static bool was_support(const World *world, const RemovedCell *removed) {
    const Collapse collapse = collapse_of(matter_of(world, removed->kind, removed->holds));
    return collapse != COLLAPSE_NONE && collapse != COLLAPSE_RIDES &&
           (!world->bodies || *owner_slot(world, removed->at) == GROUND);
}

// Sorts the list by position, so that the result does not depend on which cells were asleep.
static void keep_supports(World *world) {
    RemovedCell *items = world->removed.items;
    int kept = 0;
    for (int i = 0; i < world->removed.count; i++)
        if (was_support(world, &items[i])) items[kept++] = items[i];
    world->removed.count = kept;
    if (kept) qsort(items, (size_t)kept, sizeof *items, compare_places);
}

// The directions from a removed cell in which a piece may have been cut off. There are none if it
// is a lone one, and the solids round it still touch one another. That is so for most cells that
// burn or melt, and saves a search.
static unsigned sides_to_search(World *world, const RemovedCell *removed) {
    const SupportAround around = support_look_around(world, removed->at);
    const bool on_surface =
        !around.others && groups_around(around.joined | around.outside) <= 1 &&
        collapse_of(matter_of(world, removed->kind, removed->holds)) != COLLAPSE_HOLDS;
    return on_surface ? 0 : around.unseen;
}

// These two take the piece that was last found.
static bool was_wired(World *world) {
    const Support *support = world->support;
    for (int i = 0; i < support->piece.count; i++)
        if (support_joins(world, SEARCH_WIRING, support->piece.items[i]) &&
            support_is_grounded(world, SEARCH_WIRING, support->piece.items[i]))
            return true;
    return false;
}

static void mark_falling(World *world) {
    const Support *support = world->support;
    for (int i = 0; i < support->piece.count; i++)
        if (APPEND(world, world->bodies->loose, support->piece.items[i]))
            *owner_slot(world, support->piece.items[i]) = OWNER_FALLING;
}

static bool has_riders(const World *world) {
    for (int kind = 0; kind < world->materials.count; kind++)
        if (world->present[kind] && collapse_of(&world->materials.of[kind]) == COLLAPSE_RIDES)
            return true;
    return false;
}

static void add_riders(World *world) {
    for (int i = 0, count = world->bodies->loose.count; i < count; i++)
        for (int around = 0; around < AROUND_COUNT; around++)
            if (support_find_piece(world, SEARCH_RIDERS,
                                   point_around(world->bodies->loose.items[i], around)))
                mark_falling(world);
}

static void crumble(World *world, Point at) {
    Cell cell = get_at(world, at);
    cell.kind = matter_at(world, at)->rubble;
    cell.aux = world->materials.of[cell.kind].life;
    cell.holds = KIND_AIR;
    set_at(world, at, cell);
    *owner_slot(world, at) = GROUND;
}

// Turns the cells in Bodies.loose into rubble and bodies.
static void drop_marked(World *world) {
    const Bodies *bodies = world->bodies;
    if (has_riders(world)) add_riders(world);
    const Point *first = bodies->loose.items, *end = first + bodies->loose.count;
    for (const Point *at = first; at < end; at++) {
        cell_changed(world, at->x, at->y);
        if (collapse_of(matter_at(world, *at)) == COLLAPSE_CRUMBLES) crumble(world, *at);
    }
    for (const Point *at = first; at < end; at++)
        if (owner_at(world, *at) == OWNER_FALLING)
            piece_to_body(world, *at, STRUCTURE_BLOCK, MAX_BODY_SIDE);
    ties_follow_anchors(world);
}

// Only a piece that stood on the removed cells tips. One that hung from them drops straight.
static void tip_pieces(World *world) {
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < world->removed.count; i++) {
            const Point at = world->removed.items[i].at;
            for (int dx = -1; dx <= 1; dx++) {
                const Point above = point_offset(at, dx, 1);
                if (owner_at(world, above) == GROUND || !support_has_seen(world, SEARCH_NOW, above))
                    continue;
                Body *body = body_of(world, owner_at(world, above));
                Fixed *torque = &body->pushes.sum.spin;
                if (!pass) *torque += vec_between(world, body->pose.at, cell_centre(at)).x;
                if (!pass || !*torque) continue;
                if (llabs(*torque) > HALF && body_turns(body) &&
                    body->shape.height > body->shape.width)
                    body->velocity.spin =
                        sign_of(*torque) * fixed_mul(TIPPING, body->shape.gyration);
                *torque = 0;
            }
        }
    }
}

static void drop_cut_pieces(World *world, bool after_edit) {
    bool any = false;
    for (int i = 0; i < world->removed.count; i++) {
        for (unsigned sides = sides_to_search(world, &world->removed.items[i]); sides;
             sides &= sides - 1) {
            const Point at = point_around(world->removed.items[i].at, __builtin_ctz(sides));
            if (!support_find_piece(world, SEARCH_NOW, at) ||
                !support_is_grounded(world, SEARCH_BEFORE, at) ||
                (after_edit && was_wired(world)) || !bodies_init(world))
                continue;
            if (!any) world->bodies->loose.count = 0;
            any = true;
            // No search passes through it from now on, but other pieces may have stood on it.
            support_ground_piece(world, SEARCH_BEFORE);
            mark_falling(world);
        }
    }
    if (!any) return;
    drop_marked(world);
    tip_pieces(world);
}

void collapse_apply(World *world, bool after_edit) {
    if (world->undermined.count)
        collapse_release(world, world->undermined.items, world->undermined.count);
    world->undermined.count = 0;
    world->notes_removals = false;
    keep_supports(world);
    if (world->removed.count && support_begin(world)) {
        support_note_removed(world);
        drop_cut_pieces(world, after_edit);
        support_end(world);
    }
    world->removed.count = 0;
}

void collapse_release(World *world, const Point *cells, int count) {
    if (!bodies_init(world) || !support_begin(world)) return;
    world->bodies->loose.count = 0;
    for (int i = 0; i < count * AROUND_COUNT; i++) {
        const Point at = point_around(cells[i / AROUND_COUNT], i % AROUND_COUNT);
        if (support_find_piece(world, SEARCH_NOW, at) &&
            world->support->piece.count >= SMALLEST_RELEASED)
            mark_falling(world);
    }
    if (world->bodies->loose.count) drop_marked(world);
    support_end(world);
}

void collapse_release_later(World *world, Point cell) {
    (void)APPEND(world, world->undermined, cell);
}

bool world_collapses(const World *world) {
    return !world->collapse_off;
}

void world_set_collapse(World *world, bool on) {
    world->collapse_off = !on;
}
