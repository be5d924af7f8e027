// From the name that a player types to a path, and back. A bare name, with no slash and no ending,
// is a save in one of the user's drawers; anything else is a path as a shell would take it.
#pragma once

#include "app/game.h"
#include "io/listing.h"
#include "io/paths.h"

typedef enum { DRAWER_SAVES, DRAWER_STAMPS } Drawer;

// Makes the drawer if need be. While a tape plays, the current directory stands in for it.
bool name_to_write(const Game *game, Drawer drawer, const char *name, Path *path, Error *error);
// The first regular file that the name could mean.
bool name_to_read(const Game *game, Drawer drawer, const char *name, Path *path, Error *error);
// A bare name that no file has yet.
Path name_unused(const Game *game, Drawer drawer);
// The name by which a drawer knows a file.
Path name_bare(const char *path);
// With ~ for the home folder.
Path name_shown(const char *path);

Listing names_listed(Drawer drawer);
// Offers the drawer's bare names, and the folders and worlds along the path being typed.
void names_complete(Drawer drawer, Completions *completions);
