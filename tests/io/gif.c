#include "io/gif.h"
#include "support/picture.h"
#include "support/test.h"

#include <gif_lib.h>
#include <string.h>

enum { WIDTH = 7, HEIGHT = 5, SCALE = 2, PICTURES = 30 };

typedef uint32_t Colors[HEIGHT * SCALE][WIDTH * SCALE];

// Lays a frame over the last, as a browser would, and gives its delay.
static int show(GifFileType *file, int index, Colors colors) {
    GraphicsControlBlock control;
    ck_assert(DGifSavedExtensionToGCB(file, index, &control));
    const GifImageDesc *area = &file->SavedImages[index].ImageDesc;
    const ColorMapObject *map = area->ColorMap ? area->ColorMap : file->SColorMap;
    for (int at = 0; at < area->Width * area->Height; at++) {
        const int pixel = file->SavedImages[index].RasterBits[at];
        const GifColorType color = map->Colors[pixel];
        if (pixel != control.TransparentColor)
            colors[area->Top + at / area->Width][area->Left + at % area->Width] =
                (uint32_t)(color.Red << 16 | color.Green << 8 | color.Blue);
    }
    return control.DelayTime;
}

static GifFileType *finish_and_read(Gif *gif, FILE *stream, double seconds) {
    ck_assert(gif_end(gif, seconds));
    gif_free(gif);
    fclose(stream);
    GifFileType *file = DGifOpenFileName("a.gif", NULL);
    ck_assert(file && DGifSlurp(file));
    return file;
}

TEST(each_frame_shows_its_picture_whatever_the_palette) {
    static uint8_t indexes[PICTURES][HEIGHT * WIDTH];
    uint32_t palettes[3][GIF_COLORS];
    for (int i = 0; i < 3 * GIF_COLORS; i++)
        palettes[i / GIF_COLORS][i % GIF_COLORS] = (uint32_t)i * 7919;
    uint64_t random = 1;
    FILE *stream = fopen("a.gif", "w");
    Gif *gif = gif_begin(stream, &(GifPicture){WIDTH, HEIGHT, indexes[0], palettes[0]}, SCALE);
    for (int i = 1; i < PICTURES; i++) {
        memcpy(indexes[i], indexes[i - 1], sizeof *indexes);
        for (int n = 0; n < 3; n++)
            indexes[i][random_below(&random, WIDTH * HEIGHT)] = (uint8_t)(256 - i);
        ck_assert(
            gif_add(gif, &(GifPicture){WIDTH, HEIGHT, indexes[i], palettes[i / 10]}, i / 10.0));
    }
    GifFileType *file = finish_and_read(gif, stream, PICTURES / 10.0);
    ck_assert_int_eq(file->ImageCount, PICTURES);
    Colors colors;
    for (int i = 0; i < PICTURES; i++) {
        ck_assert_int_eq(show(file, i, colors), 10);
        for (int y = 0; y < HEIGHT * SCALE; y++)
            for (int x = 0; x < WIDTH * SCALE; x++)
                if (colors[y][x] != palettes[i / 10][indexes[i][y / SCALE * WIDTH + x / SCALE]])
                    ck_abort_msg("frame %d differs at %d,%d", i, x, y);
    }
    DGifCloseFile(file, NULL);
}
END_TEST

TEST(time_is_kept_through_quick_frames_long_rests_and_other_sizes) {
    uint32_t palette[GIF_COLORS] = {0, 0xff0000};
    uint8_t indexes[4 * WIDTH * HEIGHT] = {0};
    FILE *stream = fopen("a.gif", "w");
    Gif *gif = gif_begin(stream, &(GifPicture){WIDTH, HEIGHT, indexes, palette}, SCALE);
    for (int i = 1; i <= 60; i++) {
        memset(indexes, i < 60 ? i : 1, sizeof indexes);
        const GifPicture picture = {i < 60 ? 2 * WIDTH : 1, i < 60 ? 2 * HEIGHT : 1, indexes,
                                    palette};
        ck_assert(gif_add(gif, &picture, i / 60.0));
    }
    GifFileType *file = finish_and_read(gif, stream, 1000);
    Colors colors;
    int total = 0;
    for (int i = 0; i < file->ImageCount; i++) {
        const int delay = show(file, i, colors);
        ck_assert_int_ge(delay, 2);
        total += delay;
    }
    ck_assert_int_eq(total, 100000);
    ck_assert_uint_eq(colors[HEIGHT * SCALE - 1][WIDTH], 0xff0000);
    ck_assert_uint_eq(colors[0][0], 0);
    DGifCloseFile(file, NULL);
}
END_TEST
