// PNG pictures.
#pragma once

#include "io/import.h"

#include <stdio.h>

enum { IMAGE_MAX_SIDE = 1 << 16, IMAGE_MAX_PIXELS = 1 << 28 };

bool image_recognise(const Document *document);
// Each cell is the material nearest in colour to the pixel at its centre, or else a wall that
// would be lost between centres.
// Keeps the picture's shape, scaled to fit as the opening asks. NULL on failure.
World *image_read(const Document *document, const ImportOptions *options, Error *error);

typedef struct {
    uint32_t color; // 0xRRGGBB
    const char *material;
} ImageColor;

// The scale and the legend go into the file, so that it reads back as the cells that it shows.
typedef struct {
    const uint8_t *rgb; // three bytes a pixel, top row first
    int width, height;
    int scale; // pixels along the side of a cell, below 256
    const ImageColor *legend;
    int legend_count;
} Image;

bool image_write(const Image *image, FILE *stream, Error *error);
