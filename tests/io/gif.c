// giflib reads back what is written.
#include "io/film/gif.h"
#include "io/film/loop_offset.h"
#include "support/films.h"
#include "support/picture.h"

#include <string.h>
#include <sys/stat.h>

static void add(FilmWriter *writer, const Bitmap *bitmap, double seconds) {
    Error error;
    ck_assert_msg(writer->add(writer, &(FilmFrame){bitmap, seconds, NULL}, &error), "%s",
                  error.text);
}

static GifFilm end_and_read(FilmWriter *writer, double seconds) {
    Error error;
    ck_assert_msg(writer->end(writer, seconds, &error), "%s", error.text);
    writer->free(writer);
    return gif_film_open("a.gif");
}

// Long runs, noise that fills the code table, and from one colour to more than a palette holds.
TEST_EACH(each_frame_shows_its_picture, 12) {
    enum { FRAMES = 6 };
    uint64_t random = (uint64_t)_i;
    const int width = 1 + random_below(&random, 300), height = 1 + random_below(&random, 200);
    const int colors = (int[]){1, 3, 60, 216}[_i % 4];
    Bitmap pictures[FRAMES] = {0};
    FilmWriter *writer = gif_open("a.gif", (GifPlan){0}, &(Error){0});
    ck_assert(bitmap_resize(pictures, width, height));
    for (int i = 0; i < FRAMES; i++) {
        if (i) ck_assert(bitmap_copy(&pictures[i], &pictures[i - 1]));
        for (int n = random_below(&random, i % 2 ? 30000 : 9); n >= 0; n--) {
            const int x = random_below(&random, width), y = random_below(&random, height);
            const int color = random_below(&random, colors), side = n > 8 ? 1 : 40;
            bitmap_fill(&pictures[i],
                        (Rect){x, y, min_int(side, width - x), min_int(side, height - y)},
                        rgb_of(color / 36 * 51, color / 6 % 6 * 51, color % 6 * 51));
        }
        add(writer, &pictures[i], i / 10.0);
    }
    GifFilm film = end_and_read(writer, FRAMES / 10.0);
    for (int i = 0; i < FRAMES; i++) {
        gif_film_seek(&film, 10 * i);
        ck_assert_mem_eq(film.shown.pixels, pictures[i].pixels, bitmap_bytes(&film.shown));
        bitmap_free(&pictures[i]);
    }
    ck_assert_int_eq(film.length, 10 * FRAMES);
    gif_film_close(&film);
}

TEST(a_slow_fade_of_many_colours_never_strays_far) {
    Bitmap picture = {0};
    ck_assert(bitmap_resize(&picture, 256, 64));
    FilmWriter *writer = gif_open("a.gif", (GifPlan){0}, &(Error){0});
    for (int blue = 0; blue <= 40; blue++) {
        for (int i = 0; i < 256 * 16; i++)
            bitmap_fill(&picture, (Rect){i % 64 * 4, i / 64, 4, 1},
                        rgb_of(i % 64 * 2, i / 64 * 2, blue));
        add(writer, &picture, blue / 10.0);
    }
    GifFilm film = end_and_read(writer, 5);
    gif_film_seek(&film, 499);
    for (int i = 0; i < 256 * 64; i++)
        for (int shift = 0; shift < 24; shift += 8)
            ck_assert_int_le(abs((int)(film.shown.pixels[i] >> shift & 255) -
                                 (int)(picture.pixels[i] >> shift & 255)),
                             12);
    gif_film_close(&film);
    bitmap_free(&picture);
}

static Rgb shown_at(GifFilm *film, int hundredths) {
    gif_film_seek(film, hundredths);
    return film->shown.pixels[0];
}

TEST(frames_too_close_for_browsers_are_merged_and_a_long_rest_is_kept) {
    FilmWriter *writer = gif_open("a.gif", (GifPlan){0}, &(Error){0});
    for (int i = 0; i < 10; i++) add(writer, &(Bitmap){1, 1, (Rgb[]){0x101010U * i}}, i / 100.0);
    GifFilm film = end_and_read(writer, 1000);
    ck_assert_int_ge(film.shortest_delay, 2);
    ck_assert_int_eq(film.length, 100000);
    ck_assert_uint_eq(shown_at(&film, 99999), 0x909090);
    gif_film_close(&film);
}

TEST(a_loop_offset_starts_part_way_and_comes_round) {
    FilmWriter *writer =
        loop_offset_wrap(gif_open("a.gif", (GifPlan){0}, &(Error){0}), 62.5, &(Error){0});
    for (int i = 0; i < 4; i++) add(writer, &(Bitmap){1, 1, (Rgb[]){0x400000U * i}}, i);
    GifFilm film = end_and_read(writer, 4);
    static const int expected[] = {2, 3, 3, 0, 0, 1, 1, 2};
    for (int i = 0; i < COUNT_OF(expected); i++)
        ck_assert_uint_eq(shown_at(&film, 50 * i + 25), 0x400000U * expected[i]);
    ck_assert_int_eq(film.length, 400);
    gif_film_close(&film);
}

// Noise costs some 30 kB a frame, or seven times the budget.
TEST_EACH(a_busy_film_keeps_to_its_budget_unless_every_frame_is_wanted, 2) {
    enum { SIDE = 170, FRAMES = 400 };
    Bitmap picture = {0};
    ck_assert(bitmap_resize(&picture, SIDE, SIDE));
    uint64_t random = 1;
    FilmWriter *writer = gif_open("a.gif", (GifPlan){.keeps_frames = _i}, &(Error){0});
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < SIDE * SIDE; i++)
            picture.pixels[i] = (Rgb)random_below(&random, 1 << 24) & 0xc0c0c0;
        add(writer, &picture, frame / 30.0);
    }
    GifFilm film = end_and_read(writer, FRAMES / 30.0);
    struct stat status;
    ck_assert_int_eq(stat("a.gif", &status), 0);
    ck_assert(_i ? film.frames == FRAMES : status.st_size < 3200000);
    ck_assert_int_eq(film.length, FRAMES * 100 / 30);
    gif_film_close(&film);
    bitmap_free(&picture);
}
