#include "player/bindings.h"

#include "io/keys.h"

#include <stdio.h>

bool bindings_set(Bindings *bindings, Key key, const char *line) {
    Binding binding = {.key = key};
    snprintf(binding.line, sizeof binding.line, "%s", line);
    for (int i = 0; i < bindings->count; i++)
        if (bindings->items[i].key == key) return bindings->items[i] = binding, true;
    return LIST_ADD(*bindings, binding);
}

unsigned bindings_needs(const Bindings *bindings) {
    unsigned needs = 0;
    for (int i = 0; i < bindings->count; i++) needs |= key_needs(bindings->items[i].key);
    return needs;
}

const char *bindings_find(const Bindings *bindings, Key key) {
    for (int i = 0; i < bindings->count; i++)
        if (bindings->items[i].key == key) return bindings->items[i].line;
    return NULL;
}
