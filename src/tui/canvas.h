// Frames -> the bytes that show them on a kind of terminal. Curses writes to a pipe here, never to
// the terminal, so that its output can be counted, paced, or put in a cast.
#pragma once

#include "io/error.h"
#include "view/frame.h"

#include <stddef.h>

typedef struct Canvas Canvas;

enum { SEQUENCE_SIZE = 128 };

// What terminfo says of the terminal.
typedef struct {
    int colors;  // 0, 8, 16 or 256; 0 too where colour numbers are not those of a palette
    bool direct; // it takes colours as red, green and blue
    bool ansi;   // it reads ANSI sequences, so it skips those that it does not know
    char opening[SEQUENCE_SIZE], closing[SEQUENCE_SIZE]; // these take the screen and give it back
} Terminfo;

// NULL if terminfo lacks that name, or the terminal cannot move its cursor.
Canvas *canvas_open(const char *term, Error *error);
void canvas_close(Canvas *canvas);
const Terminfo *canvas_terminfo(const Canvas *canvas);

// The bytes that turn the last frame into this one, valid until the next call. It must keep to
// the terminal's colours. A frame of a new size clears the screen first. NULL if memory ran out.
const char *canvas_draw(Canvas *canvas, const Frame *frame, size_t *size);
// The screen has been disturbed: the next frame clears it.
void canvas_forget(Canvas *canvas);
