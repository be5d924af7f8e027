// The Set command.
#pragma once

#include "io/tape/parser.h"

bool parse_set(TapeParser *parser);
// The name of each setting, then NULL.
const char *tape_setting_name(int index);
