// Materials as INI text. After a read the table is numbered afresh: look kinds up again by name.
#pragma once

#include "core/scree.h"
#include "io/error.h"
#include "io/materials/fields.h"

#include <stdio.h>

// The table of data/materials/.
bool materials_builtin(Materials *materials, Error *error);

// Reads more definitions over a table. A section with a known name changes only what it lists.
// `file` is for messages. On failure the table is as it was.
bool materials_read(Materials *materials, const char *file, const char *text, size_t size,
                    Error *error);
// The same for definitions carried by a save, where a symbol that is taken gives way to a free one.
bool materials_adopt(Materials *materials, const char *file, const char *text, size_t size,
                     Error *error);

// Writes whole definitions of the kinds that are `used` (NULL for all) and of all that they lead
// to. Read over any table, each replaces the material of its name.
void materials_write(const Materials *materials, const bool used[MAX_KINDS + 1], FILE *out);
