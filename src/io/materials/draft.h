// A table of materials while it is read, and the words that its values are made of.
#pragma once

#include "io/materials.h"

#include <strings.h>

enum { MAX_WORDS = 100 }; // more than fit on a line

typedef struct {
    char *at[MAX_WORDS];
    int count;
} Words;

// Cuts the text up.
Words words_split(char *text, const char *separators);

static inline bool is_word(const char *text, const char *word) {
    return strcasecmp(text, word) == 0;
}

typedef struct {
    const char *file;
    long line;
} Place;

// A table being read. New materials go on its end, as soon as anything names them.
typedef struct {
    Materials table;
    Material *material; // of the current section
    Place place;
    Place named_at[MAX_KINDS], symbol_at[MAX_KINDS];
    Place sought_at[MAX_TAGS]; // where a rule or a reaction asks for each tag
    bool defined[MAX_KINDS];
    Error *error;
} MaterialParser;

#define draft_fail(draft, ...)                                                                     \
    fail_at((draft)->error, (draft)->place.file, (draft)->place.line, __VA_ARGS__)

// Each of these reads a word, or fails at the draft's place.

// Finds the material of that name, or adds one that is yet to be defined.
bool draft_kind(MaterialParser *draft, const char *name, Kind *kind);
bool draft_tag(MaterialParser *draft, const char *name, int *tag);
bool draft_selector(MaterialParser *draft, const char *word, Selector *selector);
bool draft_number(MaterialParser *draft, const char *word, int low, int high, int16_t *number);
bool draft_chance(MaterialParser *draft, const char *word, int16_t *chance);
// Takes a chance off the end of a line; with none there, it is certain.
bool draft_take_chance(MaterialParser *draft, Words *words, int16_t *chance);
