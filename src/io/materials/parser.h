// A table of materials while it is read, and the words that its values are made of.
#pragma once

#include "core/scree.h"
#include "io/error.h"

#include <strings.h>

enum { MAX_WORDS = 100 }; // more than any value can use

typedef struct {
    char *at[MAX_WORDS];
    int count;
} WordList;

// Cuts the text up. Each word may be in quotes.
WordList words_split(char *text, const char *separators);

static inline bool is_word(const char *text, const char *word) {
    return strcasecmp(text, word) == 0;
}

typedef struct {
    const char *file;
    long line;
} SourceLine;

// A table being read. New materials go on its end, as soon as anything names them.
typedef struct {
    Materials table;
    const Materials *builtin; // NULL while the built-in table itself is read
    bool from_save;
    Material *material; // of the current section
    SourceLine place;
    SourceLine named_at[MAX_KINDS], symbol_at[MAX_KINDS];
    SourceLine tag_used_at[MAX_TAGS]; // where a rule or a reaction asks for each tag
    bool defined[MAX_KINDS];
    bool in_file[MAX_KINDS]; // it has a section in the text being read
    Error *error;
} MaterialParser;

#define material_error(parser, ...)                                                                \
    fail_at((parser)->error, (parser)->place.file, (parser)->place.line, __VA_ARGS__)

// Each of these reads a word, or fails at the parser's place.

// In lower case.
bool parse_name(MaterialParser *parser, const char *text, char name[NAME_SIZE]);
// Finds the material of that name, or adds one that is yet to be defined.
bool parse_kind(MaterialParser *parser, const char *name, Kind *kind);
bool parse_tag(MaterialParser *parser, const char *name, int *tag);
bool parse_selector(MaterialParser *parser, const char *word, Selector *selector);
bool parse_number(MaterialParser *parser, const char *word, int low, int high, int16_t *number);
bool parse_chance(MaterialParser *parser, const char *word, int16_t *chance);
// Takes a chance off the end of a line; with none there, it is certain.
bool parse_trailing_chance(MaterialParser *parser, WordList *words, int16_t *chance);
