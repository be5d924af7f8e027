// A column's cells: adding liquid at its top, and taking it away. What lies on it rides up and
// down.
#pragma once

#include "core/liquid/network.h"

// How much of `wanted` a column really holds.
int column_available(const World *world, const Column *column, int wanted);
// Takes an amount that is available.
void column_take(World *world, Column *column, int amount);
// Adds liquid like that of the cell `source`. Returns how much there was room for.
int column_give(World *world, Column *column, const uint8_t *source, int amount);
// The same for the outlet at one end of a face. The liquid leaves with the face's speed.
int outlet_give(World *world, const Column *outlet, const FlowFace *face, const uint8_t *source,
                int amount);
// The highest cell of a column's own liquid; NULL if it has none.
const uint8_t *column_sample(const World *world, const Column *column);
