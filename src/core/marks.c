#include "core/marks.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORD = sizeof(uint64_t),
    BAND = 4 * WORD, // rows that are taken together; one such band lies under the world
};

#define EACH_BAND(marks, y) for (int(y) = -BAND; (y) < (marks)->height + HALO_ROWS; (y) += BAND)
// `rows` is the first column.
#define EACH_COLUMN_OF(marks, y, band)                                                             \
    for (uint8_t * (band) = (marks)->rows + (y),                                                   \
                   *last = marks_at(marks, (((marks)->columns - 1) | 1) * RUN, y);                 \
         (band) <= last; (band) += MARK_COLUMN)

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "lanes and marks count bytes from the low end");

bool marks_init(Marks *marks, int width, int height) {
    const int columns = div_up(width, RUN);
    // A vector may span two runs, and `rows` takes a column too.
    uint8_t *storage = calloc(round_up(columns, 2) + 1, MARK_COLUMN);
    ChangeCounts *counts = calloc(1, sizeof *counts + sizeof *counts->of * columns * height);
    if (!storage || !counts) return free(storage), free(counts), false;
    counts->references = 1;
    *marks = (Marks){
        .runs = storage + MARK_COLUMN + BAND,
        .rows = storage + BAND,
        .counts = counts,
        .columns = columns,
        .height = height,
        .storage = storage,
    };
    return true;
}

void change_counts_release(ChangeCounts *counts) {
    if (counts && --counts->references == 0) free(counts);
}

void marks_free(Marks *marks) {
    change_counts_release(marks->counts);
    free(marks->storage);
}

void marks_add_area(Marks *marks, Rect area, uint8_t bits) {
    for (int x = area.x / RUN * RUN; x < area.x + area.width; x += RUN)
        for (int y = area.y; y < area.y + area.height; y++) marks_add(marks, x, y, bits);
}

// Has any of so many runs a mark that is wanted? Takes the marks of a row's first run, and a byte
// of wanted bits for each row from REACH below that.
static inline bool is_marked_near(const uint8_t *runs, int run, int count, uint64_t wanted) {
    const uint8_t *lowest = runs + (ptrdiff_t)run * MARK_COLUMN - REACH;
    uint64_t marked = 0;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) marked |= word_at(lowest + i * MARK_COLUMN);
    return marked & wanted;
}

// The last run may be one cell wide, so a wrapped edge joins two runs at each end.
static bool is_edge_marked(const Marks *marks, const uint8_t *runs, uint64_t wanted) {
    const int count = min_int(marks->columns, 2);
    return is_marked_near(runs, 0, count, wanted) ||
           is_marked_near(runs, marks->columns - count, count, wanted);
}

int marks_scan(const Marks *marks, int y, int rows, Wake wake, Span within, Span spans[MAX_SPANS]) {
    const uint64_t wanted = EACH_BYTE(wake | wake << MARK_AGED) >> 8 * (MAX_SCANNED_ROWS - rows);
    const uint8_t *runs = marks->runs + y;
    const int start = (int)((unsigned)within.from / RUN);
    const int end = min_int((int)((unsigned)within.to / RUN), marks->columns);
    // Most rows of a busy strip are marked from end to end, and waking too much is harmless.
    const bool is_full = end - start <= 24 && end > start && runs[start * MARK_COLUMN] & wanted &&
                         runs[(end - 1) * MARK_COLUMN] & wanted &&
                         runs[(start + end) / 2 * MARK_COLUMN] & wanted;
    if (is_full || (marks->wraps && (start == 0 || end == marks->columns) &&
                    is_edge_marked(marks, runs, wanted))) {
        spans[0] = (Span){start * RUN, end * RUN};
        return 1;
    }
    int count = 0, reached = -1; // the run after the last span
    const int stop = min_int(end + 1, marks->columns);
    for (int run = max_int(start - 1, 0); run < stop; run++) {
        while (run + 4 < stop && !is_marked_near(runs, run, 4, wanted)) run += 4;
        while (run < stop && !is_marked_near(runs, run, 1, wanted)) run++;
        if (run == stop) break;
        const int first = max_int(run - 1, start);
        // Each wakes the runs beside it, so two in between make no difference.
        while (run + 3 < stop && is_marked_near(runs, run + 3, 1, wanted)) run += 3;
        if (first > reached) spans[count++].from = first * RUN;
        reached = min_int(run + 2, end);
        spans[count - 1].to = reached * RUN;
    }
    return count;
}

Marks marks_share(const Marks *marks, MarkRows *rows) {
    Marks shared = *marks;
    shared.rows = rows->bytes + BAND;
    memcpy(rows->bytes, marks->rows - BAND, BAND + round_up(marks->height + HALO_ROWS, BAND));
    return shared;
}

void marks_merge(Marks *into, const Marks *shared) {
    uint8_t *rows = into->rows;
    const uint8_t *more = shared->rows;
    for (int y = -WORD, end = into->height + HALO_ROWS; y < end; y += WORD)
        set_word(rows + y, word_at(rows + y) | word_at(more + y));
}

static inline uint64_t band_at(const uint8_t *bytes) {
    uint64_t marked = 0;
    for (int i = 0; i < BAND; i += WORD) marked |= word_at(bytes + i);
    return marked;
}

void marks_renew(Marks *marks, Wake wake) {
    const uint64_t wanted = EACH_BYTE(wake);
    EACH_BAND(marks, y) {
        // A new mark may have cleared the aged bits of the row, but then it has `wake`.
        if (!(band_at(marks->rows + y) & (wanted | wanted << MARK_AGED))) continue;
        EACH_COLUMN_OF(marks, y, band) {
            for (int i = 0; i < BAND; i += WORD)
                set_word(band + i, word_at(band + i) | (word_at(band + i) >> MARK_AGED & wanted));
        }
    }
}

void marks_age(Marks *marks) {
    EACH_BAND(marks, y) {
        if (!band_at(marks->rows + y)) continue;
        EACH_COLUMN_OF(marks, y, band) {
            for (int i = 0; i < BAND; i += WORD)
                set_word(band + i, (word_at(band + i) & EACH_BYTE(WAKE_ALL)) << MARK_AGED |
                                       (word_at(band + i) & EACH_BYTE(MARK_COUNTED)));
        }
    }
}

bool marks_any_awake(const Marks *marks) {
    for (int y = 0; y < marks->height; y++)
        if (marks->rows[y]) return true;
    return false;
}

int marks_count_awake(const Marks *marks, int enough) {
    const uint64_t below_top = EACH_BYTE(MARK_COUNTED - 1);
    int count = 0;
    for (int y = 0; y < marks->height && count < enough; y += WORD) {
        if (!word_at(marks->rows + y)) continue;
        const uint64_t inside = EACH_BYTE(1) >> 8 * max_int(y + WORD - marks->height, 0);
        for (int x = 0; x < marks->columns * RUN; x += RUN) {
            const uint64_t wakes = word_at(marks_at(marks, x, y)) & below_top;
            // Any of those bits carries into the top one, and the product sums the bytes.
            count += (int)(((wakes + below_top) >> 7 & inside) * EACH_BYTE(1) >> 56);
        }
    }
    return count;
}
