#include "view/surface/dot_grid.h"

#include "view/surface/hero_sprite.h"

#include <string.h>

// Dots of a row, from one column up to another.
typedef struct {
    int from, to;
} Columns;

static Columns columns_join(Columns a, Columns b) {
    if (a.from >= a.to) return b;
    if (b.from >= b.to) return a;
    return (Columns){min_int(a.from, b.from), max_int(a.to, b.to)};
}

static void free_buffers(DotGrid *grid) {
    free(grid->dot_storage);
    free(grid->depth_storage);
    free(grid->cells);
    free(grid->weights);
    free(grid->patches.flags);
}

void dot_grid_free(DotGrid *grid) {
    free_buffers(grid);
    changes_close(&grid->changes);
    *grid = (DotGrid){0};
}

bool dot_grid_reset(DotGrid *grid, Rect area, int span, Lens lens) {
    const int cols = div_up(area.width, PATCH_WIDTH), rows = div_up(area.height, PATCH_HEIGHT);
    const int stride = cols * PATCH_WIDTH + 2 * DOT_BORDER;
    const size_t count = (size_t)stride * (rows * PATCH_HEIGHT + 2 * DOT_BORDER);
    free_buffers(grid);
    *grid = (DotGrid){
        .area = area,
        .span = span,
        .lens = lens,
        .stride = stride,
        .patches = {cols, rows, calloc((size_t)cols, (size_t)rows)},
        .changes = grid->changes,
        .dot_storage = calloc(count, sizeof(Dot)),
        .depth_storage = calloc(count, 1),
        .cells = calloc((size_t)stride, sizeof(Cell)),
        .weights = calloc((size_t)stride, sizeof(int)),
        .unread = true,
    };
    if (!grid->patches.flags || !grid->dot_storage || !grid->depth_storage || !grid->cells ||
        !grid->weights)
        return false;
    grid->dots = grid->dot_storage + DOT_BORDER * (stride + 1);
    grid->depths = grid->depth_storage + DOT_BORDER * (stride + 1);
    return true;
}

// One cell for each of `count` squares from (x, y) rightward. Kinds are numbered from gases to
// solids, so by taking the highest no wall is lost, however thin.
static void read_squares(const World *world, int x, int y, int span, int count, Cell *cells) {
    const int width = min_int(count * span, world_width(world) - x);
    const int top = min_int(y + span, world_height(world));
    Kind highest[WORLD_MAX_SIDE];
    world_highest_kinds(world, (Rect){x, y, width, top - y}, highest);
    for (int i = 0; i < count; i++) {
        int best = i * span;
        for (int at = best + 1; at < min_int((i + 1) * span, width); at++)
            if (highest[at] > highest[best]) best = at;
        int row = y;
        do cells[i] = world_get(world, x + best, row++);
        while (cells[i].kind != highest[best]);
    }
}

static void read_cells(DotGrid *grid, const World *world, int y, Columns part) {
    const int x = (grid->area.x + part.from) * grid->span, count = part.to - part.from;
    const int bottom = (grid->area.y + y) * grid->span;
    if (grid->span == 1)
        world_get_row(world, x, bottom, count, grid->cells + part.from);
    else
        read_squares(world, x, bottom, grid->span, count, grid->cells + part.from);
    if (grid->lens == LENS_PRESSURE)
        heatmap_weigh_row(world, (Point){x, bottom}, grid->cells + part.from, count, grid->span,
                          grid->weights + part.from);
}

// Returns the part that is now different.
static Columns read_dots(DotGrid *grid, const World *world, int y, Columns part) {
    const Materials *materials = world_materials(world);
    Dot *dots = grid->dots + y * grid->stride;
    Columns changed = {0};
    read_cells(grid, world, y, part);
    Dot heroes[WORLD_MAX_SIDE];
    const bool has_heroes = grid->shows_heroes && world_has_heroes(world);
    if (has_heroes) {
        memset(heroes + part.from, 0, sizeof(Dot) * (size_t)(part.to - part.from));
        hero_sprites_lay(world, grid->area.x + part.from, grid->area.y + y, grid->span,
                         part.to - part.from, heroes + part.from);
    }
    for (int x = part.from; x < part.to; x++) {
        const Cell *cell = &grid->cells[x];
        Dot dot = cell->kind == KIND_AIR ? (Dot){0} : dot_of_cell(materials, cell);
        if (grid->lens != LENS_NORMAL)
            dot = heatmap_dot(grid->lens, world, dot, cell, (grid->area.x + x) * grid->span,
                              (grid->area.y + y) * grid->span, grid->weights[x]);
        if (has_heroes && heroes[x].kind) dot = heroes[x];
        if (dot_equals(dot, dots[x])) continue;
        dots[x] = dot;
        changed = (Columns){changed.to ? changed.from : x, x + 1};
    }
    return changed;
}

