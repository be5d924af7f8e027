// Quick access to single cells, for rules that run cell by cell.
#pragma once

#include "core/world.h"

// A cell is known by the address of its kind. The place must be inside the halo.
static inline uint8_t *cell_at(const World *world, int x, int y) {
    ASSERT(y >= -HALO_ROWS && y < world->height + HALO_ROWS);
    ASSERT(wrap_x(world, x) >= -HALO && wrap_x(world, x) < world->width + HALO);
    return world->origin + y * world->row_stride + wrap_x(world, x);
}

static inline uint8_t cell_byte(const World *world, const uint8_t *cell, Plane plane) {
    return cell[plane * world->plane_stride];
}

static inline void cell_set_byte(const World *world, uint8_t *cell, Plane plane, int value) {
    cell[plane * world->plane_stride] = (uint8_t)value;
}

// The 16-bit value that starts at one of the _LOW planes.
static inline uint16_t cell_word(const World *world, const uint8_t *cell, Plane low) {
    return (uint16_t)(cell_byte(world, cell, low) | cell_byte(world, cell, low + 1) << 8);
}

static inline void cell_set_word(const World *world, uint8_t *cell, Plane low, int value) {
    cell_set_byte(world, cell, low, value);
    cell_set_byte(world, cell, low + 1, (uint16_t)value >> 8);
}

// One of TRAIT_AIR to TRAIT_SOLID.
static inline int cell_phase(const World *world, const uint8_t *cell) {
    return cell_byte(world, cell, PLANE_TRAITS) & TRAIT_PHASE;
}

static inline int cell_friction(const World *world, const uint8_t *cell) {
    return (cell_byte(world, cell, PLANE_TRAITS) & TRAIT_FRICTION) >> TRAIT_FRICTION_SHIFT;
}

static inline int cell_amount(const World *world, const uint8_t *cell) {
    return cell_word(world, cell, PLANE_AMOUNT_LOW);
}

static inline int cell_vx(const World *world, const uint8_t *cell) {
    return (int8_t)cell_byte(world, cell, PLANE_VX);
}

static inline int cell_vy(const World *world, const uint8_t *cell) {
    return (int8_t)cell_byte(world, cell, PLANE_VY);
}

// Takes a liquid.
static inline void cell_set_foam(const World *world, uint8_t *cell) {
    cell_set_byte(world, cell, PLANE_TRAITS, cell_byte(world, cell, PLANE_TRAITS) | SHADE_FOAM);
}

// Air or gas.
static inline bool cell_is_open(const World *world, const uint8_t *cell) {
    return cell_byte(world, cell, PLANE_TRAITS) < TRAIT_LIQUID;
}

static inline bool is_inside(const World *world, int x, int y) {
    return (unsigned)x < (unsigned)world->width && (unsigned)y < (unsigned)world->height;
}

// Whether all the cells round one are between the edges.
static inline bool is_interior(const World *world, Point at) {
    return at.x > 0 && at.y > 0 && at.x < world->width - 1 && at.y < world->height - 1;
}

// Notes a change to a cell that is inside, or across a wrapped edge.
static inline void cell_changed(World *world, int x, int y) {
    marks_add(&world->marks, wrap_x(world, x), y, MARK_CHANGED);
}

// The cell whose bytes lie `stride` apart. Those after the first `planes` are zero.
static inline Cell cell_gather(const uint8_t *at, ptrdiff_t stride, int planes) {
    const uint8_t shade = at[PLANE_TRAITS * stride] & TRAIT_SHADE;
    Cell cell = {
        .kind = *at,
        .shade = shade == SHADE_FOAM ? 0 : shade,
        .foam = shade == SHADE_FOAM,
        .vx = (int8_t)at[PLANE_VX * stride],
        .vy = (int8_t)at[PLANE_VY * stride],
        .amount = (uint16_t)(at[PLANE_AMOUNT_LOW * stride] | at[PLANE_AMOUNT_HIGH * stride] << 8),
    };
    if (planes > PLAIN_PLANES) {
        cell.heat = (int16_t)(at[PLANE_HEAT_LOW * stride] | at[PLANE_HEAT_HIGH * stride] << 8);
        cell.aux = (uint16_t)(at[PLANE_AUX_LOW * stride] | at[PLANE_AUX_HIGH * stride] << 8);
        cell.holds = at[PLANE_HOLDS * stride];
    }
    return cell;
}

static inline Cell cell_read(const World *world, const uint8_t *at) {
    return cell_gather(at, world->plane_stride, world->planes_in_use);
}

static inline uint8_t fresh_shade(const World *world, int x, int y) {
    return (uint8_t)(world_random(world, x, y, 0) % SHADES);
}

