#include "core/bodies/create.h"

#include "core/bodies/fracture.h"
#include "core/bodies/grid.h"
#include "core/bodies/hinge.h"
#include "core/bodies/piece.h"
#include "core/bodies/push.h"
#include "core/bodies/tie.h"
#include "core/kernel.h"

#include <limits.h>

enum {
    HARDENING_TICKS = 3,
    // Past these a piece is ground, such as a flood fill makes: it would take seconds to move.
    MAX_PIECE_CELLS = MAX_BODY_SIDE * MAX_BODY_SIDE,
    MAX_SMALL_BODIES = 2048, // of strands of rope or of balls, unless they make a line
    LINE_THICKNESS = 4,
    CORE_DEPTH = 4, // rope with so much more on every side is too tightly wound to bend
};

static inline bool keeps_age(const Material *material) {
    // A hinge must catch the body that it is dabbed on at once.
    return material->structure && material->structure != STRUCTURE_HINGE && !material->life &&
           !material->directed;
}

static inline int age_at(const World *world, Point at) {
    const uint8_t *cell = plane_row(world, PLANE_KIND, at.y) + at.x;
    return keeps_age(&world->materials.of[*cell]) ? cell_word(world, cell, PLANE_AUX_LOW)
                                                  : HARDENING_TICKS;
}

static inline void set_age(World *world, Point at, int age) {
    uint8_t *cell = cell_at(world, at.x, at.y);
    const Material *material = &world->materials.of[*cell];
    if (age != AGE_FIXED && !keeps_age(material)) return;
    world->planes_in_use = PLANE_COUNT;
    if (age == AGE_FIXED && material->machine)
        cell_set_byte(world, cell, PLANE_HOLDS, *cell);
    else
        cell_set_word(world, cell, PLANE_AUX_LOW, age);
    cell_changed(world, at.x, at.y);
}

// Sets the bits of the cells of one kind, a word for each run.
static void find_kind(World *world, int y, Span span, Kind kind, uint32_t *runs) {
    _Static_assert(RUN == 32, "a run fits a word");
    const uint8_t *row = plane_row(world, PLANE_KIND, y), *cell;
    const int end = min_int(span.to, world->width);
    for (int x = span.from; x < end && (cell = memchr(row + x, kind, (size_t)(end - x)));
         x += RUN) {
        x = (int)(cell - row) / RUN * RUN;
        runs[x / RUN] |= (uint32_t)world->kernel->mask_kind(world, x, y, kind);
    }
}

static bool list_loose(World *world, Point from, uint32_t cells) {
    if (!bodies_init(world) || !RESERVE(world, world->bodies->loose, RUN)) return false;
    Bodies *bodies = world->bodies;
    const int first = bodies->loose.count;
    int count = first;
    for (cells &= ~owned_cells(owner_slot(world, from)); cells; cells &= cells - 1) {
        const Point at = point_offset(from, __builtin_ctz(cells), 0);
        if (!is_fixed(world, at)) bodies->loose.items[count++] = at;
    }
    bodies->loose.count = count;
    // Keep all awake, so that the order in which they become bodies does not depend on sleep.
    if (count > first) marks_add(&world->marks, from.x, from.y, WAKE_MOTION);
    return true;
}

// Lists them row by row.
static bool find_loose(World *world) {
    Kind kinds[MAX_KINDS];
    int kind_count = 0;
    for (int kind = 0; kind < world->materials.count; kind++)
        if (world->present[kind] && world->materials.of[kind].structure)
            kinds[kind_count++] = (Kind)kind;
    if (world->bodies) world->bodies->loose.count = 0;
    uint32_t runs[WORLD_MAX_SIDE / RUN] = {0};
    for (int y = 0; kind_count && y < world->height; y++) {
        Span spans[MAX_SPANS];
        const int count = marks_spans(&world->marks, y, WAKE_MOTION, spans);
        for (const Span *span = spans; span < spans + count; span++) {
            for (int i = 0; i < kind_count; i++) find_kind(world, y, *span, kinds[i], runs);
            for (int x = span->from; x < min_int(span->to, world->width);
                 runs[x / RUN] = 0, x += RUN)
                if (runs[x / RUN] && !list_loose(world, (Point){x, y}, runs[x / RUN])) return false;
        }
    }
    return world->bodies && world->bodies->loose.count;
}

