// Reads the value of each type of field.
#pragma once

#include "io/materials/fields.h"
#include "io/materials/parser.h"

// Reads a value into the current material, and may cut the text up.
bool field_read(MaterialParser *parser, const Field *field, char *value);
