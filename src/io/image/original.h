// What a picture that scree wrote says of the world that it showed.
#pragma once

#include "io/image/codec.h"
#include "io/image/sampler.h"

// All zeros, it is any other picture.
typedef struct {
    World *world;      // or NULL
    uint32_t checksum; // of the pixels as they were written
    uint8_t *colors;   // of each cell as it was written, top row first; or NULL
    int scale;         // pixels along a cell's side; 0 if the picture has been cropped or is none
    const png_unknown_chunk *legend; // of 1.0.0; or NULL
} OriginalPicture;

// Free it even after a failure.
bool original_read(OriginalPicture *original, const png_unknown_chunk *chunks, int count,
                   Point size, const char *name, const ImportOptions *options, Error *error);
void original_free(OriginalPicture *original);
// Tells the matcher which material each of its colours stood for.
void original_teach(const OriginalPicture *original, const Materials *materials,
                    ColorMatcher *matcher);
// Changes each cell of its world that has been painted over. The sampler has that world's size.
void original_apply_edits(const OriginalPicture *original, const Sampler *sampler,
                          ColorMatcher *matcher);
