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

int sheet_mark_outside(Sheet *sheet) {
    const int width = sheet->area.width, size = width * sheet->area.height;
    sheet->search++;
    for (int x = 0; x < width; x++) {
        sheet_spread(sheet, x);
        sheet_spread(sheet, size - 1 - x);
    }
    for (int left = 0; left < size; left += width) {
        sheet_spread(sheet, left);
        sheet_spread(sheet, left + width - 1);
    }
    int walled_in = 0;
    for (int i = 0; i < size; i++)
        walled_in += !sheet->cells[i].number && sheet->cells[i].search != sheet->search;
    return walled_in;
}
