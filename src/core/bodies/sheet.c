#include "core/bodies/sheet.h"

#include <string.h>

bool sheet_open(World *world, Rect area, Sheet *sheet) {
    Bodies *bodies = world->bodies;
    const int count = area.width * area.height;
    if (!RESERVE(world, bodies->sheet, count) || !RESERVE(world, bodies->queue, count))
        return false;
    *sheet = (Sheet){area, bodies->sheet.items, bodies->queue.items, 0};
    memset(sheet->cells, 0, (size_t)count * sizeof *sheet->cells);
    return true;
}

static void reach(Sheet *sheet, int index, int *count) {
    SheetCell *cell = &sheet->cells[index];
    if (cell->number || cell->search == sheet->search) return;
    cell->search = sheet->search;
    sheet->queue[(*count)++] = index;
}

// A step off the end of a row comes to the other edge, which only a search of the outside reaches.
void sheet_spread(Sheet *sheet, int from) {
    if (sheet->cells[from].search == sheet->search) return;
    const int width = sheet->area.width, size = width * sheet->area.height;
    const int steps[] = {-1, 1, -width, width};
    int count = 0;
    reach(sheet, from, &count);
    for (int next = 0; next < count; next++) {
        for (int i = 0; i < 4; i++) {
            const int index = sheet->queue[next] + steps[i];
            if (index >= 0 && index < size) reach(sheet, index, &count);
        }
    }
}

int sheet_groups_at(const Sheet *sheet, int index) {
    unsigned filled = 0;
#pragma GCC unroll 8
    for (int i = 0; i < AROUND_COUNT; i++) {
        const Point step = point_around((Point){0, 0}, i);
        filled |= (unsigned)(sheet->cells[index + step.y * sheet->area.width + step.x].number != 0)
                  << i;
    }
    return groups_around(filled);
}

bool sheet_is_free_near(const Sheet *sheet, Point at, int reach) {
    for (int y = at.y - reach; y <= at.y + reach; y++)
        for (int x = at.x - reach; x <= at.x + reach; x++)
            if (rect_holds(sheet->area, (Point){x, y}) &&
                !sheet->cells[sheet_index(sheet, (Point){x, y})].blocked)
                return true;
    return false;
}
