// The keys that a player has given a command line of their own.
#pragma once

#include "core/scree.h"
#include "io/event.h"
#include "player/completions.h"

typedef struct {
    Key key;
    char line[PROMPT_SIZE]; // empty if the key does nothing
} Binding;

typedef LIST(Binding) Bindings;

// False if memory ran out.
bool bindings_set(Bindings *bindings, Key key, const char *line);
// As key_needs, for them all.
unsigned bindings_needs(const Bindings *bindings);
// NULL if the key has its default use.
const char *bindings_find(const Bindings *bindings, Key key);