// The one statement of what a valid cell is: each value brought into its range.
static inline Cell cell_made_valid(const World *world, Cell cell) {
    cell.heat = (int16_t)clamp_int(cell.heat, HEAT_MIN, HEAT_MAX);
    if (cell.kind == KIND_AIR || cell.kind >= world->materials.count)
        return (Cell){.heat = cell.heat};
    const int top_speed = world->traits[cell.kind] >= TRAIT_SOLID ? 0 : SPEED_MAX;
    cell.foam &= (world->traits[cell.kind] & TRAIT_PHASE) == TRAIT_LIQUID;
    cell.shade = cell.foam ? 0 : (uint8_t)min_int(cell.shade, SHADES - 1);
    cell.vx = (int8_t)clamp_int(cell.vx, -top_speed, top_speed);
    cell.vy = (int8_t)clamp_int(cell.vy, -top_speed, top_speed);
    cell.amount = (uint16_t)clamp_int(cell.amount, 1, AMOUNT_FULL);
    if (cell.holds >= world->materials.count) cell.holds = KIND_AIR;
    return cell;
}

static inline Cell cell_fresh(const World *world, Kind kind, int x, int y) {
    const Material *material = &world->materials.of[kind];
    const Cell cell = {
        .kind = kind,
        .shade = fresh_shade(world, x, y),
        .amount = AMOUNT_FULL,
        .heat = material->heat,
        .aux = material->life,
    };
    return kind == KIND_AIR ? (Cell){0} : cell;
}

// Lists a solid that is about to be destroyed, for the search for what it held up.
void cell_note_removal(World *world, int x, int y);

static inline bool is_removed_by(const World *world, const uint8_t *cell, Kind kind) {
    return cell_phase(world, cell) == TRAIT_SOLID && world->notes_removals &&
           world->traits[kind] < TRAIT_SOLID;
}

static inline void world_note_kind(World *world, Kind kind) {
    world->present[kind] = true;
    world->phases |= phase_bit(world->traits[kind]);
}

// Stores a valid cell inside the world, with no mark, and notes what the kernels must be ready for.
static inline void cell_write(World *world, int x, int y, Cell cell) {
    ASSERT(is_inside(world, x, y));
    uint8_t *at = plane_row(world, PLANE_KIND, y) + x;
    if (is_removed_by(world, at, cell.kind)) cell_note_removal(world, x, y);
    const uint8_t traits = world->traits[cell.kind];
    world_note_kind(world, cell.kind);
    if (world->materials.of[cell.kind].resistance && cell.aux) world->has_charge = true;
    if (world->planes_in_use == PLAIN_PLANES && (cell.heat || cell.aux || cell.holds))
        world->planes_in_use = PLANE_COUNT;
    const int bytes[PLANE_COUNT] = {
        [PLANE_KIND] = cell.kind,
        [PLANE_TRAITS] = traits | (cell.foam ? SHADE_FOAM : cell.shade),
        [PLANE_VX] = cell.vx,
        [PLANE_VY] = cell.vy,
        [PLANE_AMOUNT_LOW] = cell.amount,
        [PLANE_AMOUNT_HIGH] = cell.amount >> 8,
        [PLANE_HEAT_LOW] = cell.heat,
        [PLANE_HEAT_HIGH] = (uint16_t)cell.heat >> 8,
        [PLANE_AUX_LOW] = cell.aux,
        [PLANE_AUX_HIGH] = cell.aux >> 8,
        [PLANE_HOLDS] = cell.holds,
    };
    const ptrdiff_t stride = world->plane_stride;
    const int planes = world->planes_in_use;
#pragma GCC unroll 16
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        if (plane == PLAIN_PLANES && planes == PLAIN_PLANES) return;
        at[plane * stride] = (uint8_t)bytes[plane];
    }
}

// The same as world_get and world_set.

static inline Cell cell_get(const World *world, int x, int y) {
    if (!is_inside(world, x, y)) return (Cell){0};
    return cell_read(world, plane_row(world, PLANE_KIND, y) + x);
}

static inline void cell_set(World *world, int x, int y, Cell cell) {
    if (!is_inside(world, x, y)) return;
    cell_write(world, x, y, cell_made_valid(world, cell));
    marks_add(&world->marks, x, y, MARK_CHANGED);
}

// Exchanges two cells, and marks neither.
static inline void cells_swap(const World *world, uint8_t *a, uint8_t *b) {
    const ptrdiff_t stride = world->plane_stride;
    const int planes = world->planes_in_use;
#pragma GCC unroll 16
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        if (plane == PLAIN_PLANES && planes == PLAIN_PLANES) return;
        const uint8_t held = a[plane * stride];
        a[plane * stride] = b[plane * stride];
        b[plane * stride] = held;
    }
}

// The same by place, and with marks. One that is taken across an open edge is lost.
void world_swap(World *world, int x0, int y0, int x1, int y1);
