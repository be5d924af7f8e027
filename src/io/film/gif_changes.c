#include "io/film/gif_changes.h"

#include "io/film/quantizer.h"

#include <string.h>

enum { CHUNK = 16, SETTLED = 4, DONE = SETTLED + 1, INVISIBLE = 2 };

// Within a run, fewer good pixels than this cost more to leave out than to write.
enum { SHORTEST_GAP = 8 };

static int chunks_across(const Bitmap *bitmap) {
    return div_up(bitmap->width, CHUNK);
}

bool gif_changes_init(GifChanges *changes, const Bitmap *first) {
    *changes = (GifChanges){.ages = calloc((size_t)chunks_across(first), (size_t)first->height)};
    return changes->ages && bitmap_copy(&changes->wanted, first) &&
           bitmap_resize(&changes->shown, first->width, first->height);
}

void gif_changes_free(GifChanges *changes) {
    bitmap_free(&changes->shown);
    bitmap_free(&changes->wanted);
    free(changes->ages);
    free(changes->runs.items);
}

bool gif_changes_differ(const GifChanges *changes, const Bitmap *next) {
    return memcmp(changes->wanted.pixels, next->pixels, bitmap_bytes(next)) != 0;
}

void gif_changes_want(GifChanges *changes, const Bitmap *next) {
    const int width = next->width, across = chunks_across(next);
    for (int y = 0; y < next->height; y++) {
        const Rgb *new = bitmap_row(next, y);
        Rgb *old = bitmap_row(&changes->wanted, y);
        if (memcmp(old, new, (size_t)width * sizeof(Rgb)) == 0) continue;
        for (int x = 0; x < width; x += CHUNK) {
            const size_t size = (size_t)min_int(CHUNK, width - x) * sizeof(Rgb);
            if (memcmp(old + x, new + x, size) == 0) continue;
            memcpy(old + x, new + x, size);
            changes->ages[(size_t)y * across + x / CHUNK] = 0;
        }
    }
}

static bool add_pixels(GifChanges *changes, int x, int y, int count) {
    const Rgb *wanted = bitmap_row(&changes->wanted, y);
    PixelRun *last = changes->runs.count ? &changes->runs.items[changes->runs.count - 1] : NULL;
    if (last && last->y == y && last->color == wanted[x]) {
        int end = last->x + last->length;
        if (x - end < SHORTEST_GAP)
            while (end < x && wanted[end] == wanted[x]) end++;
        if (end == x) {
            last->length = (uint16_t)(x + count - last->x);
            return true;
        }
    }
    return LIST_ADD(changes->runs,
                    (PixelRun){(uint16_t)x, (uint16_t)y, (uint16_t)count, wanted[x]});
}

static bool find_in_chunk(GifChanges *changes, int from, int y, int tolerance) {
    const Rgb *shown = bitmap_row(&changes->shown, y), *wanted = bitmap_row(&changes->wanted, y);
    const int to = min_int(from + CHUNK, changes->wanted.width);
    for (int x = from, end; x < to; x = end) {
        for (end = x + 1; end < to && wanted[end] == wanted[x] && shown[end] == shown[x];) end++;
        if ((!changes->has_shown || !rgb_within(shown[x], wanted[x], tolerance)) &&
            !add_pixels(changes, x, y, end - x))
            return false;
    }
    return true;
}

bool gif_changes_find(GifChanges *changes, int tolerance) {
    const int across = chunks_across(&changes->wanted);
    const int at_rest = max_int(INVISIBLE, tolerance / 2);
    changes->runs.count = 0;
    uint8_t *age = changes->ages;
    for (int y = 0; y < changes->wanted.height; y++)
        for (int chunk = 0; chunk < across; chunk++, age++) {
            if (*age == DONE) continue;
            if (!tolerance && changes->has_shown) *age = SETTLED;
            if ((!*age || *age == SETTLED) &&
                !find_in_chunk(changes, chunk * CHUNK, y, *age ? at_rest : tolerance))
                return false;
            ++*age;
        }
    return true;
}
