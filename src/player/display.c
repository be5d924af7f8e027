#include "player/display.h"

#include <stddef.h>

const char *const glyphs_names[] = {"ascii", "blocks", NULL};
const char *const lens_names[] = {"normal", "heat", "pressure", "speed", NULL};
