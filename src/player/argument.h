// Reading what follows a command's name. Each failure has a message that says what would do.
#pragma once

#include "io/numbers.h"
#include "room/geometry.h"

// Copies a text into PROMPT_SIZE bytes, without its trailing blanks or the quotes around it.
void argument_copy(const char *text, char *argument);
// Copies the first word of a text into PROMPT_SIZE bytes, and gives what follows its blanks.
const char *argument_split(const char *text, char *word);
// Takes one of `words`, which end in NULL.
bool argument_word(const char *argument, const char *const *words, int *index, Error *error);
// The same, or "next", "previous" or nothing to step from *index.
bool argument_choice(const char *argument, const char *const *words, int *index, Error *error);
extern const char *const switch_words[];
// "on", "off" or another word for yes or no; or nothing, to flip it.
bool argument_switch(const char *argument, bool *value, Error *error);
// "right", "up", "left" or "down", as a step of one cell.
bool argument_direction(const char *argument, Point *way, Error *error);
// Gives the core's own name for a kind of landscape.
bool argument_landscape(const char *argument, const char **name, Error *error);
bool argument_is(const char *argument, const char *word);
