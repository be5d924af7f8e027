// Each byte, repeated to fill the widest vector. An instruction can take one of these straight from
// memory, whereas gcc builds a constant in three, and anew in each turn of a loop.
#pragma once

#include "core/world.h"

extern const _Alignas(WIDEST_VECTOR) uint8_t repeated_bytes[UINT8_MAX + 1][WIDEST_VECTOR];
