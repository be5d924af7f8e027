#include "core/cell.h"

#include "core/workers.h"

#include <string.h>

bool world_contains(const World *world, int x, int y) {
    return is_inside(world, x, y);
}

Cell world_get(const World *world, int x, int y) {
    return cell_get(world, x, y);
}

void world_get_row(const World *world, int x, int y, int count, Cell *restrict cells) {
    ASSERT(count == 0 || (is_inside(world, x, y) && is_inside(world, x + count - 1, y)));
    const uint8_t *at = plane_row(world, PLANE_KIND, y) + x;
    for (int i = 0; i < count; i++) cells[i] = cell_read(world, at + i);
}

static void list_removal(World *world, const void *cell) {
    world->out_of_memory |= !LIST_ADD(world->removed, *(const RemovedCell *)cell);
}

void cell_note_removal(World *world, int x, int y) {
    const uint8_t *at = plane_row(world, PLANE_KIND, y) + x;
    const RemovedCell cell = {{x, y}, *at, cell_byte(world, at, PLANE_HOLDS)};
    CHANGE_SHARED(world, list_removal, cell);
}

void world_highest_kinds(const World *world, Rect area, Kind *restrict kinds) {
    enum { CHUNK = 16 }; // a loop of fixed length becomes one vector instruction
    memset(kinds, KIND_AIR, (size_t)area.width);
    for (int y = area.y; y < area.y + area.height; y++) {
        const Kind *row = plane_row(world, PLANE_KIND, y) + area.x;
        int x = 0;
        for (; x + CHUNK <= area.width; x += CHUNK)
            for (int i = 0; i < CHUNK; i++)
                kinds[x + i] = row[x + i] > kinds[x + i] ? row[x + i] : kinds[x + i];
        for (; x < area.width; x++) kinds[x] = row[x] > kinds[x] ? row[x] : kinds[x];
    }
}

void world_set(World *world, int x, int y, Cell cell) {
    cell_set(world, x, y, cell);
}

void world_set_row(World *world, int x, int y, int count, const Cell *cells) {
    for (int i = 0; i < count; i++) cell_write(world, x + i, y, cell_made_valid(world, cells[i]));
    marks_add_area(&world->marks, (Rect){x, y, count, 1}, MARK_CHANGED);
}

void world_fill_row(World *world, int x, int y, int count, Cell cell) {
    ASSERT(count > 0 && is_inside(world, x + count - 1, y));
    cell.shade = 0;
    cell.foam = false;
    for (int i = 1; i < count && world->notes_removals; i++)
        if (is_removed_by(world, cell_at(world, x + i, y), cell.kind))
            cell_note_removal(world, x + i, y);
    cell_write(world, x, y, cell_made_valid(world, cell));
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
    return cell_fresh(world, kind, x, y);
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
    cells_swap(world, plane_row(world, PLANE_KIND, y0) + x0, plane_row(world, PLANE_KIND, y1) + x1);
    marks_add(&world->marks, x0, y0, MARK_CHANGED);
    marks_add(&world->marks, x1, y1, MARK_CHANGED);
}
