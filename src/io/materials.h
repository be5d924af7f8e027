// Materials as INI text. After a read the table is numbered afresh: look kinds up again by name.
#pragma once

#include "core/scree.h"
#include "io/error.h"
#include "io/materials/fields.h"

#include <stdio.h>

// The table of data/materials/.
const Materials *materials_shipped(Error *error);
// A copy of it, to read more definitions over.
bool materials_builtin(Materials *materials, Error *error);

// Reads more definitions over a table. A section with a known name changes only what it lists.
// `file` is for messages. On failure the table is as it was.
bool materials_read(Materials *materials, const char *file, const char *text, size_t size,
                    Error *error);
// The same for definitions carried by a save, where a symbol that is taken gives way to a free one.
bool materials_adopt(Materials *materials, const char *file, const char *text, size_t size,
                     Error *error);

// Writes the kinds that are `used` (NULL for all) and all that they lead to: a user's own in full,
// and a built-in as its changes. Read over any table, each replaces the material of its name.
// False if memory ran out.
bool materials_write(const Materials *materials, const bool used[MAX_KINDS + 1], FILE *out);
// Adopts some kinds of another table, with all that they lead to. `source` is for messages.
bool materials_add(Materials *materials, const Materials *from, const bool kinds[MAX_KINDS + 1],
                   const char *source, Error *error);
// Writes the text that undoes every change to the table's built-in materials.
void materials_write_reset(const Materials *materials, FILE *out);
