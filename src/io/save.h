// Saves: the whole state of a world, compressed and checksummed. scree-formats(5) has the layout.
#pragma once

#include "io/import.h"

#include <stdio.h>

#define SAVE_ENDING ".scree"

enum { SAVE_VERSION = 2, SAVE_NOTE_SIZE = 256 };

// What a save tells without its cells being read.
typedef struct {
    int width, height;
    char note[SAVE_NOTE_SIZE]; // free text: in an autosave, the tool and the camera
} SaveSummary;

// Does it begin as a save does, however short it is?
bool save_recognise(const Document *document);

bool save_write(const World *world, const char *note, FILE *stream, Error *error);
// Its materials are the opening's, with those that it carries read over them. NULL on failure.
World *save_read(const Document *document, const ImportOptions *options, SaveSummary *summary,
                 Error *error);
// Reads only the note, from the first few kilobytes of a save. False if it cannot.
bool save_read_note(const Document *beginning, char note[SAVE_NOTE_SIZE]);
// As save_read, but quick at any size: gives a small world that only looks like the saved one.
World *save_read_thumbnail(const Document *document, const ImportOptions *options,
                           SaveSummary *summary, Error *error);
// The world as it would open from a save, among those materials. NULL on failure.
World *save_copy(const World *world, const Materials *materials, Error *error);
