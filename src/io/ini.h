// INI text, through inih, as people really save it.
#pragma once

#include "io/text.h"

enum { INI_TEXT_SIZE = 4096 }; // holds any section, key or value

typedef struct {
    long line;
    const char *section;     // "" before the first
    const char *key, *value; // NULL on the line that opens the section
    // The value has lost its quotes, and any comment that is set off by spaces.
    char quote; // the one that it had, or NUL
} IniEntry;

// Returns false to stop the reading, having worded the error itself.
typedef bool IniVisitor(void *context, const IniEntry *entry);

bool ini_read(const Document *document, IniVisitor *visit, void *context, Error *error);
// Cuts a value at the first of these comment marks, for the kinds of value that cannot hold one.
void ini_cut_comment(char *value, const char *marks);
