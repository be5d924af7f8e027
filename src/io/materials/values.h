// Reads the value of each type of field.
#pragma once

#include "io/ini.h"
#include "io/materials/fields.h"
#include "io/materials/parser.h"

// Reads a value into the current material.
bool field_read(MaterialParser *parser, const Field *field, const IniEntry *entry);
