// The keys of a material's section: one list serves reading and writing.
#pragma once

#include "io/materials/draft.h"

// In a drawing these are eighths of water, and the ways that a machine faces.
#define RESERVED_SYMBOLS "1234567>^<v"

typedef enum {
    FIELD_TEXT,
    FIELD_NUMBER,
    FIELD_FLAG,
    FIELD_CHANCE,
    FIELD_MATERIAL,
    FIELD_CHOICE,
    FIELD_SYMBOL,
    FIELD_GLYPHS,
    FIELD_COLORS,
    FIELD_TAGS,
    FIELD_CHANGE,
    FIELD_REACTION,
    FIELD_BEHAVIOUR,
} FieldType;

typedef struct {
    const char *key;
    FieldType type;
    size_t offset;
    int low, high;              // of a number; `high` is also the size of a text
    const char *const *choices; // the names of an enum's values, then NULL
} Field;

// Ended by a NULL key.
extern const Field material_fields[];

// Reads a value into the current material, and may cut the text up.
bool field_read(MaterialParser *draft, const Field *field, char *value);
// Gives each material a symbol of its own, while they last. One that was asked for but is taken is
// a mistake, or with `give_way` is dropped.
bool symbols_settle(MaterialParser *draft, bool give_way);
