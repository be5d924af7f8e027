// INI text, through inih, as people really save it.
#pragma once

#include "io/text.h"

enum { INI_TEXT_SIZE = 200 }; // holds any section, key or value

typedef struct {
    long line;
    const char *section;     // "" before the first
    const char *key, *value; // NULL on the line that opens the section
} IniEntry;

// Returns false to stop the reading, having worded the error itself.
typedef bool IniVisitor(void *context, const IniEntry *entry);

bool ini_read(const Document *document, IniVisitor *visit, void *context, Error *error);
