// From the name that a player types to a path, and back. A bare name, with no slash and no ending,
// is a save in one of the user's libraries; anything else is a path as a shell would take it.
#pragma once

#include "io/listing.h"
#include "io/paths.h"
#include "player/player.h"

// Makes the library if need be. If `confined`, as while a tape plays, the current directory
// stands in for it.
bool name_to_write(Library library, bool confined, const char *name, Path *path, Error *error);
// The first regular file that the name could mean.
bool name_to_read(Library library, bool confined, const char *name, Path *path, Error *error);
// A bare name that no file has yet.
Path name_unused(Library library, bool confined);
// As typed, with ~ spelt out, and with this ending unless it has one.
Path name_with_ending(const char *name, const char *ending);
// Fails if something other than a regular file is there.
bool name_check_regular(const char *path, Error *error);
// On yes it runs `command`, which should not ask again, with the name after it.
bool name_ask_to_replace(Player *player, const char *command, const char *name, const char *path,
                         Error *error);
// The name by which a library knows a file.
Path name_bare(const char *path);
// With ~ for the home folder.
Path name_shown(const char *path);

Listing names_listed(Library library);
// Offers the library's bare names, and the folders and worlds along the path being typed.
void names_complete(Library library, Completions *completions);
