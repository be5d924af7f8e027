#include "view/viewport_cache.h"

#include "view/heatmap.h"

#include <stdlib.h>
#include <string.h>

enum { SHADING_ROWS = 48, MAX_PROBES = 8 };

void viewport_cache_free(ViewportCache *cache) {
    free(cache->unlit);
    free(cache->dots);
    free(cache->depths);
    free(cache->cells);
    free(cache->weights);
    free(cache->fresh);
    free(cache->changed);
    changes_close(&cache->changes);
    *cache = (ViewportCache){0};
}

ColumnRange column_range_join(ColumnRange a, ColumnRange b) {
    if (a.from >= a.to) return b;
    if (b.from >= b.to) return a;
    return (ColumnRange){min_int(a.from, b.from), max_int(a.to, b.to)};
}

Viewport viewport_fitting(const World *world, int width, int height) {
    const int span =
        max_int(div_up(world_width(world), width), div_up(world_height(world), height));
    const int margin = (width - div_up(world_width(world), span)) / 2;
    return (Viewport){-margin * span, 0, width, height, span, LENS_NORMAL};
}

static bool reallocate(ViewportCache *cache, const World *world, Viewport viewport) {
    const int above = (world_height(world) - viewport.y) / viewport.span - viewport.height;
    const int reach =
        viewport.lens == LENS_PRESSURE ? div_up(DEEPEST_LEVEL, viewport.span) : SHADING_ROWS;
    const int rows = viewport.height + clamp_int(above, 0, reach);
    const size_t width = (size_t)viewport.width + 2, count = width * (rows + 1);
    viewport_cache_free(cache);
    *cache = (ViewportCache){
        .viewport = viewport,
        .rows = rows,
        .unlit = calloc(count, sizeof(Dot)),
        .dots = calloc(count, sizeof(Dot)),
        .depths = calloc(count, sizeof(Depth)),
        .cells = calloc(width, sizeof(Cell)),
        .weights = calloc(width, sizeof(int)),
        .fresh = calloc(width, sizeof(Depth)),
        .changed = calloc(rows + 1, sizeof(ColumnRange)),
    };
    if (cache->unlit && cache->dots && cache->depths && cache->cells && cache->weights &&
        cache->fresh && cache->changed)
        cache->world = world;
    return cache->world != NULL;
}

// The columns whose dots hold any of the cells from `left` up to `right`.
static ColumnRange columns(Viewport viewport, int left, int right) {
    return (ColumnRange){max_int(0, (left - viewport.x) / viewport.span),
                         min_int(viewport.width, div_up(right - viewport.x, viewport.span))};
}

static ColumnRange take_changes(ViewportCache *cache, int y) {
    const World *world = cache->world;
    const Viewport viewport = cache->viewport;
    const int step = round_up(viewport.span, CHANGE_WIDTH);
    const int right = min_int(world_width(world), viewport.x + viewport.width * viewport.span);
    const int bottom = max_int(y, 0),
              height = min_int(y + viewport.span, world_height(world)) - bottom;
    ColumnRange changed = {0};
    for (int x = max_int(viewport.x, 0) / step * step; x < right; x += step) {
        const int width = min_int(step, world_width(world) - x);
        if (changes_take(&cache->changes, world, (Rect){x, bottom, width, height}))
            changed = column_range_join(changed, columns(viewport, x, x + width));
    }
    return changed;
}

// The firmest cell on a square's diagonal, which every wall and floor through it must cross.
static Cell probe(const World *world, int x, int y, int span) {
    const Material *materials = world_materials(world)->of;
    Cell best = {0};
    for (int i = 0; i < span && materials[best.kind].phase != PHASE_SOLID;
         i += div_up(span, MAX_PROBES)) {
        const Cell cell = world_get(world, x + i, y + i);
        if (best.kind == KIND_AIR || materials[cell.kind].phase > materials[best.kind].phase)
            best = cell;
    }
    return best;
}

// Returns the part that now looks different.
static ColumnRange read_row(ViewportCache *cache, int row, ColumnRange part) {
    const Viewport viewport = cache->viewport;
    const World *world = cache->world;
    const Materials *materials = world_materials(world);
    const int y = viewport.y + row * viewport.span;
    Cell *cells = cache->cells;
    if (row == cache->rows - 1) memset(cache->weights, 0, viewport.width * sizeof(int));
    if (part.from >= part.to) return part;
    if (viewport.span == 1)
        world_get_row(world, viewport.x + part.from, y, part.to - part.from, cells + part.from);
    else
        for (int i = part.from; i < part.to; i++)
            cells[i] = probe(world, viewport.x + i * viewport.span, y, viewport.span);
    if (viewport.lens == LENS_PRESSURE)
        heatmap_weigh_row(materials, cells + part.from, part.to - part.from, viewport.span,
                          cache->weights + part.from);
    Dot *unlit = cache->unlit + (long)row * viewport.width;
    ColumnRange changed = {part.to, part.from};
    for (int i = part.from; i < part.to; i++) {
        Dot dot = {0};
        if (viewport.lens != LENS_NORMAL)
            dot = heatmap_dot(viewport.lens, world, &cells[i], viewport.x + i * viewport.span, y,
                              cache->weights[i]);
        else if (cells[i].kind != KIND_AIR)
            dot = shade_cell(materials, &cells[i]);
        if (memcmp(&dot, &unlit[i], sizeof dot) == 0) continue;
        unlit[i] = dot;
        changed = (ColumnRange){min_int(changed.from, i), i + 1};
    }
    return changed;
}

// Returns the part of the row below whose light has changed.
static ColumnRange light_row(ViewportCache *cache, int row, ColumnRange part) {
    const int width = cache->viewport.width;
    if (part.from >= part.to) return part;
    Depth *depths = cache->depths + (long)row * (width + 2) + 1;
    Depth *fresh = cache->fresh;
    shade_row(world_materials(cache->world), cache->unlit + (long)row * width, depths + width + 2,
              part.from, part.to, cache->dots + (long)row * width, fresh);
    while (part.from < part.to && fresh[part.from] == depths[part.from]) part.from++;
    while (part.from < part.to && fresh[part.to - 1] == depths[part.to - 1]) part.to--;
    if (part.from == part.to) return part;
    memcpy(depths + part.from, fresh + part.from, part.to - part.from);
    depths[-1] = depths[0];
    depths[width] = depths[width - 1];
    return (ColumnRange){max_int(part.from - 1, 0), min_int(part.to + 1, width)};
}

bool viewport_cache_update(ViewportCache *cache, const World *world, Viewport viewport) {
    const bool fresh = memcmp(&viewport, &cache->viewport, sizeof viewport) != 0 ||
                       !changes_follows(&cache->changes, world);
    if (fresh && !reallocate(cache, world, viewport)) return false;
    // The world does not report changes in its air.
    const bool all = fresh || viewport.lens == LENS_PRESSURE || viewport.lens == LENS_SPEED;
    ColumnRange relit = {0};
    for (int row = cache->rows - 1; row >= 0; row--) {
        const int y = viewport.y + row * viewport.span;
        ColumnRange part = {0};
        if (y + viewport.span > 0 && y < world_height(world)) {
            part = take_changes(cache, y);
            if (all) part = columns(viewport, 0, world_width(world));
        }
        part = column_range_join(read_row(cache, row, part), relit);
        relit = light_row(cache, row, part);
        cache->changed[row] = fresh ? (ColumnRange){0, viewport.width} : part;
    }
    return true;
}
