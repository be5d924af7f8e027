// What every kind of moving picture is written through. Its file appears only once it has ended.
#pragma once

#include "io/bitmap.h"
#include "io/error.h"

// Every frame of a film has the size of the first, which is at 0 seconds.
typedef struct {
    const Bitmap *bitmap;
    double seconds;     // from which it shows, until the next
    const World *world; // that it shows; or NULL
} FilmFrame;

typedef struct FilmWriter {
    bool (*add)(struct FilmWriter *writer, const FilmFrame *frame, Error *error);
    bool (*end)(struct FilmWriter *writer, double seconds, Error *error);
    void (*free)(struct FilmWriter *writer);
} FilmWriter;

// For the kinds that have a fixed rate: how many frames come before that time.
static inline int64_t film_frames_before(double seconds, double framerate) {
    return (int64_t)(seconds * framerate + 1e-6);
}
