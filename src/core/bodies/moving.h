// The cells that are off the grid while bodies are moved.
#pragma once

#include "core/bodies/body.h"

// A cell of a body on its way. Those of one body are together, in the order of its members.
typedef struct MovingCell {
    Member *member; // NULL once it is down
    Point from, to;
    uint16_t body;
    uint16_t hold; // that it was in, and must stay in
    uint8_t planes[PLANE_COUNT];
    Cell displaced;
    bool aboard; // whatever lay at `to` was aboard the body, as in a boat
} MovingCell;

// Loose matter from inside a closed body.
typedef struct CargoCell {
    Point from;
    Cell cell; // air once it is down
    int hold;  // none if the body has moved over it
    int body;
} CargoCell;
