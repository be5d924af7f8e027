// How a table's materials relate to the built-in ones, which they may have changed or renamed.
#pragma once

#include "core/scree.h"

// Where the table has the material that began as the built-in of that kind.
bool origin_find(const Materials *table, Kind builtin_kind, Kind *kind);
// The built-in of that kind as it was shipped, with its references numbered as in the table.
Material origin_definition(const Materials *table, const Materials *builtin, Kind builtin_kind);
