// The scenes and demos that are compiled in: data/scenes/NAME.txt and data/demos/NAME.tape.
#pragma once

#include "io/text.h"

typedef enum { SHELF_SCENES, SHELF_DEMOS } Shelf;

typedef struct {
    char name[32];
    char about[100]; // the comment that begins the demo of that name, or ""
    Document document;
} Exhibit;

// In order of name. False past the last.
bool catalogue_get(Shelf shelf, int index, Exhibit *exhibit);
// By name in any letter case. The error suggests the nearest.
bool catalogue_find(Shelf shelf, const char *name, Exhibit *exhibit, Error *error);
