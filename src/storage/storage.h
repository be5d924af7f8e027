// A player's dealings with the disk: it serves their file requests, and keeps their world.
#pragma once

#include "storage/autosave.h"
#include "storage/clips.h"
#include "storage/picker.h"
#include "storage/saving.h"

// Start from `{.player = player}`, and do not move it.
typedef struct {
    Player *player; // NULL once it is closed
    SaveOptions options;
    Saving saving;
    Autosave autosave;
    Clips clips;
    PreviewCache previews;
    bool keeps_results; // of puzzles
} Storage;

// Keeps the world a last time, and releases everything. If that fails, `message` says where else
// the world has been put. Otherwise it says what was pruned or rescued, or is empty.
bool storage_close(Storage *storage, Error *message);

// These two are as FileAccess has them.
bool storage_perform(Storage *storage, const FileRequest *request, Error *error);
const PickerPreview *storage_preview(Storage *storage, const char *line);

// A person has the keys: from now on, their worlds and their results are kept.
void storage_start_keeping(Storage *storage);
// Adds to the first hint, if there is a world to resume.
void storage_mention_kept(const Storage *storage);
// Call after each event and each advance, and when storage_idle_beats have passed.
void storage_watch(Storage *storage);
uint64_t storage_idle_beats(const Storage *storage);
