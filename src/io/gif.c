#include "io/gif.h"

#include "core/scree.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// In hundredths of a second. Browsers stretch a shorter delay to a tenth.
enum { MIN_DELAY = 2, MAX_DELAY = UINT16_MAX, MAX_FILLER_FRAMES = 1000 };

enum { SKIP = 64 }; // pixels that are passed over at once if they are unchanged

typedef struct {
    uint8_t *indexes;
    uint32_t palette[GIF_COLORS];
} GifFrame;

// The right and the bottom are just outside it.
typedef struct {
    int left, top, right, bottom;
} GifArea;

struct Gif {
    GifFileType *file;
    int width, height, scale;
    uint32_t global_palette[GIF_COLORS];
    GifFrame shown, next; // `next` waits until its delay is known
    bool has_shown;
    int64_t next_time;
    int top, bottom;     // the two differ in no row outside these
    uint8_t *row, *line; // of cells, and of pixels
};

static int write_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file->UserData);
    return size;
}

static ColorMapObject *new_color_map(const uint32_t *palette) {
    GifColorType colors[GIF_COLORS];
    for (int i = 0; i < GIF_COLORS; i++)
        colors[i] = (GifColorType){(uint8_t)(palette[i] >> 16), (uint8_t)(palette[i] >> 8),
                                   (uint8_t)palette[i]};
    return GifMakeMapObject(GIF_COLORS, colors);
}

static bool write_header(Gif *gif) {
    static const uint8_t loop_forever[] = {1, 0, 0};
    ColorMapObject *map = new_color_map(gif->global_palette);
    EGifSetGifVersion(gif->file, true);
    const bool written = map &&
                         EGifPutScreenDesc(gif->file, gif->width * gif->scale,
                                           gif->height * gif->scale, 8, 0, map) &&
                         EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
                         EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
                         EGifPutExtensionBlock(gif->file, sizeof loop_forever, loop_forever) &&
                         EGifPutExtensionTrailer(gif->file);
    GifFreeMapObject(map);
    return written;
}

static uint8_t *row_of(const Gif *gif, const GifFrame *frame, int y) {
    return frame->indexes + (size_t)y * (size_t)gif->width;
}

Gif *gif_begin(FILE *stream, const GifPicture *first, int scale) {
    Gif *gif = malloc(sizeof *gif);
    if (!gif) return NULL;
    *gif = (Gif){.width = first->width, .height = first->height, .scale = scale};
    memcpy(gif->global_palette, first->palette, sizeof gif->global_palette);
    gif->file = EGifOpen(stream, write_bytes, NULL);
    gif->shown.indexes = calloc((size_t)gif->height, (size_t)gif->width);
    gif->next.indexes = calloc((size_t)gif->height, (size_t)gif->width);
    gif->row = malloc((size_t)gif->width);
    gif->line = malloc((size_t)gif->width * (size_t)scale);
    if (gif->file && gif->shown.indexes && gif->next.indexes && gif->row && gif->line &&
        write_header(gif) && gif_add(gif, first, 0))
        return gif;
    gif_free(gif);
    return NULL;
}

// The area in which `next` differs from `shown`, and an index that no changed pixel has.
static GifArea find_changes(const Gif *gif, int *spare) {
    GifArea area = {gif->width, gif->top, 0, gif->bottom};
    bool used[GIF_COLORS] = {false};
    for (int y = gif->top; y < gif->bottom; y++) {
        const uint8_t *old = row_of(gif, &gif->shown, y), *new = row_of(gif, &gif->next, y);
        for (int from = 0; from < gif->width; from += SKIP) {
            const int to = min_int(from + SKIP, gif->width);
            if (memcmp(old + from, new + from, (size_t)(to - from)) == 0) continue;
            for (int x = from; x < to; x++) {
                if (old[x] == new[x]) continue;
                used[new[x]] = true;
                area.left = min_int(area.left, x);
                area.right = max_int(area.right, x + 1);
            }
        }
    }
    for (*spare = GIF_COLORS - 1; *spare >= 0 && used[*spare];) --*spare;
    return area.right ? area : (GifArea){0, 0, 1, 1};
}

static bool write_pixels(Gif *gif, GifArea area, int transparent) {
    const int scale = gif->scale;
    for (int y = area.top; y < area.bottom; y++) {
        const uint8_t *old = row_of(gif, &gif->shown, y), *new = row_of(gif, &gif->next, y);
        uint8_t *pixel = gif->line;
        for (int x = area.left; x < area.right; x++) {
            const uint8_t index =
                transparent >= 0 && old[x] == new[x] ? (uint8_t)transparent : new[x];
            if (scale == 1)
                *pixel = index;
            else
                memset(pixel, index, (size_t)scale);
            pixel += scale;
        }
        for (int i = 0; i < scale; i++)
            if (!EGifPutLine(gif->file, gif->line, (area.right - area.left) * scale)) return false;
    }
    return true;
}

