// How a player reaches files. This layer touches none itself: it hands a request to whatever lies
// above, which may confine it, record it, or pass it to another process.
#pragma once

#include "core/scree.h"
#include "io/error.h"
#include "player/completions.h"

// A folder of the user's, in which a bare name is looked for.
typedef enum { LIBRARY_SAVES, LIBRARY_STAMPS } Library;

typedef struct {
    Library library;     // a world, or a stamp
    bool writes;         // or else reads
    const char *name;    // as typed; with "", the current file, or the player is asked
    bool replace;        // a file that is there, without asking
    bool rename;         // pass over the current file
    bool quit;           // once it is written
    bool last;           // read the world that was kept last, whatever the name
    double clip_seconds; // if above 0, what is written is a film of so much of the past
} FileRequest;

// A small picture of what the picker has selected.
typedef struct {
    World *world;  // may be a scaled copy of the real one; NULL if there is none
    Error caption; // the real size, or why there is no world
} PickerPreview;

// The preview that was last asked for.
typedef struct {
    char line[PROMPT_SIZE]; // of the item that it shows
    PickerPreview preview;
} PreviewCache;

void preview_cache_clear(PreviewCache *cache);

// All NULL, the player has no files.
typedef struct {
    void *context;
    bool (*perform)(void *context, const FileRequest *request, Error *error);
    void (*complete)(void *context, Library library, Completions *completions);
    // Of the item that runs this command line.
    const PickerPreview *(*preview)(void *context, const char *line);
} FileAccess;
