// What is compiled in: data/scenes/NAME.txt, data/demos/NAME.tape and data/puzzles/NN-NAME.puzzle.
#pragma once

#include "io/import.h"

typedef enum { CATALOGUE_SCENES, CATALOGUE_DEMOS, CATALOGUE_PUZZLES } CatalogueKind;

typedef struct {
    char name[32];
    char about[100];  // the comment that begins the demo of that name, or a puzzle's purpose
    char advice[100]; // what to try in the scene: the comment after that, or ""
    Document document;
} CatalogueEntry;

// In order of file name. False past the last.
bool catalogue_get(CatalogueKind kind, int index, CatalogueEntry *entry);
// By name in any letter case. The error suggests the nearest.
bool catalogue_find(CatalogueKind kind, const char *name, CatalogueEntry *entry, Error *error);
World *catalogue_read_scene(const CatalogueEntry *scene, ImportOptions options, Error *error);
