// What every file format needs in order to make a world from a file.
#pragma once

#include "core/scree.h"
#include "io/text.h"

typedef struct {
    const Materials *materials;
    uint64_t seed;             // for the formats that hold none: all but saves
    int width, height;         // the size that the user asked for; 0 for the file's own
    int fit_width, fit_height; // otherwise a picture shrinks to this, unless it is 0
    // A drawing whose symbols and names are the built-in ones, whoever has taken them.
    bool is_builtin;
} ImportOptions;

// Refuses a size past the limits. Call it before taking any memory for that size.
bool import_check_size(const char *name, long line, int64_t width, int64_t height, Error *error);
// An empty world of the size that a file claims, or NULL.
World *import_new_world(const ImportOptions *options, const char *name, int64_t width,
                        int64_t height, Error *error);

// What a simple format knows of a cell.
typedef struct {
    Kind kind;
    uint16_t amount; // 0 for a full cell
} CellSpec;

// Puts `count` fresh cells from (x, y) rightward, where there was air.
void import_place(World *world, int x, int y, int count, CellSpec spec);
// The same for a whole row, with a spec for each cell.
void import_place_row(World *world, int y, const CellSpec *row);

// Gives a world the size asked for, centred on the floor. If that would cut anything off, or
// `world` is NULL, the result is NULL and the world is freed.
World *import_resize(const ImportOptions *options, const char *name, World *world, Error *error);
