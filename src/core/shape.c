// The cells that an edit covers, as spans of rows.
#include "core/world.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const World *world;
    SpanVisitor *visit;
    void *context;
} Tracer;

typedef struct {
    int left, right;
} Extent;

// Clips a span to the world. What crosses a wrapped edge comes in at the other side.
static void emit(const Tracer *tracer, int y, int left, int right) {
    const World *world = tracer->world;
    if (y < 0 || y >= world->height || left > right) return;
    if (world->edges == EDGES_WRAP) {
        const int count = min_int(right - left + 1, world->width);
        left = wrap_x(world, left);
        right = left + count - 1;
        if (right >= world->width) tracer->visit(tracer->context, y, 0, right - world->width);
    }
    left = max_int(left, 0);
    right = min_int(right, world->width - 1);
    if (left <= right) tracer->visit(tracer->context, y, left, right);
}

// How many cells a row of a box, or of the ellipse within it, leaves out at each end.
static int inset(bool round, int64_t width, int64_t height, int row) {
    if (row < 0 || row >= height || width <= 0) return WORLD_MAX_SIDE;
    const int64_t dy = 2 * row + 1 - height;
    const bool is_widest = dy * dy <= 1; // even the flattest ellipse touches its box there
    int low = 0, high = round && !is_widest ? (int)(width - 1) / 2 : 0;
    while (low < high) {
        const int middle = (low + high) / 2;
        const int64_t dx = 2 * middle + 1 - width;
        if (dx * dx * height * height <= width * width * (height * height - dy * dy))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void trace_outline(const Tracer *tracer, const Edit *edit) {
    const bool round = edit->shape == SHAPE_ELLIPSE || edit->shape == SHAPE_DISC;
    const bool filled = edit->shape == SHAPE_BLOCK || edit->shape == SHAPE_DISC;
    const int left = min_int(edit->x0, edit->x1), right = max_int(edit->x0, edit->x1);
    const int bottom = min_int(edit->y0, edit->y1);
    const int width = right - left + 1, height = abs(edit->y1 - edit->y0) + 1 + edit->tall;
    const int rim = filled ? height : edit->size;
    for (int row = 0; row < height; row++) {
        const int outer = inset(round, width, height, row);
        int inner = rim + inset(round, width - 2 * rim, height - 2 * rim, row - rim);
        // Reaching the next row's end leaves no gap where the curve is shallow.
        inner = max_int(inner, inset(round, width, height, row - 1));
        inner = max_int(inner, inset(round, width, height, row + 1));
        inner = max_int(inner, outer + 1);
        if (2 * inner >= width) {
            emit(tracer, bottom + row, left + outer, right - outer);
        } else {
            emit(tracer, bottom + row, left + outer, left + inner - 1);
            emit(tracer, bottom + row, right - inner + 1, right - outer);
        }
    }
}

// `step` out of `steps` of a distance, rounded to the nearest.
static int part_of(int distance, int step, int steps) {
    const int part = steps ? (2 * abs(distance) * step + steps) / (2 * steps) : 0;
    return distance < 0 ? -part : part;
}

// A tip swept along a line covers one span of each row. The sweep starts at the lower end, so
// that the cells do not depend on which end was drawn first.
static bool trace_line(const Tracer *tracer, const Edit *edit) {
    const int radius = edit->size - 1, width = 2 * radius + 1;
    const int below = edit->tall ? radius & ~1 : radius; // a tall tip fills whole characters
    const int height = 2 * below + 1 + edit->tall;
    const bool rises = edit->y0 <= edit->y1;
    const int start = rises ? edit->x0 : edit->x1, end = rises ? edit->x1 : edit->x0;
    const int dx = end - start, dy = abs(edit->y1 - edit->y0);
    const int steps = max_int(abs(dx), dy), rows = dy + height;
    const int lowest = min_int(edit->y0, edit->y1);
    Extent *extents = calloc(rows, sizeof *extents);
    if (!extents) return false;
    for (int row = 0; row < rows; row++) extents[row] = (Extent){INT_MAX, INT_MIN};
    for (int row = 0; row < height; row++) {
        const int half = radius - inset(!edit->square, width, height, row);
        for (int step = 0; step <= steps; step++) {
            const int x = start + part_of(dx, step, steps);
            Extent *extent = &extents[part_of(dy, step, steps) + row];
            *extent = (Extent){min_int(extent->left, x - half), max_int(extent->right, x + half)};
        }
    }
    for (int row = 0; row < rows; row++)
        emit(tracer, lowest - below + row, extents[row].left, extents[row].right);
    free(extents);
    return true;
}

typedef struct {
    int x, y;
} Seed;

// Places count from the corner of the area that the flood may reach.
typedef struct {
    Rect area;
    bool wraps; // the ends of its rows are joined
    bool *open; // of the material, and not yet reached
    LIST(Seed) seeds;
} Flood;

static bool *flood_row(const Flood *flood, int y) {
    return flood->open + y * flood->area.width;
}

// The first place from `x` on that is open, or shut; `end` if there is none before it.
static int find_in_row(const bool *row, int x, int end, bool open) {
    const bool *found = memchr(row + x, open, end - x);
    return found ? (int)(found - row) : end;
}

// Notes one cell of each open stretch of a row, from `x` to before `end`.
static bool flood_sow(Flood *flood, int y, int x, int end) {
    if (y < 0 || y >= flood->area.height) return true;
    const bool *row = flood_row(flood, y);
    while ((x = find_in_row(row, x, end, true)) < end) {
        if (!LIST_ADD(flood->seeds, (Seed){x, y})) return false;
        x = find_in_row(row, x, end, false);
    }
    return true;
}

static bool flood_open(Flood *flood, const World *world, Kind kind) {
    const Rect area = flood->area;
    flood->open = malloc((size_t)area.width * area.height);
    for (int y = 0; flood->open && y < area.height; y++) {
        const uint8_t *kinds = plane_row(world, PLANE_KIND, area.y + y);
        bool *row = flood_row(flood, y);
        const int first = wrap_x(world, area.x), near = min_int(area.width, world->width - first);
        for (int x = 0; x < near; x++) row[x] = kinds[first + x] == kind;
        for (int x = near; x < area.width; x++) row[x] = kinds[x - near] == kind;
    }
    return flood->open;
}

static Flood flood_around(const World *world, int x, int y, int reach) {
    Rect area = {x - reach, max_int(y - reach, 0), 2 * reach + 1, 0};
    area.height = min_int(y + reach + 1, world->height) - area.y;
    if (world->edges != EDGES_WRAP) {
        area.x = max_int(area.x, 0);
        area.width = min_int(x + reach + 1, world->width) - area.x;
    } else if (area.width >= world->width) {
        return (Flood){.area = {0, area.y, world->width, area.height}, .wraps = true};
    }
    return (Flood){.area = area};
}

static bool trace_flood(const Tracer *tracer, int x, int y, int reach) {
    const World *world = tracer->world;
    if (!world_contains(world, x, y)) return true;
    Flood flood = flood_around(world, x, y, reach);
    const Rect area = flood.area;
    bool ok = flood_open(&flood, world, kind_at(world, x, y)) &&
              flood_sow(&flood, y - area.y, x - area.x, x - area.x + 1);
    while (ok && flood.seeds.count) {
        const Seed seed = flood.seeds.items[--flood.seeds.count];
        bool *row = flood_row(&flood, seed.y);
        if (!row[seed.x]) continue;
        int left = seed.x;
        while (left > 0 && row[left - 1]) left--;
        const int end = find_in_row(row, seed.x, area.width, false);
        memset(row + left, false, end - left);
        emit(tracer, area.y + seed.y, area.x + left, area.x + end - 1);
        ok = flood_sow(&flood, seed.y - 1, left, end) && flood_sow(&flood, seed.y + 1, left, end);
        if (ok && flood.wraps && left == 0)
            ok = flood_sow(&flood, seed.y, area.width - 1, area.width);
        if (ok && flood.wraps && end == area.width) ok = flood_sow(&flood, seed.y, 0, 1);
    }
    free(flood.open);
    free(flood.seeds.items);
    return ok;
}

bool edit_trace(const World *world, const Edit *edit, int reach, SpanVisitor *visit,
                void *context) {
    const Tracer tracer = {world, visit, context};
    if (edit->shape == SHAPE_LINE) return trace_line(&tracer, edit);
    if (edit->shape == SHAPE_FLOOD) return trace_flood(&tracer, edit->x1, edit->y1, reach);
    trace_outline(&tracer, edit);
    return true;
}
