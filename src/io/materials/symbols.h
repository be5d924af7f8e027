// The characters that stand for materials in a drawing.
#pragma once

#include "io/materials/parser.h"

// Gives each of the user's materials a symbol of its own, while any is free. One that was asked for
// but is taken is an error, or in a save is dropped.
bool symbols_assign(MaterialParser *parser);
// Gives a material back its built-in symbol, unless it is hidden and another has taken that.
void symbols_restore(Materials *table, Material *material, char symbol);
