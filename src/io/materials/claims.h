// Settles which material each section's name means, before any value refers to it.
//
// A section may claim its name for a material of the user's own, or for a given built-in. Whichever
// had the name is renamed, as bee becomes bee-2, and all that referred to it still does.
#pragma once

#include "io/materials/parser.h"
#include "io/text.h"

// Mistakes in the text are left for the reading proper to report.
void claims_apply(MaterialParser *parser, const Document *document);
