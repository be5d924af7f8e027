// PNG pictures.
#pragma once

#include "io/bitmap.h"
#include "io/import.h"

#include <stdio.h>

enum { IMAGE_MAX_SIDE = 1 << 16, IMAGE_MAX_PIXELS = 1 << 28 };

bool image_recognise(const Document *document);
// As its first bytes claim; 0 if they are not a PNG's.
uint64_t image_pixel_count(const Document *beginning);
// A picture that scree wrote gives its world, with any cells that were painted over since.
// In another, each cell is the material nearest in colour to the pixel at its centre, or else a
// wall that would be lost between centres. That keeps its shape, scaled to fit. NULL on failure.
World *image_read(const Document *document, const ImportOptions *options, Error *error);

typedef struct {
    const uint8_t *rgb; // three bytes a pixel, top row first
    int width, height;
    int scale;          // pixels along a cell's side, if it shows just the whole world; else 0
    const World *world; // whose save goes into the file; or NULL
} Image;

bool image_write(const Image *image, FILE *stream, Error *error);
// The same for a picture that is not just the world, such as the screen.
bool image_write_bitmap(const Bitmap *bitmap, const World *world, FILE *stream, Error *error);
// Any PNG as it looks over black. Free the bitmap even after a failure.
bool image_load_bitmap(const char *path, Bitmap *bitmap, Error *error);
