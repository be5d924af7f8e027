// A looping GIF, written frame by frame. Each frame holds only what has changed.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { GIF_COLORS = 256 };

typedef struct {
    int width, height;
    const uint8_t *indexes;  // top row first
    const uint32_t *palette; // GIF_COLORS of 0xRRGGBB, the background first
} GifPicture;

typedef struct Gif Gif;

// The first picture fixes the size, and each of its pixels is drawn `scale` times a side.
// Later pictures stand on the middle of the bottom edge, shrunk if they would not fit.
// Here and below, NULL or false means that memory ran out. The stream reports its own failures.
Gif *gif_begin(FILE *stream, const GifPicture *first, int scale);
// A picture that follows sooner than browsers can show takes the place of the one before.
bool gif_add(Gif *gif, const GifPicture *picture, double seconds);
bool gif_end(Gif *gif, double seconds);
void gif_free(Gif *gif);
