// Where loose matter goes when the cells of a body are put down on it.
#pragma once

#include "core/bodies/body.h"

enum { HULL_MARGIN = 8 }; // takes in the cells of a body that has just moved at the top speed

// A cell of a body on its way. Those of one body are together, in the order of its members.
typedef struct MovingCell {
    Member *member; // NULL once it is down
    Point from, to;
    uint16_t body;
    uint8_t planes[PLANE_COUNT];
    Cell displaced;
    bool aboard; // whatever lay at `to` was in the body's hold
} MovingCell;

// Air that a carried cell has left, as near as may be to one of them in the list.
Point displace_vacancy(const World *world, int near);
void displace_all(World *world);
