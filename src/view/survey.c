#include "view/survey.h"

#include "view/lens.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { SHADING_ROWS = 48, MAX_PROBES = 8 };

void survey_free(Survey *survey) {
    free(survey->unlit);
    free(survey->dots);
    free(survey->depths);
    free(survey->cells);
    free(survey->weights);
    free(survey->fresh);
    free(survey->changed);
    *survey = (Survey){0};
}

Stretch stretch_join(Stretch a, Stretch b) {
    if (a.from >= a.to) return b;
    if (b.from >= b.to) return a;
    return (Stretch){min_int(a.from, b.from), max_int(a.to, b.to)};
}

Window window_fitting(const World *world, int width, int height) {
    const int span =
        max_int(howmany(world_width(world), width), howmany(world_height(world), height));
    const int margin = (width - howmany(world_width(world), span)) / 2;
    return (Window){-margin * span, 0, width, height, span, LENS_NORMAL};
}

static bool start_afresh(Survey *survey, const World *world, Window window) {
    const int above = (world_height(world) - window.y) / window.span - window.height;
    const int reach =
        window.lens == LENS_PRESSURE ? howmany(DEEPEST_LEVEL, window.span) : SHADING_ROWS;
    const int rows = window.height + clamp_int(above, 0, reach);
    const size_t width = (size_t)window.width + 2, count = width * (rows + 1);
    survey_free(survey);
    *survey = (Survey){
        .window = window,
        .world_width = world_width(world),
        .world_height = world_height(world),
        .rows = rows,
        .unlit = calloc(count, sizeof(Dot)),
        .dots = calloc(count, sizeof(Dot)),
        .depths = calloc(count, sizeof(Depth)),
        .cells = calloc(width, sizeof(Cell)),
        .weights = calloc(width, sizeof(int)),
        .fresh = calloc(width, sizeof(Depth)),
        .changed = calloc(rows + 1, sizeof(Stretch)),
    };
    if (survey->unlit && survey->dots && survey->depths && survey->cells && survey->weights &&
        survey->fresh && survey->changed)
        survey->world = world;
    return survey->world != NULL;
}

// The columns whose dots hold any of the cells from `left` up to `right`.
static Stretch columns(Window window, int left, int right) {
    return (Stretch){max_int(0, (left - window.x) / window.span),
                     min_int(window.width, howmany(right - window.x, window.span))};
}

static Stretch take_changes(World *world, Window window, int y) {
    const int step = roundup(window.span, WATCH_WIDTH);
    const int right = min_int(world_width(world), window.x + window.width * window.span);
    const int bottom = max_int(y, 0),
              height = min_int(y + window.span, world_height(world)) - bottom;
    Stretch changed = {0};
    for (int x = max_int(window.x, 0) / step * step; x < right; x += step) {
        const int width = min_int(step, world_width(world) - x);
        if (world_take_changes(world, WATCHER_VIEW, (Rect){x, bottom, width, height}))
            changed = stretch_join(changed, columns(window, x, x + width));
    }
    return changed;
}

// The firmest cell on a square's diagonal, which every wall and floor through it must cross.
static Cell probe(const World *world, int x, int y, int span) {
    const Material *materials = world_materials(world)->of;
    Cell best = {0};
    for (int i = 0; i < span && materials[best.kind].phase != PHASE_SOLID;
         i += howmany(span, MAX_PROBES)) {
        const Cell cell = world_get(world, x + i, y + i);
        if (best.kind == KIND_AIR || materials[cell.kind].phase > materials[best.kind].phase)
            best = cell;
    }
    return best;
}

// Returns the part that now looks different.
static Stretch read_row(Survey *survey, int row, Stretch part) {
    const Window window = survey->window;
    const World *world = survey->world;
    const Materials *materials = world_materials(world);
    const int y = window.y + row * window.span;
    Cell *cells = survey->cells;
    if (row == survey->rows - 1) memset(survey->weights, 0, window.width * sizeof(int));
    if (part.from >= part.to) return part;
    if (window.span == 1)
        world_get_row(world, window.x + part.from, y, part.to - part.from, cells + part.from);
    else
        for (int i = part.from; i < part.to; i++)
            cells[i] = probe(world, window.x + i * window.span, y, window.span);
    if (window.lens == LENS_PRESSURE)
        lens_weigh_row(materials, cells + part.from, part.to - part.from, window.span,
                       survey->weights + part.from);
    Dot *unlit = survey->unlit + (long)row * window.width;
    Stretch changed = {part.to, part.from};
    for (int i = part.from; i < part.to; i++) {
        Dot dot = {0};
        if (window.lens != LENS_NORMAL)
            dot = lens_dot(window.lens, world, &cells[i], window.x + i * window.span, y,
                           survey->weights[i]);
        else if (cells[i].kind != KIND_AIR)
            dot = shade_cell(materials, &cells[i]);
        if (memcmp(&dot, &unlit[i], sizeof dot) == 0) continue;
        unlit[i] = dot;
        changed = (Stretch){min_int(changed.from, i), i + 1};
    }
    return changed;
}

// Returns the part of the row below whose light has changed.
static Stretch light_row(Survey *survey, int row, Stretch part) {
    const int width = survey->window.width;
    if (part.from >= part.to) return part;
    Depth *depths = survey->depths + (long)row * (width + 2) + 1;
    Depth *fresh = survey->fresh;
    shade_row(world_materials(survey->world), survey->unlit + (long)row * width, depths + width + 2,
              part.from, part.to, survey->dots + (long)row * width, fresh);
    while (part.from < part.to && fresh[part.from] == depths[part.from]) part.from++;
    while (part.from < part.to && fresh[part.to - 1] == depths[part.to - 1]) part.to--;
    if (part.from == part.to) return part;
    memcpy(depths + part.from, fresh + part.from, part.to - part.from);
    depths[-1] = depths[0];
    depths[width] = depths[width - 1];
    return (Stretch){max_int(part.from - 1, 0), min_int(part.to + 1, width)};
}

bool survey_update(Survey *survey, World *world, Window window, bool watching) {
    const bool fresh = memcmp(&window, &survey->window, sizeof window) != 0 ||
                       world != survey->world || world_width(world) != survey->world_width ||
                       world_height(world) != survey->world_height;
    if (fresh && !start_afresh(survey, world, window)) return false;
    // The world does not report changes in its air.
    const bool all =
        fresh || !watching || window.lens == LENS_PRESSURE || window.lens == LENS_SPEED;
    Stretch relit = {0};
    for (int row = survey->rows - 1; row >= 0; row--) {
        const int y = window.y + row * window.span;
        Stretch part = {0};
        if (y + window.span > 0 && y < survey->world_height) {
            if (watching) part = take_changes(world, window, y);
            if (all) part = columns(window, 0, survey->world_width);
        }
        part = stretch_join(read_row(survey, row, part), relit);
        relit = light_row(survey, row, part);
        survey->changed[row] = fresh ? (Stretch){0, window.width} : part;
    }
    return true;
}
