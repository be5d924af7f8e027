// Frames -> the bytes that show them on an ANSI terminal. It stands in for curses' own refresh,
// which takes about twice the bytes for scattered grains, has true colour only under a few TERMs,
// and draws blanks for characters newer than the C library.
#pragma once

#include "core/scree.h"
#include "tui/buffer.h"
#include "tui/terminfo.h"
#include "view/frame.h"

// Equal tiles side by side, which are to be drawn.
typedef struct {
    Tile tile;
    int col, row, count;
} TileRun;

// Set the first two fields, and leave the rest zero.
typedef struct {
    Terminfo terminfo;
    bool raw; // the line discipline adds no carriage return to a line feed
    Frame drawn;
    LIST(TileRun) runs;
} TextWriter;

// Adds the bytes that turn the last frame into this one. They end in the default colours. The first
// frame, and one of a new size, clears the screen. A tile of the image is drawn as a blank, once.
void text_writer_draw(TextWriter *writer, const Frame *frame, Buffer *out);
// The screen has been disturbed: the next frame clears it. It also frees all memory.
void text_writer_forget(TextWriter *writer);
