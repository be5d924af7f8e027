// Bodies across a save, an undo or a resize.
#pragma once

#include "core/scree.h"
#include "core/stream.h"

void bodies_write(const World *world, Writer *writer);
void bodies_read(World *world, Reader *reader);
void bodies_resized(World *world, int shift);
