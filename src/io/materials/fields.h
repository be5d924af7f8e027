// The keys of a material's section: one list serves reading and writing.
#pragma once

#include "core/scree.h"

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
// Does each line add an entry, and "none" clear them all?
static inline bool field_is_list(const Field *field) {
    return field->type == FIELD_TAGS || field->type == FIELD_REACTION ||
           field->type == FIELD_BEHAVIOUR;
}

// In the order of Phase, then NULL.
extern const char *const phase_names[];