static bool same_palette(const uint32_t *one, const uint32_t *other) {
    return memcmp(one, other, GIF_COLORS * sizeof *one) == 0;
}

static bool write_frame(Gif *gif, int delay) {
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, delay, NO_TRANSPARENT_COLOR};
    GifArea area = {0, 0, gif->width, gif->height};
    if (gif->has_shown && same_palette(gif->shown.palette, gif->next.palette))
        area = find_changes(gif, &control.TransparentColor);
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);

    const bool global = same_palette(gif->next.palette, gif->global_palette);
    ColorMapObject *map = global ? NULL : new_color_map(gif->next.palette);
    const int scale = gif->scale;
    // giflib forgets the last frame's own colours without freeing them.
    GifFreeMapObject(gif->file->Image.ColorMap);
    gif->file->Image.ColorMap = NULL;
    const bool written =
        (global || map) &&
        EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
        EGifPutImageDesc(gif->file, area.left * scale, area.top * scale,
                         (area.right - area.left) * scale, (area.bottom - area.top) * scale, false,
                         map) &&
        write_pixels(gif, area, control.TransparentColor);
    GifFreeMapObject(map);
    for (int y = gif->top; y < gif->bottom; y++)
        memcpy(row_of(gif, &gif->shown, y), row_of(gif, &gif->next, y), (size_t)gif->width);
    gif->top = gif->height, gif->bottom = 0;
    memcpy(gif->shown.palette, gif->next.palette, sizeof gif->shown.palette);
    gif->has_shown = true;
    return written;
}

// A rest too long for one delay takes several frames.
static bool show_until(Gif *gif, int64_t time) {
    for (int i = 0; i < MAX_FILLER_FRAMES && time - gif->next_time >= MIN_DELAY; i++) {
        const int64_t delay = min_int64(time - gif->next_time, MAX_DELAY);
        if (!write_frame(gif, (int)delay)) return false;
        gif->next_time += delay;
    }
    if (time - gif->next_time >= MIN_DELAY) gif->next_time = time;
    return true;
}

// A row of the GIF, from a picture of any size.
static const uint8_t *fitted_row(Gif *gif, const GifPicture *picture, int y) {
    if (picture->width == gif->width && picture->height == gif->height)
        return picture->indexes + (size_t)y * (size_t)gif->width;
    const double step =
        fmax(1, fmax((double)picture->width / gif->width, (double)picture->height / gif->height));
    const double from_y = picture->height - (gif->height - y - 0.5) * step;
    for (int x = 0; x < gif->width; x++) {
        const double from_x = picture->width / 2.0 + (x + 0.5 - gif->width / 2.0) * step;
        const bool inside = from_x >= 0 && from_x < picture->width && from_y >= 0;
        gif->row[x] =
            inside ? picture->indexes[(size_t)from_y * picture->width + (size_t)from_x] : 0;
    }
    return gif->row;
}

static int64_t hundredths(double seconds) {
    return (int64_t)(seconds * 100 + 0.5);
}

// What was waiting is written at the first sign that the picture differs from it.
bool gif_add(Gif *gif, const GifPicture *picture, double seconds) {
    const int64_t time = hundredths(seconds);
    if (!same_palette(picture->palette, gif->next.palette) && !show_until(gif, time)) return false;
    memcpy(gif->next.palette, picture->palette, sizeof gif->next.palette);
    for (int y = 0; y < gif->height; y++) {
        const uint8_t *row = fitted_row(gif, picture, y);
        if (memcmp(row, row_of(gif, &gif->next, y), (size_t)gif->width) == 0) continue;
        if (!show_until(gif, time)) return false;
        memcpy(row_of(gif, &gif->next, y), row, (size_t)gif->width);
        gif->top = min_int(gif->top, y);
        gif->bottom = max_int(gif->bottom, y + 1);
    }
    return true;
}

bool gif_end(Gif *gif, double seconds) {
    if (!show_until(gif, max_int64(hundredths(seconds), gif->next_time + MIN_DELAY))) return false;
    EGifCloseFile(gif->file, NULL);
    gif->file = NULL;
    return true;
}

void gif_free(Gif *gif) {
    if (!gif) return;
    if (gif->file) EGifCloseFile(gif->file, NULL);
    free(gif->shown.indexes);
    free(gif->next.indexes);
    free(gif->row);
    free(gif->line);
    free(gif);
}
