// The folder of autosaves, which users know as kept worlds. Each is dated by its last edit.
#pragma once

#include "io/listing.h"
#include "io/paths.h"
#include "io/save.h"

enum { AUTOSAVE_MAX_FILES = 100, AUTOSAVE_MAX_BYTES = 256 << 20 };

// Newest first.
Listing autosave_store_list(void);
bool autosave_store_owns(const char *path);
// A path that no other run, and no earlier call, has had.
bool autosave_store_new_path(Path *path, Error *error);
// Then removes the oldest, until the rest are within the limits.
bool autosave_store_write(const char *path, const World *world, const char *note,
                          struct timespec edited, Error *error);
// The newest that can be read, or NULL.
World *autosave_store_open_newest(const ImportOptions *options, SaveSummary *summary, Error *error);
