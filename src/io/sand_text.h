// --pour: any text as loose sand, in the shape of its letters.
#pragma once

#include "io/import.h"

// The text stands near the top of a world of the size asked for. With none asked for, the world is
// the size to fit, or larger if the text needs it. NULL on failure.
World *sand_text_read(const Document *document, const ImportOptions *options, Error *error);
