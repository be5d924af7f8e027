#include "core/cell.h"

#include <string.h>

bool world_contains(const World *world, int x, int y) {
    return is_inside(world, x, y);
}

static inline Cell read_cell(const World *world, const uint8_t *at) {
    Cell cell = {
        .kind = *at,
        .shade = cell_byte(world, at, PLANE_TRAITS) & TRAIT_SHADE,
        .vx = (int8_t)cell_vx(world, at),
        .vy = (int8_t)cell_vy(world, at),
        .amount = (uint16_t)cell_amount(world, at),
    };
    if (world->planes_in_use > PLAIN_PLANES) {
        cell.heat = (int16_t)cell_word(world, at, PLANE_HEAT_LOW);
        cell.aux = cell_word(world, at, PLANE_AUX_LOW);
        cell.holds = cell_byte(world, at, PLANE_HOLDS);
    }
    return cell;
}

Cell world_get(const World *world, int x, int y) {
    if (!is_inside(world, x, y)) return (Cell){0};
    return read_cell(world, plane_row(world, PLANE_KIND, y) + x);
}

void world_get_row(const World *world, int x, int y, int count, Cell *restrict cells) {
    const uint8_t *at = plane_row(world, PLANE_KIND, y) + x;
    for (int i = 0; i < count; i++) cells[i] = read_cell(world, at + i);
}

void world_set_kind(World *world, int x, int y, Kind kind, uint8_t shade) {
    const uint8_t traits = world->traits[kind];
    uint8_t *at = plane_row(world, PLANE_KIND, y) + x;
    *at = kind;
    cell_set_byte(world, at, PLANE_TRAITS, traits | shade);
    world->present[kind] = true;
    world->phases |= phase_bit(traits);
}

// Brings each value into its range, so that no caller can break a law.
static void write_cell(World *world, int x, int y, Cell cell) {
    cell.heat = (int16_t)clamp_int(cell.heat, HEAT_MIN, HEAT_MAX);
    if (cell.kind == KIND_AIR || cell.kind >= world->materials.count)
        cell = (Cell){.heat = cell.heat};
    else
        cell.amount = (uint16_t)clamp_int(cell.amount, 1, AMOUNT_FULL);
    const int top_speed = world->traits[cell.kind] >= TRAIT_SOLID ? 0 : SPEED_MAX;
    uint8_t *at = plane_row(world, PLANE_KIND, y) + x;
    world_set_kind(world, x, y, cell.kind, (uint8_t)min_int(cell.shade, SHADES - 1));
    cell_set_byte(world, at, PLANE_VX, clamp_int(cell.vx, -top_speed, top_speed));
    cell_set_byte(world, at, PLANE_VY, clamp_int(cell.vy, -top_speed, top_speed));
    cell_set_word(world, at, PLANE_AMOUNT_LOW, cell.amount);
    if (cell.heat || cell.aux || cell.holds) world->planes_in_use = PLANE_COUNT;
    if (world->planes_in_use == PLAIN_PLANES) return;
    cell_set_word(world, at, PLANE_HEAT_LOW, cell.heat);
    cell_set_word(world, at, PLANE_AUX_LOW, cell.aux);
    world->has_charge |= cell.aux && world->materials.of[cell.kind].resistance;
    cell_set_byte(world, at, PLANE_HOLDS, cell.holds < world->materials.count ? cell.holds : 0);
}

void world_set(World *world, int x, int y, Cell cell) {
    if (!is_inside(world, x, y)) return;
    write_cell(world, x, y, cell);
    marks_add(&world->marks, x, y, MARK_CHANGED);
}

void world_set_row(World *world, int x, int y, int count, const Cell *cells) {
    for (int i = 0; i < count; i++) write_cell(world, x + i, y, cells[i]);
    marks_add_area(&world->marks, (Rect){x, y, count, 1}, MARK_CHANGED);
}

static uint8_t fresh_shade(const World *world, int x, int y) {
    return (uint8_t)(world_random(world, x, y, 0) % SHADES);
}

void world_fill_row(World *world, int x, int y, int count, Cell cell) {
    cell.shade = 0;
    write_cell(world, x, y, cell);
    marks_add_area(&world->marks, (Rect){x, y, count, 1}, MARK_CHANGED);
    for (int plane = 0; count > 1 && plane < world->planes_in_use; plane++) {
        uint8_t *bytes = plane_row(world, plane, y) + x;
        memset(bytes, *bytes, count);
    }
    if (kind_at(world, x, y) == KIND_AIR) return;
    // Whole blocks, away from the planes, are what the compiler turns into vectors.
    enum { BLOCK = 16 };
    uint8_t *traits = plane_row(world, PLANE_TRAITS, y) + x;
    int done = 0;
    for (; done + BLOCK <= count; done += BLOCK) {
        uint8_t shades[BLOCK];
        for (int i = 0; i < BLOCK; i++) shades[i] = fresh_shade(world, x + done + i, y);
        for (int i = 0; i < BLOCK; i++) traits[done + i] |= shades[i];
    }
    for (; done < count; done++) traits[done] |= fresh_shade(world, x + done, y);
}

Cell world_fresh(const World *world, Kind kind, int x, int y) {
    if (kind == KIND_AIR) return (Cell){0};
    const Material *material = &world->materials.of[kind];
    return (Cell){
        .kind = kind,
        .shade = fresh_shade(world, x, y),
        .amount = AMOUNT_FULL,
        .heat = material->heat,
        .aux = material->life,
    };
}

void world_swap(World *world, int x0, int y0, int x1, int y1) {
    x0 = wrap_x(world, x0);
    x1 = wrap_x(world, x1);
    if (!is_inside(world, x0, y0) || !is_inside(world, x1, y1)) {
        if (world->edges != EDGES_OPEN) return;
        world_set(world, x0, y0, (Cell){0});
        world_set(world, x1, y1, (Cell){0});
        return;
    }
    uint8_t *a = plane_row(world, PLANE_KIND, y0) + x0, *b = plane_row(world, PLANE_KIND, y1) + x1;
    const ptrdiff_t stride = world->plane_stride, end = world->planes_in_use * stride;
    for (ptrdiff_t plane = 0; plane < end; plane += stride) {
        const uint8_t held = a[plane];
        a[plane] = b[plane];
        b[plane] = held;
    }
    marks_add(&world->marks, x0, y0, MARK_CHANGED);
    marks_add(&world->marks, x1, y1, MARK_CHANGED);
}
