// Two by four dots as an octant or a sextant, in the two colours that suit them best.
#pragma once

#include "view/encode/encoder.h"

Tile encode_fine(const Encoder *encoder, TexelBlock block);
