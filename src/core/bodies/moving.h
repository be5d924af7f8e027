// The cells that are off the grid while bodies are moved.
#pragma once

#include "core/bodies/body.h"

// A cell of a body on its way. Those of one body are together, in the order of its members.
typedef struct MovingCell {
    Member *member; // NULL once it is down
    Point from, to;
    uint16_t body;
    uint8_t planes[PLANE_COUNT];
    Cell displaced;
    bool aboard; // whatever lay at `to` was in the body's hold
} MovingCell;

// Loose matter from inside a closed body.
typedef struct CargoCell {
    Point from;
    Cell cell; // air once it is down
    int body;
} CargoCell;
