// The cells of a body, and what follows from them wherever the body is.
#pragma once

#include "core/bodies/vec.h"

enum { MAX_CHAMBERS = 250 }; // with more it is a sponge, and holds nothing

// One cell of a body.
typedef struct {
    int16_t x, y;        // where it is in the world
    uint8_t column, row; // where it belongs in the body
    uint16_t weight;
    uint16_t leader; // in a wall one cell thick, how many members back is the one it must touch
} Member;

typedef struct {
    int width, height;
    int rim_count;
    int chamber_count;     // of the spaces that it walls in; a body that has any is closed
    uint8_t *filled;       // a bit for each cell, row by row; see shape_row
    Vec *rim;              // the centres of the outer cells, from the centre of mass
    uint16_t *rim_members; // and their numbers
    Vec centre;            // of mass, from the lower left corner
    int64_t mass;
    Fixed gyration; // the radius of gyration
    Fixed radius;   // of a round body; for a block, to its farthest corner

    uint8_t *chambers; // if closed, for each cell, row by row: its chamber from 1, or 0
} BodyShape;

// Fills a zeroed shape, and sets the members' leaders. False if memory ran out.
bool shape_build(BodyShape *shape, Member *members, int count, bool round);
void shape_free(BodyShape *shape);
// Bits for the 32 cells of a row, from a column on. Either may lie outside the shape.
uint32_t shape_row(const BodyShape *shape, int column, int row);

// From the centre of mass to a member, before the body is turned.
static inline Vec shape_arm(const BodyShape *shape, const Member *member) {
    return vec_sub(cell_centre((Point){member->column, member->row}), shape->centre);
}

// 0 if there is none. The cell may lie outside the shape.
static inline int shape_chamber_at(const BodyShape *shape, Point cell) {
    if ((unsigned)cell.x >= (unsigned)shape->width || (unsigned)cell.y >= (unsigned)shape->height)
        return 0;
    return shape->chambers[cell.y * shape->width + cell.x];
}

static inline Point place_of(const Member *member) {
    return (Point){member->x, member->y};
}
