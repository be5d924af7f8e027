// The commands of the tape language, each turned into steps.
#pragma once

#include "io/tape/parser.h"

bool parse_command(TapeParser *parser);
// The name of each command, then NULL.
const char *tape_command_name(int index);
// How many steps the command of that name makes: 0 if there is none.
int command_steps(TapeWord word);
