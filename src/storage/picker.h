// The panel that lists what can be opened, and the preview of the item selected in it.
#pragma once

#include "io/import.h"
#include "player/player.h"

// Kept worlds, saves, the current directory and the scenes.
bool picker_open_worlds(Player *player, Error *error);
bool picker_open_stamps(Player *player, Error *error);

// Reads the file of the item that runs this line, unless the cache has it.
const PickerPreview *picker_preview(PreviewCache *cache, const char *line,
                                    const ImportOptions *options);
