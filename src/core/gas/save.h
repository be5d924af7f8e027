// Trapped gas across a save, an undo or a resize.
#pragma once

#include "core/stream.h"
#include "core/world.h"

void gas_write(const World *world, Writer *writer);
void gas_read(World *world, Reader *reader);
void gas_resized(World *world, int shift);
