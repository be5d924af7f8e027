// The characters that stand for materials in a drawing.
#pragma once

#include "io/materials/parser.h"

// Gives each of the user's materials a symbol of its own, while any is free. One that was asked for
// but is taken is an error, or with `give_way` is dropped.
bool symbols_assign(MaterialParser *parser, bool give_way);
