#include "io/film/gif.h"

#include "io/file.h"
#include "io/film/gif_changes.h"
#include "io/film/lzw.h"
#include "io/film/quantizer.h"

// In hundredths of a second. Browsers stretch a shorter delay to a tenth.
enum { MIN_DELAY = 2, MAX_DELAY = UINT16_MAX, MAX_FILLER_FRAMES = 1000 };

enum { FRAME_HEAD_BYTES = 20 };
enum { REST_DELAY = 30 }; // a frame that shows for this long is worth making exact

typedef struct {
    FilmWriter writer;
    AtomicFile file;
    GifChanges changes;
    int64_t wanted_time; // the wanted picture waits to be written until its delay is known
    bool ending;
    GifBudget budget;
    Quantizer quantizer;
    Lzw lzw;
} Gif;

static void put_word(FILE *stream, int word) {
    fputc(word & 0xff, stream);
    fputc(word >> 8, stream);
}

static void write_header(FILE *stream, const Bitmap *bitmap) {
    static const char no_palette[] = "\x70\0";
    static const char loop_for_ever[] = "!\xff\x0bNETSCAPE2.0\3\1\0\0";
    fputs("GIF89a", stream);
    put_word(stream, bitmap->width);
    put_word(stream, bitmap->height);
    fwrite(no_palette, 1, sizeof no_palette, stream);
    fwrite(loop_for_ever, 1, sizeof loop_for_ever, stream);
}

// One pixel if nothing changed.
static Rect bounds_of_runs(const Gif *gif) {
    if (!gif->changes.runs.count) return (Rect){0, 0, 1, 1};
    const PixelRun *first = gif->changes.runs.items, *last = first + gif->changes.runs.count - 1;
    int left = first->x, right = 0;
    for (const PixelRun *run = first; run <= last; run++) {
        left = min_int(left, run->x);
        right = max_int(right, run->x + run->length);
    }
    return (Rect){left, first->y, right - left, last->y - first->y + 1};
}

static void write_frame_head(const Gif *gif, Rect area, int delay, int bits) {
    enum { KEEP_FRAME = 1 << 2, HAS_CLEAR_INDEX = 1, HAS_PALETTE = 0x80 };
    FILE *stream = gif->file.stream;
    fprintf(stream, "!\xf9\4%c", KEEP_FRAME | (gif->changes.has_shown ? HAS_CLEAR_INDEX : 0));
    put_word(stream, delay);
    put_word(stream, 0); // the clear index, and the end of the extension
    fputc(',', stream);
    put_word(stream, area.x);
    put_word(stream, area.y);
    put_word(stream, area.width);
    put_word(stream, area.height);
    fputc(HAS_PALETTE | (bits - 1), stream);
    uint8_t palette[QUANTIZER_COLORS][3] = {0};
    for (int i = 1; i < gif->quantizer.colors; i++)
        for (int channel = 0; channel < 3; channel++)
            palette[i][channel] = (uint8_t)(gif->quantizer.palette[i] >> 8 * (2 - channel));
    fwrite(palette, sizeof *palette, (size_t)1 << bits, stream);
}

static void write_pixels(Gif *gif, Rect area, int bits) {
    lzw_begin(&gif->lzw, gif->file.stream, bits);
    int done = 0;
    for (int i = 0; i < gif->changes.runs.count; i++) {
        const PixelRun run = gif->changes.runs.items[i];
        const int start = (run.y - area.y) * area.width + run.x - area.x;
        const uint8_t index = quantizer_index(&gif->quantizer, run.color);
        lzw_put_run(&gif->lzw, 0, start - done);
        lzw_put_run(&gif->lzw, index, run.length);
        done = start + run.length;
        bitmap_fill(&gif->changes.shown, (Rect){run.x, run.y, run.length, 1},
                    gif->quantizer.palette[index]);
    }
    lzw_put_run(&gif->lzw, 0, area.width * area.height - done);
    lzw_end(&gif->lzw);
}

static bool write_frame(Gif *gif, int delay) {
    GifChanges *changes = &gif->changes;
    const bool exact = !changes->has_shown || gif->ending ||
                       delay >= max_int(REST_DELAY, 2 * gif_budget_delay(&gif->budget));
    const int tolerance = exact ? 0 : gif_budget_tolerance(&gif->budget);
    if (!gif_changes_find(changes, tolerance)) return false;
    for (int i = 0; i < changes->runs.count; i++)
        quantizer_count(&gif->quantizer, changes->runs.items[i].color,
                        changes->runs.items[i].length);
    quantizer_choose(&gif->quantizer, tolerance / 3);
    int bits = 2;
    while (1 << bits < gif->quantizer.colors) bits++;
    const Rect area = bounds_of_runs(gif);
    write_frame_head(gif, area, delay, bits);
    write_pixels(gif, area, bits);
    changes->has_shown = true;
    gif_budget_spend(&gif->budget, FRAME_HEAD_BYTES + (3L << bits) + gif->lzw.written, delay);
    return true;
}

// A rest too long for one delay takes several frames.
static bool show_until(Gif *gif, int64_t time) {
    for (int i = 0; i < MAX_FILLER_FRAMES && time - gif->wanted_time >= MIN_DELAY; i++) {
        const int64_t delay = min_int64(time - gif->wanted_time, MAX_DELAY);
        if (!write_frame(gif, (int)delay)) return false;
        gif->wanted_time += delay;
    }
    if (time - gif->wanted_time >= MIN_DELAY) gif->wanted_time = time;
    return true;
}

static int64_t hundredths(double seconds) {
    return (int64_t)(seconds * 100 + 0.5);
}

static bool take_first(Gif *gif, const Bitmap *bitmap) {
    write_header(gif->file.stream, bitmap);
    gif->budget = gif_budget_new(gif->budget.plan, (int64_t)bitmap->width * bitmap->height);
    return gif_changes_init(&gif->changes, bitmap);
}

// A picture that comes too soon takes the place of the one that waits.
static bool take_next(Gif *gif, const Bitmap *bitmap, int64_t time) {
    if (!gif_changes_differ(&gif->changes, bitmap)) return true;
    if (time - gif->wanted_time >= gif_budget_delay(&gif->budget) && !show_until(gif, time))
        return false;
    gif_changes_want(&gif->changes, bitmap);
    return true;
}

static bool add(FilmWriter *writer, const FilmFrame *frame, Error *error) {
    Gif *gif = (Gif *)writer;
    return (gif->changes.ages ? take_next(gif, frame->bitmap, hundredths(frame->seconds))
                              : take_first(gif, frame->bitmap)) ||
           fail(error, "out of memory");
}

static bool end(FilmWriter *writer, double seconds, Error *error) {
    Gif *gif = (Gif *)writer;
    gif->ending = true;
    if (!show_until(gif, max_int64(hundredths(seconds), gif->wanted_time + MIN_DELAY)))
        return fail(error, "out of memory");
    fputc(';', gif->file.stream);
    return atomic_file_commit(&gif->file, error);
}

static void free_gif(FilmWriter *writer) {
    Gif *gif = (Gif *)writer;
    atomic_file_abandon(&gif->file);
    gif_changes_free(&gif->changes);
    free(gif);
}

FilmWriter *gif_open(const char *path, GifPlan plan, Error *error) {
    Gif *gif = calloc(1, sizeof *gif);
    if (!gif) return fail(error, "out of memory"), NULL;
    gif->writer = (FilmWriter){add, end, free_gif};
    gif->budget.plan = plan;
    if (atomic_file_begin(&gif->file, path, error)) return &gif->writer;
    free(gif);
    return NULL;
}
