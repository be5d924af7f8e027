// Two dots as printable ASCII. The background carries the colour of the matter, and the glyph is
// a texture on it, or follows its outline.
#pragma once

#include "view/encode/encoder.h"

Tile encode_ascii(const Encoder *encoder, TexelBlock block);
