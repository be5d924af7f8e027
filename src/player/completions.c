#include "player/completions.h"

#include "core/scree.h"
#include "io/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

void completions_add(Completions *completions, const char *word) {
    if (strncasecmp(word, completions->prefix, strlen(completions->prefix)) != 0) return;
    if (completions->count == completions->capacity &&
        !list_grow(&completions->words, &completions->capacity, sizeof *completions->words))
        return;
    char *copy = strdup(word);
    if (!copy) return;
    // A name that cannot be shown cannot be typed either. The picker reaches it.
    utf8_sanitize(copy);
    if (strcmp(copy, word) == 0)
        completions->words[completions->count++] = copy;
    else
        free(copy);
}

void completions_clear(Completions *completions) {
    for (int i = 0; i < completions->count; i++) free(completions->words[i]);
    free(completions->words);
    *completions = (Completions){0};
}
