#include "io/image/sampler.h"

#include "io/import.h"

enum { BLEND_SLACK = 8, SAME_COLOR = 50 };

static int pixel_under(SampleAxis axis, int cell) {
    return (int)((2 * cell + 1) * (int64_t)axis.pixels / (2 * axis.cells));
}

// The first whose centre is on this pixel, or past it.
static int cell_from(SampleAxis axis, int pixel) {
    return (int)((2 * (int64_t)pixel * axis.cells + axis.pixels - 1) / (2 * axis.pixels));
}

static Pixel *row_of(const Sampler *sampler, int cell) {
    return sampler->rows + (size_t)cell * sampler->across.pixels;
}

static Pixel *column_of(const Sampler *sampler, int cell) {
    return sampler->columns + (size_t)cell * sampler->down.pixels;
}

bool sampler_init(Sampler *sampler, Point pixels, Point cells) {
    *sampler = (Sampler){.across = {pixels.x, cells.x}, .down = {pixels.y, cells.y}};
    sampler->rows = calloc((size_t)pixels.x * cells.y, sizeof(Pixel));
    if (pixels.y <= cells.y) return sampler->rows;
    sampler->columns = calloc((size_t)pixels.y * cells.x, sizeof(Pixel));
    return sampler->rows && sampler->columns;
}

Pixel sampler_centre(const Sampler *sampler, int x, int y) {
    return row_of(sampler, sampler->down.cells - 1 - y)[pixel_under(sampler->across, x)];
}

void sampler_free(Sampler *sampler) {
    free(sampler->rows);
    free(sampler->columns);
}

void sampler_add_row(Sampler *sampler, int row, const Pixel *pixels, int first, int step) {
    const SampleAxis across = sampler->across, down = sampler->down;
    for (int cell = cell_from(down, row); cell < cell_from(down, row + 1); cell++) {
        Pixel *kept = row_of(sampler, cell);
        for (int at = first; at < across.pixels; at += step) kept[at] = pixels[at];
    }
    for (int cell = 0; sampler->columns && cell < across.cells; cell++) {
        const int at = pixel_under(across, cell);
        if (at % step == first) column_of(sampler, cell)[row] = pixels[at];
    }
}

static bool lies_between(int value, int one, int other) {
    return value >= min_int(one, other) - BLEND_SLACK && value <= max_int(one, other) + BLEND_SLACK;
}

// The soft edge between sand and black has the colour of dirt, but it is no wall.
static bool is_blend(Pixel pixel, Pixel one, Pixel other) {
    return lies_between(pixel.red, one.red, other.red) &&
           lies_between(pixel.green, one.green, other.green) &&
           lies_between(pixel.blue, one.blue, other.blue) &&
           lies_between(pixel.alpha, one.alpha, other.alpha);
}

typedef struct {
    ColorMatcher *matcher;
    const Materials *materials;
} WallFinder;

static bool looks_solid(WallFinder finder, Pixel pixel) {
    return finder.materials->of[color_match(finder.matcher, pixel)].phase == PHASE_SOLID;
}

// A blend seldom lands this near to one.
static bool is_material_color(WallFinder finder, Pixel pixel) {
    const Material *material = &finder.materials->of[color_match(finder.matcher, pixel)];
    for (int shade = 0; shade < SHADES; shade++)
        if (rgb_distance(material->colors[shade], pixel_rgb(pixel)) <= SAME_COLOR) return true;
    return false;
}

// The pixel of a wall on the line from one cell to the next, where neither is solid; or -1.
static int find_wall(WallFinder finder, const Pixel *line, int from, int to) {
    if (looks_solid(finder, line[from]) || looks_solid(finder, line[to])) return -1;
    for (int at = from + 1; at < to; at++)
        if ((is_material_color(finder, line[at]) || !is_blend(line[at], line[from], line[to])) &&
            looks_solid(finder, line[at]))
            return at;
    return -1;
}

// Gives a cell the wall that runs between it and a neighbour on the line, if that is nearer to it.
static void add_thin_wall(WallFinder finder, const Pixel *line, SampleAxis axis, int cell,
                          CellSpec *spec) {
    const int centre = pixel_under(axis, cell);
    for (int first = max_int(cell - 1, 0); first <= min_int(cell, axis.cells - 2); first++) {
        const int from = pixel_under(axis, first), to = pixel_under(axis, first + 1);
        const int wall = find_wall(finder, line, from, to);
        if (wall >= 0 && (wall - from <= to - wall ? from : to) == centre)
            spec->kind = color_match(finder.matcher, line[wall]);
    }
}

void sampler_fill_world(const Sampler *sampler, ColorMatcher *matcher, World *world) {
    const SampleAxis across = sampler->across, down = sampler->down;
    const WallFinder finder = {matcher, world_materials(world)};
    int centres[WORLD_MAX_SIDE];
    for (int x = 0; x < across.cells; x++) centres[x] = pixel_under(across, x);
    CellSpec made[WORLD_MAX_SIDE];
    for (int cell = 0; cell < down.cells; cell++) {
        const Pixel *row = row_of(sampler, cell);
        for (int x = 0; x < across.cells; x++) {
            made[x] = (CellSpec){color_match(matcher, row[centres[x]]), 0};
            if (across.pixels > across.cells) add_thin_wall(finder, row, across, x, &made[x]);
            if (sampler->columns)
                add_thin_wall(finder, column_of(sampler, x), down, cell, &made[x]);
        }
        import_place_row(world, down.cells - 1 - cell, made);
    }
}
