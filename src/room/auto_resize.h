// How a world with no size of its own keeps up with the terminal.
#pragma once

#include "core/scree.h"

// The size that fills a screen of so many cells, growing only at edges where nothing would spill.
// `shift` is how far the cells must move to the right.
Point auto_resize_size(const World *world, Point screen, int *shift);
