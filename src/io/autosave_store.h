// The folders of autosaves, which users know as kept worlds. Each is dated by its last edit.
#pragma once

#include "io/listing.h"
#include "io/paths.h"
#include "io/save.h"

// Those who play under --restricted share a pool, apart from the account's own.
typedef enum { POOL_OWN, POOL_GUESTS } AutosavePool;

enum { AUTOSAVE_MAX_BYTES = 256 << 20, AUTOSAVE_MAX_GUEST_BYTES = 64 << 20 };

typedef struct {
    char text[48];
} RunName;

// One that no other run has had. It begins the names of the run's files.
RunName autosave_store_name_run(void);

typedef struct {
    AutosavePool pool;
    RunName run;
    int slot;    // which of the run's files to write: the same number replaces the same file
    int present; // one of them that is not to be pruned either
    const World *world;
    char note[SAVE_NOTE_SIZE];
    struct timespec edited;
} AutosaveEntry;

// A world that the pool has already only gets the new date. Then prunes the pool to its size: the
// run's own worlds go first, oldest first. On success, `message` says what went, or is empty.
bool autosave_store_write(const AutosaveEntry *entry, Error *message);

// Newest first.
Listing autosave_store_list(AutosavePool pool);
bool autosave_store_owns(const char *path);
// The newest that can be read, or NULL. With a world, `message` names any newer that could not be,
// or is empty.
World *autosave_store_open_newest(AutosavePool pool, const ImportOptions *options,
                                  SaveSummary *summary, Error *message);
