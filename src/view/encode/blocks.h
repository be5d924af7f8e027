// Two dots as half blocks, or as eighths at the surface of a liquid.
#pragma once

#include "view/encode/encoder.h"

Tile encode_blocks(const Encoder *encoder, TexelBlock block);
