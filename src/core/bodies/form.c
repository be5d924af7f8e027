// Loose cells of a structure set into bodies, once no brush has touched them for a moment.
#include "core/bodies/grid.h"
#include "core/bodies/piece.h"

#include <limits.h>
#include <string.h>

enum {
    SETTING_TICKS = 3,
    // Past these a piece is ground, such as a flood fill makes: it would take seconds to move.
    MAX_BLOCK_CELLS = MAX_BODY_SIDE * MAX_BODY_SIDE,
    MAX_LUMP_CELLS = 2048, // of rope or balls, unless it is a line
    LINE_THICKNESS = 4,
};

static bool keeps_age(const World *world, Point at) {
    const Material *material = material_at(world, at.x, at.y);
    return material->structure && !material->life && !material->directed;
}

static int age_at(const World *world, Point at) {
    if (!keeps_age(world, at)) return SETTING_TICKS;
    return cell_word(world, cell_at(world, at.x, at.y), PLANE_AUX_LOW);
}

static void set_age(World *world, Point at, int age) {
    if (age != AGE_FIXED && !keeps_age(world, at)) return;
    Cell cell = get_at(world, at);
    cell.aux = (uint16_t)age;
    set_at(world, at, cell);
}

static void find_in_row(World *world, int y, Span span, Kind kind) {
    const uint8_t *row = plane_row(world, PLANE_KIND, y);
    const uint8_t *end = row + min_int(span.to, world->width);
    for (const uint8_t *cell = row + span.from; cell < end; cell++) {
        if (*cell != kind && !(cell = memchr(cell, kind, (size_t)(end - cell)))) return;
        const Point at = {(int)(cell - row), y};
        if (!bodies_open(world)) return;
        if (*owner_slot(world, at) != GROUND || is_fixed(world, at)) continue;
        // All stay awake, so the order in which they set does not depend on what else is.
        marks_add(&world->marks, at.x, at.y, WAKE_MOTION);
        if (!APPEND(world, world->bodies->loose, at)) return;
    }
}

static int compare_places(const void *a, const void *b) {
    const Point *first = a, *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

static bool find_loose(World *world) {
    Kind kinds[MAX_KINDS];
    int kind_count = 0;
    for (int kind = 0; kind < world->materials.count; kind++)
        if (world->present[kind] && world->materials.of[kind].structure)
            kinds[kind_count++] = (Kind)kind;
    if (world->bodies) world->bodies->loose.count = 0;
    for (int y = 0; kind_count && y < world->height; y++) {
        Span spans[MAX_SPANS];
        const int count = marks_spans(world, y, WAKE_MOTION, spans);
        for (int i = 0; i < count * kind_count; i++)
            find_in_row(world, y, spans[i / kind_count], kinds[i % kind_count]);
    }
    Bodies *bodies = world->bodies;
    if (!bodies || !bodies->loose.count) return false;
    qsort(bodies->loose.items, (size_t)bodies->loose.count, sizeof(Point), compare_places);
    return true;
}

// One young cell holds back all that it is joined to, so a stroke becomes one body when it ends.
static void hold_young(World *world) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->loose.count; i++) {
        const Point at = bodies->loose.items[i];
        const int age = age_at(world, at);
        if (age >= SETTING_TICKS) continue;
        set_age(world, at, age + 1);
        if (owner_at(world, at) == GROUND) piece_gather(world, at, INT_MAX, OWNER_HELD);
    }
}

static bool is_loose(const World *world, Point at) {
    return owner_at(world, at) == GROUND && !is_fixed(world, at);
}

static bool piece_is_too_large(const World *world) {
    const int count = world->bodies->piece.count;
    if (count <= MAX_LUMP_CELLS) return false;
    const Rect box = piece_bounds(world->bodies);
    if (matter_at(world, world->bodies->piece.items[0])->structure == STRUCTURE_BLOCK)
        return count > MAX_BLOCK_CELLS;
    return count > LINE_THICKNESS * (box.width + box.height);
}

static void release(World *world, int owner) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->loose.count; i++)
        if (owner_at(world, bodies->loose.items[i]) == owner)
            piece_gather(world, bodies->loose.items[i], INT_MAX, GROUND);
}

static void fix_masses(World *world) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->loose.count; i++) {
        if (!is_loose(world, bodies->loose.items[i])) continue;
        piece_gather(world, bodies->loose.items[i], INT_MAX, OWNER_GATHERED);
        if (!piece_is_too_large(world)) continue;
        for (int cell = 0; cell < bodies->piece.count; cell++)
            set_age(world, bodies->piece.items[cell], AGE_FIXED);
        piece_give(world, GROUND);
    }
    release(world, OWNER_GATHERED);
}

static void set_loose(World *world, Point at) {
    if (!is_loose(world, at)) return;
    if (bodies_are_full(world))
        set_age(world, at, AGE_FIXED);
    else
        piece_form(world, at, MAX_BALL_SIDE);
}

static bool was_loose(const Bodies *bodies, Point at) {
    return bsearch(&at, bodies->loose.items, (size_t)bodies->loose.count, sizeof at,
                   compare_places);
}

// A blast does not wait.
static void set_pushed(World *world) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->pushes.count; i++)
        if (was_loose(bodies, bodies->pushes.items[i].cell))
            set_loose(world, bodies->pushes.items[i].cell);
}

static bool is_later_loose(const World *world, Point neighbour, Point cell) {
    neighbour.x = wrap_x(world, neighbour.x);
    return compare_places(&neighbour, &cell) > 0 && was_loose(world->bodies, neighbour);
}

void bodies_form(World *world) {
    if (!find_loose(world)) return;
    const Point *first = world->bodies->loose.items, *end = first + world->bodies->loose.count;
    fix_masses(world);
    set_pushed(world);
    hold_young(world);
    for (const Point *at = first; at < end; at++) set_loose(world, *at);
    release(world, OWNER_HELD);
    for (const Point *at = first; at < end; at++) {
        if (owner_at(world, *at) == GROUND) continue;
        set_age(world, *at, 0);
        ties_make(world, *at, is_later_loose);
    }
}
