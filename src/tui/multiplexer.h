// Tmux, screen and zellij, which hide the real link to the terminal.
#pragma once

#include <stdbool.h>

// The most bytes a second when the player has set none, or 0 to rely on the terminal's replies.
long multiplexer_bandwidth(void);
// Does this user run a multiplexer's client under an SSH server? The environment does not tell,
// so it goes by the names that ps shows, in the folder of processes: "/proc".
bool multiplexer_is_remote(const char *processes);