// Gathers a piece, and keeps it from others until `release`.
static void hold_piece(World *world, Point at, int owner) {
    Bodies *bodies = world->bodies;
    piece_gather(world, at, INT_MAX, owner);
    if (!RESERVE(world, bodies->held, bodies->piece.count)) {
        piece_give(world, GROUND);
        return;
    }
    for (int i = 0; i < bodies->piece.count; i++)
        bodies->held.items[bodies->held.count++] = bodies->piece.items[i];
}

// Frees the cells that have been held since there were `first`.
static void release(World *world, int first) {
    Bodies *bodies = world->bodies;
    while (bodies->held.count > first)
        *owner_slot(world, bodies->held.items[--bodies->held.count]) = GROUND;
}

static bool any_has_hardened(const World *world) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->loose.count; i++)
        if (age_at(world, bodies->loose.items[i]) >= HARDENING_TICKS) return true;
    return false;
}

// If `holds`, one newly drawn cell delays all that it is joined to, so a stroke becomes one body
// when it ends.
static void age_young(World *world, bool holds) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->loose.count; i++) {
        const Point at = bodies->loose.items[i];
        const int age = age_at(world, at);
        if (age >= HARDENING_TICKS) continue;
        set_age(world, at, age + 1);
        if (holds && owner_at(world, at) == GROUND) hold_piece(world, at, OWNER_HELD);
    }
}

static inline bool is_loose(const World *world, Point at) {
    return owner_at(world, at) == GROUND && !is_fixed(world, at);
}

static bool piece_makes_too_many(const World *world) {
    const Bodies *bodies = world->bodies;
    if (bodies->piece.count <= MAX_SMALL_BODIES) return false;
    const Rect box = piece_bounds(bodies);
    return bodies->piece.count > LINE_THICKNESS * (box.width + box.height);
}

static void leave_fixed(World *world, Point at) {
    set_age(world, at, AGE_FIXED);
    world->overflowed = true;
}

// One that has no new cell was measured in an earlier tick.
static void leave_huge_pieces_fixed(World *world) {
    Bodies *bodies = world->bodies;
    if (bodies->loose.count <= MAX_PIECE_CELLS) return;
    for (int i = 0; i < bodies->loose.count; i++) {
        const Point at = bodies->loose.items[i];
        if ((keeps_age(material_at(world, at.x, at.y)) && age_at(world, at)) ||
            !is_loose(world, at))
            continue;
        hold_piece(world, at, OWNER_GATHERED);
        for (int cell = 0; bodies->piece.count > MAX_PIECE_CELLS && cell < bodies->piece.count;
             cell++)
            leave_fixed(world, bodies->piece.items[cell]);
    }
    release(world, 0);
    int kept = 0;
    for (int i = 0; i < bodies->loose.count; i++)
        if (!is_fixed(world, bodies->loose.items[i]))
            bodies->loose.items[kept++] = bodies->loose.items[i];
    bodies->loose.count = kept;
}

static void create_body(World *world, Point at, Structure structure) {
    if (!bodies_are_full(world->bodies)) {
        piece_to_body(world, at, structure, piece_side(structure));
        return;
    }
    *owner_slot(world, at) = GROUND;
    leave_fixed(world, at);
}

// A dab that is smeared makes one hinge. Two side by side would lock their body.
static void dissolve_hinges_around(World *world, Point at) {
    for (int around = 0; around < AROUND_COUNT; around++) {
        const int index = owner_at(world, point_around(at, around));
        if (body_of(world, index)->structure == STRUCTURE_HINGE &&
            body_of(world, index)->count < MAX_BODY_SIDE / 2)
            body_dissolve(world, index);
    }
}

static void merge_hinges(World *world) {
    for (int i = 0; world->bodies->counts[STRUCTURE_HINGE] && i < world->bodies->loose.count; i++)
        if (matter_at(world, world->bodies->loose.items[i])->structure == STRUCTURE_HINGE)
            dissolve_hinges_around(world, world->bodies->loose.items[i]);
    bodies_transfer_joints(world);
}

static void create_from_loose(World *world, Point at) {
    if (is_loose(world, at)) create_body(world, at, matter_at(world, at)->structure);
}

