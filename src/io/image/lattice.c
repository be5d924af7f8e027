#include "io/image/lattice.h"

#include "io/import.h"

enum { BLEND_SLACK = 8 };

static int pixel_under(Axis axis, int cell) {
    return (int)((2 * cell + 1) * (int64_t)axis.pixels / (2 * axis.cells));
}

// The first whose centre is on this pixel, or past it.
static int cell_from(Axis axis, int pixel) {
    return (int)((2 * (int64_t)pixel * axis.cells + axis.pixels - 1) / (2 * axis.pixels));
}

static Pixel *row_of(const Lattice *lattice, int cell) {
    return lattice->rows + (size_t)cell * lattice->across.pixels;
}

static Pixel *column_of(const Lattice *lattice, int cell) {
    return lattice->columns + (size_t)cell * lattice->down.pixels;
}

bool lattice_init(Lattice *lattice, int width, int height, const World *world) {
    *lattice =
        (Lattice){.across = {width, world_width(world)}, .down = {height, world_height(world)}};
    lattice->rows = calloc((size_t)width * lattice->down.cells, sizeof(Pixel));
    if (height <= lattice->down.cells) return lattice->rows;
    lattice->columns = calloc((size_t)height * lattice->across.cells, sizeof(Pixel));
    return lattice->rows && lattice->columns;
}

void lattice_free(Lattice *lattice) {
    free(lattice->rows);
    free(lattice->columns);
}

void lattice_take(Lattice *lattice, int row, const Pixel *pixels, int first, int step) {
    const Axis across = lattice->across, down = lattice->down;
    for (int cell = cell_from(down, row); cell < cell_from(down, row + 1); cell++) {
        Pixel *kept = row_of(lattice, cell);
        for (int at = first; at < across.pixels; at += step) kept[at] = pixels[at];
    }
    for (int cell = 0; lattice->columns && cell < across.cells; cell++) {
        const int at = pixel_under(across, cell);
        if (at % step == first) column_of(lattice, cell)[row] = pixels[at];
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
    Palette *palette;
    const Materials *materials;
} Eye;

static bool looks_solid(Eye eye, Pixel pixel) {
    return eye.materials->of[palette_match(eye.palette, pixel)].phase == PHASE_SOLID;
}

// The pixel of a wall on the line from one cell to the next, where neither is solid; or -1.
static int find_wall(Eye eye, const Pixel *line, int from, int to) {
    if (looks_solid(eye, line[from]) || looks_solid(eye, line[to])) return -1;
    for (int at = from + 1; at < to; at++)
        if (!is_blend(line[at], line[from], line[to]) && looks_solid(eye, line[at])) return at;
    return -1;
}

// Gives a cell the wall that runs between it and a neighbour on the line, if that is nearer to it.
static void catch_wall(Eye eye, const Pixel *line, Axis axis, int cell, CellSpec *stuff) {
    const int centre = pixel_under(axis, cell);
    for (int first = max_int(cell - 1, 0); first <= min_int(cell, axis.cells - 2); first++) {
        const int from = pixel_under(axis, first), to = pixel_under(axis, first + 1);
        const int wall = find_wall(eye, line, from, to);
        if (wall >= 0 && (wall - from <= to - wall ? from : to) == centre)
            stuff->kind = palette_match(eye.palette, line[wall]);
    }
}

void lattice_cast(const Lattice *lattice, Palette *palette, World *world) {
    const Axis across = lattice->across, down = lattice->down;
    const Eye eye = {palette, world_materials(world)};
    int centres[WORLD_MAX_SIDE];
    for (int x = 0; x < across.cells; x++) centres[x] = pixel_under(across, x);
    CellSpec made[WORLD_MAX_SIDE];
    for (int cell = 0; cell < down.cells; cell++) {
        const Pixel *row = row_of(lattice, cell);
        for (int x = 0; x < across.cells; x++) {
            made[x] = (CellSpec){palette_match(palette, row[centres[x]]), 0};
            if (across.pixels > across.cells) catch_wall(eye, row, across, x, &made[x]);
            if (lattice->columns) catch_wall(eye, column_of(lattice, x), down, cell, &made[x]);
        }
        import_place_row(world, down.cells - 1 - cell, made);
    }
}
