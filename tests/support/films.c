#include "support/films.h"

#include "io/image.h"
#include "support/test.h"

#include <gif_lib.h>

static GraphicsControlBlock control_of(const GifFilm *film, int frame) {
    GraphicsControlBlock control;
    ck_assert(DGifSavedExtensionToGCB(film->file, frame, &control));
    return control;
}

GifFilm gif_film_open(const char *path) {
    GifFilm film = {.file = DGifOpenFileName(path, NULL), .shortest_delay = INT32_MAX};
    ck_assert_msg(film.file && DGifSlurp(film.file), "%s is no GIF", path);
    film.frames = film.file->ImageCount;
    for (int i = 0; i < film.frames; i++) {
        film.length += control_of(&film, i).DelayTime;
        film.shortest_delay = min_int(film.shortest_delay, control_of(&film, i).DelayTime);
    }
    ck_assert(bitmap_resize(&film.shown, film.file->SWidth, film.file->SHeight));
    return film;
}

void gif_film_seek(GifFilm *film, int time) {
    for (; film->next_frame < film->frames && film->next_time <= time; film->next_frame++) {
        const GraphicsControlBlock control = control_of(film, film->next_frame);
        const SavedImage *image = &film->file->SavedImages[film->next_frame];
        const GifImageDesc *area = &image->ImageDesc;
        for (int at = 0; at < area->Width * area->Height; at++) {
            if (image->RasterBits[at] == control.TransparentColor) continue;
            const GifColorType color = area->ColorMap->Colors[image->RasterBits[at]];
            bitmap_row(&film->shown, area->Top + at / area->Width)[area->Left + at % area->Width] =
                rgb_of(color.Red, color.Green, color.Blue);
        }
        film->next_time += control.DelayTime;
    }
}

void gif_film_close(GifFilm *film) {
    DGifCloseFile(film->file, NULL);
    bitmap_free(&film->shown);
}

Bitmap must_load_png(const char *path) {
    Bitmap bitmap = {0};
    Error error;
    ck_assert_msg(image_load_bitmap(path, &bitmap, &error), "%s", error.text);
    return bitmap;
}

int count_pixels(const Bitmap *bitmap, Rect area, Rgb color) {
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            count += bitmap_row(bitmap, y)[x] == color;
    return count;
}

int count_differences(const Bitmap *one, const Bitmap *other) {
    ck_assert(one->width == other->width && one->height == other->height);
    int count = 0;
    for (int i = 0; i < one->width * one->height; i++) count += one->pixels[i] != other->pixels[i];
    return count;
}