static void create_piece(World *world, Point at) {
    const Structure structure = matter_at(world, at)->structure;
    if (structure == STRUCTURE_BLOCK || structure == STRUCTURE_HINGE ||
        bodies_are_full(world->bodies)) {
        create_from_loose(world, at);
        return;
    }
    Bodies *bodies = world->bodies;
    const int first = bodies->held.count;
    hold_piece(world, at, OWNER_GATHERED);
    const int count = bodies->held.count - first;
    if (!count) return;
    release(world, first);
    Point *cells = bodies->held.items + first;
    if (piece_makes_too_many(world)) {
        for (int i = 0; i < count; i++) leave_fixed(world, cells[i]);
        return;
    }
    qsort(cells, (size_t)count, sizeof *cells, compare_places);
    for (int i = 0; i < count; i++) create_from_loose(world, cells[i]);
}

// From the floor up. Past so many, the rest wait for the next tick.
static void create_pieces(World *world) {
    Bodies *bodies = world->bodies;
    const int64_t limit = bodies->making_work + MAX_MAKING_WORK;
    for (int i = 0; i < bodies->loose.count; i++) {
        const Point at = bodies->loose.items[i];
        if (bodies->making_work >= limit)
            bodies->cells_waiting += *owner_slot(world, at) == GROUND;
        else if (is_loose(world, at))
            create_piece(world, at);
    }
}

static bool is_loose_rope(const World *world, Point at) {
    return in_world(world, at) && material_at(world, at.x, at.y)->structure == STRUCTURE_ROPE &&
           (owner_at(world, at) == OWNER_CORE || is_loose(world, at));
}

// Looks at the columns round a cell from `left` on.
static bool is_deep_in_rope(const World *world, Point at, int left) {
    for (int dy = -CORE_DEPTH; dy <= CORE_DEPTH; dy++)
        for (int dx = left; dx <= CORE_DEPTH; dx++)
            if (!is_loose_rope(world, point_offset(at, dx, dy))) return false;
    return true;
}

// The core of a lump of rope is one block: as a body for each cell it would seethe, at great cost.
// A skin of true rope is left, to tie it to what it touches.
static void create_rope_cores(World *world) {
    const Point *first = world->bodies->loose.items, *end = first + world->bodies->loose.count;
    bool deep = false, any = false;
    for (const Point *at = first; at < end; at++) {
        // Beside a deep cell, only one column is new.
        const bool follows = deep && point_equal(at[-1], point_offset(*at, -1, 0));
        deep = material_at(world, at->x, at->y)->structure == STRUCTURE_ROPE &&
               is_deep_in_rope(world, *at, follows ? CORE_DEPTH : -CORE_DEPTH);
        any |= deep;
        for (int dy = 1 - CORE_DEPTH; deep && dy < CORE_DEPTH; dy++)
            for (int dx = follows ? CORE_DEPTH - 1 : 1 - CORE_DEPTH; dx < CORE_DEPTH; dx++)
                *owner_slot(world, point_offset(*at, dx, dy)) = OWNER_CORE;
    }
    for (const Point *at = first; any && at < end; at++)
        if (owner_at(world, *at) == OWNER_CORE) create_body(world, *at, STRUCTURE_BLOCK);
}

static bool was_loose(const World *world, Point at) {
    const Bodies *bodies = world->bodies;
    at.x = wrap_x(world, at.x);
    return bsearch(&at, bodies->loose.items, (size_t)bodies->loose.count, sizeof at,
                   compare_places);
}

// Cells that a blast has pushed become a body at once.
static void create_pushed(World *world) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->pushes.count; i++)
        if (was_loose(world, bodies->pushes.items[i].cell))
            create_from_loose(world, bodies->pushes.items[i].cell);
}

void bodies_create(World *world) {
    if (world->bodies) world->bodies->cells_waiting = 0;
    if (!find_loose(world)) return;
    merge_hinges(world);
    leave_huge_pieces_fixed(world);
    const Point *first = world->bodies->loose.items, *end = first + world->bodies->loose.count;
    create_pushed(world);
    const bool ready = any_has_hardened(world);
    age_young(world, ready);
    if (ready) {
        create_rope_cores(world);
        create_pieces(world);
        release(world, 0);
    }
    for (const Point *at = first; at < end; at++) {
        if (owner_at(world, *at) == GROUND) continue;
        set_age(world, *at, 0);
        if (world->bodies->counts[STRUCTURE_ROPE]) ties_make(world, *at, was_loose);
    }
    hinges_attach_new(world);
}

bool world_take_overflow(World *world) {
    const bool overflowed = world->overflowed;
    world->overflowed = false;
    return overflowed;
}
