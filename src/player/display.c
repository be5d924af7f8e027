#include "player/display.h"

#include <stddef.h>

const char *const lens_names[] = {"normal", "heat", "pressure", "speed", NULL};