static void flag_dots(DotGrid *grid, int y, Columns changed) {
    if (changed.from >= changed.to) return;
    const Rect dots = {changed.from, y, changed.to - changed.from, 1};
    const Rect near = {dots.x - DOT_BORDER, y - DOT_BORDER, dots.width + 2 * DOT_BORDER,
                       1 + 2 * DOT_BORDER};
    patches_flag(&grid->patches, dots, PATCH_NEW_DOTS);
    patches_flag(&grid->patches, near, PATCH_STALE);
}

// Matter that meets the world's side or floor has no outline there.
static void pad_row(DotGrid *grid, int y) {
    Dot *dots = grid->dots + y * grid->stride;
    for (int x = -DOT_BORDER; x < 0; x++) dots[x] = dots[0];
    for (int x = grid->area.width; x < grid->stride - DOT_BORDER; x++) dots[x] = dots[x - 1];
    for (int below = 1; below <= DOT_BORDER && y == 0; below++)
        memcpy(dots - DOT_BORDER - below * grid->stride, dots - DOT_BORDER,
               sizeof(Dot) * (size_t)grid->stride);
}

static Columns update_row(DotGrid *grid, const World *world, int y) {
    const int span = grid->span, left = grid->area.x * span, bottom = (grid->area.y + y) * span;
    const int right = left + grid->area.width * span;
    // The world does not report changes in its air.
    const bool all = grid->unread || grid->lens == LENS_PRESSURE || grid->lens == LENS_SPEED;
    // Each step is a whole number of dots, and of the runs in which changes are counted.
    const int step = CHANGE_WIDTH % span ? span * CHANGE_WIDTH : CHANGE_WIDTH;
    Columns changed = {0};
    if (all) {
        changes_take(&grid->changes, world, (Rect){left, bottom, right - left, span});
        changed = read_dots(grid, world, y, (Columns){0, grid->area.width});
        flag_dots(grid, y, changed);
    }
    for (int x = left / step * step; x < right && !all; x += step) {
        if (!changes_take(&grid->changes, world, (Rect){x, bottom, step, span})) continue;
        const Columns part = {max_int(x - left, 0) / span,
                              (min_int(x + step, right) - left) / span};
        const Columns different = read_dots(grid, world, y, part);
        flag_dots(grid, y, different);
        changed = columns_join(changed, different);
    }
    if (changed.from < changed.to) pad_row(grid, y);
    return changed;
}

// The depth under a dot, from the depth over it.
static int deepen(const Tones *tones, Dot dot, int depth) {
    enum { SUNKEN = 2 * CELL_DEPTH };
    const bool matter = tones->looks[dot.kind] & (LOOKS_LIQUID | LOOKS_FIRM);
    // A stream in the open leaves what is under it as it was.
    if (!matter || (dot.tone == TONE_FALLING && depth < SUNKEN))
        return max_int(depth / 2 - CELL_DEPTH, 0);
    return min_int(depth + CELL_DEPTH * (EIGHTHS - dot.hollow) / EIGHTHS, MAX_DEPTH);
}

// Works out the depths of a row from the row above, of which `part` has changed. Depth spreads
// sideways as it goes down, which softens its shadows. Returns the part that changed.
static Columns update_depths(DotGrid *grid, const Tones *tones, int y, Columns part) {
    if (part.from >= part.to) return part;
    const int last = grid->area.width - 1;
    const int from = max_int(part.from - 1, 0), to = min_int(part.to, last) + 1;
    const Dot *dots = grid->dots + (y + 1) * grid->stride;
    uint8_t *depths = grid->depths + y * grid->stride;
    const uint8_t *above = depths + grid->stride;
    uint8_t *flags = grid->patches.flags + y / PATCH_HEIGHT * grid->patches.cols;
    int left = deepen(tones, dots[from - 1], above[max_int(from - 1, 0)]);
    int middle = deepen(tones, dots[from], above[from]);
    Columns changed = {0};
    for (int x = from; x < to; x++) {
        const int right = deepen(tones, dots[x + 1], above[min_int(x + 1, last)]);
        const int depth = (left + 2 * middle + right + 2) / 4;
        left = middle, middle = right;
        if (depth == depths[x]) continue;
        if (depth_step(depth) != depth_step(depths[x])) flags[x / PATCH_WIDTH] |= PATCH_STALE;
        depths[x] = (uint8_t)depth;
        changed = (Columns){changed.to ? changed.from : x, x + 1};
    }
    return changed;
}

void dot_grid_update(DotGrid *grid, const World *world, const Tones *tones) {
    Columns above = {0};
    if (grid->lens == LENS_PRESSURE) memset(grid->weights, 0, sizeof(int) * (size_t)grid->stride);
    for (int y = grid->area.height - 1; y >= 0; y--) {
        const Columns deepened = update_depths(grid, tones, y, above);
        above = columns_join(deepened, update_row(grid, world, y));
    }
    if (grid->unread)
        patches_flag(&grid->patches, (Rect){0, 0, grid->area.width, grid->area.height},
                     PATCH_NEW_DOTS | PATCH_STALE);
    grid->unread = false;
}
