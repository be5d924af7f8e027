// Finds a multiplexer that was started at the desk and is now attached from afar, of which the
// environment says nothing.
#pragma once

#include <stdbool.h>

// Does this user run a multiplexer's client under an SSH server? It goes by the names that ps
// shows, in the folder of processes: "/proc".
bool attached_over_ssh(const char *processes);
