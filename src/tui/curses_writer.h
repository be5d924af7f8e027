// Has curses draw frames on a terminal that does not read ANSI sequences, such as a VT52 or a Wyse.
// Curses writes to the device itself, and there can be only one such screen in a process.
#pragma once

#include "view/frame.h"

// Clears the screen first if `afresh`, which a frame of a new size must be. False on failure.
bool curses_writer_draw(int fd, const Frame *frame, bool afresh);
