// Bodies across a save, an undo or a resize.
#pragma once

#include "core/scree.h"
#include "core/stream.h"

void bodies_write(const World *world, Writer *writer);
void bodies_read(World *world, Reader *reader);
// Version 1 had no pins, springs, pressure or fallen blocks.
void bodies_read_v1(World *world, Reader *reader);
void bodies_resized(World *world, int shift);
