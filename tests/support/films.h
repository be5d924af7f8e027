// GIFs and PNGs, read back as a viewer would see them.
#pragma once

#include "io/bitmap.h"

// Times are in hundredths of a second.
typedef struct {
    struct GifFileType *file;
    int frames, length, shortest_delay;
    Bitmap shown;
    int next_frame, next_time;
} GifFilm;

GifFilm gif_film_open(const char *path);
// Forward only. `shown` becomes what shows at that time.
void gif_film_seek(GifFilm *film, int time);
void gif_film_close(GifFilm *film);

// The caller frees it.
Bitmap must_load_png(const char *path);
int count_pixels(const Bitmap *bitmap, Rect area, Rgb color);
int count_differences(const Bitmap *one, const Bitmap *other);
