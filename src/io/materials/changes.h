// The difference between two definitions of a material, as INI text. A save holds only this, so
// whatever its user left alone follows the built-in material of the scree that opens it.
#pragma once

#include "io/text.h"

#include <stdio.h>

// Both are "key = value" lines, as a save spells them. Writes those that make `base` into
// `changed`.
void changes_write(Lines changed, Lines base, FILE *out);
