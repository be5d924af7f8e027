#include "core/marks.h"

#include <stdlib.h>
#include <string.h>

// Marks are scanned eight runs to a word.
#define EACH_BYTE(bits) (0x0101010101010101U * (uint8_t)(bits))
enum { WORD = sizeof(uint64_t) };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "lanes and marks count bytes from the low end");

bool marks_init(Marks *marks, int width, int height) {
    const int stride = round_up(round_up(width, RUN) / RUN, WORD), rows = height + 2 * HALO_ROWS;
    uint8_t *storage = calloc(rows + WORD, stride + 1);
    ChangeCounts *counts = calloc(1, sizeof *counts + sizeof *counts->of * stride * rows);
    if (!storage || !counts) return free(storage), free(counts), false;
    counts->references = 1;
    *marks = (Marks){
        .runs = storage + HALO_ROWS * stride,
        .rows = storage + rows * stride + HALO_ROWS,
        .changes = counts->of + HALO_ROWS * stride,
        .counts = counts,
        .stride = stride,
        .width = width,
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
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x / RUN * RUN; x < area.x + area.width; x += RUN)
            marks_add(marks, x, y, bits);
}

// The marks of eight runs, and of those within REACH rows of them.
static inline uint64_t marks_near(const uint8_t *runs, ptrdiff_t stride) {
    uint64_t marked = 0;
#pragma GCC unroll 8
    for (int dy = -REACH; dy <= REACH; dy++) marked |= word_at(runs + dy * stride);
    return marked;
}

int marks_scan_row(const Marks *marks, int y, Wake wake, Span within, Span spans[MAX_SPANS]) {
    const uint64_t wanted = EACH_BYTE(wake | wake << MARK_AGED);
    const int row_end = (int)((unsigned)(marks->width + RUN - 1) / RUN);
    const int start = (int)((unsigned)within.from / RUN);
    const int end = min_int((int)((unsigned)within.to / RUN), row_end);
    const uint8_t *runs = marks->runs + y * marks->stride;
    // Most rows of a busy strip are marked from end to end.
    if (end - start <= WORD * 3 && end > start && runs[start] & wanted && runs[end - 1] & wanted &&
        runs[(start + end) / 2] & wanted) {
        spans[0] = (Span){start * RUN, end * RUN};
        return 1;
    }
    // The last run may be one cell wide, so a wrapped edge joins two runs at each end.
    if (marks->wraps && (start == 0 || end == row_end) &&
        (uint16_t)(wanted & (marks_near(runs, marks->stride) |
                             marks_near(runs + max_int(row_end - 2, 0), marks->stride)))) {
        spans[0] = (Span){start * RUN, end * RUN};
        return 1;
    }
    int count = 0, reached = -1; // the run after the last span
    const int stop = min_int(end + 1, row_end);
    for (int run = max_int(start - 1, 0); run < stop; run += WORD) {
        const uint64_t marked =
            marks_near(runs + run, marks->stride) & wanted >> 8 * max_int(run + WORD - stop, 0);
        if (!marked) continue;
        // Gaps within a word are rare and short, and waking too much is harmless.
        const int first = max_int(run + (__builtin_ctzll(marked) >> 3) - 1, start);
        if (first > reached) spans[count++].from = first * RUN;
        reached = min_int(run + ((63 - __builtin_clzll(marked)) >> 3) + 2, end);
        spans[count - 1].to = reached * RUN;
    }
    return count;
}

// Rows that sleep in both are left as they are.
void marks_copy(Marks *to, const Marks *from) {
    int low = -HALO_ROWS, high = from->height + HALO_ROWS;
    while (low < high && !(to->rows[low] | from->rows[low])) low++;
    while (low < high && !(to->rows[high - 1] | from->rows[high - 1])) high--;
    memcpy(to->rows + low, from->rows + low, high - low);
    memcpy(to->runs + low * from->stride, from->runs + low * from->stride,
           (size_t)(high - low) * from->stride);
    to->wraps = from->wraps;
}

void marks_merge(Marks *into, const Marks *from, Span within) {
    const int stride = from->stride, start = max_int(within.from, 0) / RUN / WORD * WORD;
    const int end = min_int(within.to / RUN, stride);
    for (int y = -HALO_ROWS; y < from->height + HALO_ROWS; y++) {
        if (!(from->rows[y] & WAKE_ALL)) continue;
        into->rows[y] |= from->rows[y];
        uint8_t *runs = into->runs + y * stride;
        const uint8_t *more = from->runs + y * stride;
        for (int run = start; run < end; run += WORD) {
            const uint64_t word = word_at(runs + run) | word_at(more + run);
            memcpy(runs + run, &word, sizeof word);
        }
    }
}

void marks_renew(Marks *marks, Wake wake) {
    for (int y = -HALO_ROWS; y < marks->height + HALO_ROWS; y++) {
        // A new mark may have cleared the aged bits of the row.
        if (!(marks->rows[y] & (wake | wake << MARK_AGED))) continue;
        marks->rows[y] |= (uint8_t)wake;
        uint8_t *runs = marks->runs + y * marks->stride;
        for (int run = 0; run < marks->stride; run += WORD) {
            const uint64_t old = word_at(runs + run);
            const uint64_t word = old | (old >> MARK_AGED & EACH_BYTE(wake));
            memcpy(runs + run, &word, sizeof word);
        }
    }
}

void marks_age(Marks *marks) {
    for (int y = -HALO_ROWS; y < marks->height + HALO_ROWS; y++) {
        if (!marks->rows[y]) continue;
        marks->rows[y] = (uint8_t)((marks->rows[y] & WAKE_ALL) << MARK_AGED);
        uint8_t *runs = marks->runs + y * marks->stride;
        for (int run = 0; run < marks->stride; run += WORD) {
            const uint64_t old = word_at(runs + run);
            const uint64_t word =
                (old & EACH_BYTE(WAKE_ALL)) << MARK_AGED | (old & EACH_BYTE(MARK_COUNTED));
            memcpy(runs + run, &word, sizeof word);
        }
    }
}

bool marks_any_awake(const Marks *marks) {
    for (int y = 0; y < marks->height; y++)
        if (marks->rows[y]) return true;
    return false;
}

int marks_count_awake(const Marks *marks) {
    int count = 0;
    for (int y = 0; y < marks->height; y++)
        for (int run = 0; marks->rows[y] && run < marks->stride; run += WORD) {
            const uint64_t below_top = EACH_BYTE(MARK_COUNTED - 1);
            const uint64_t wakes = word_at(marks->runs + y * marks->stride + run) & below_top;
            // Any of those bits carries into the top one, and the product sums the bytes.
            count += (int)(((wakes + below_top) >> 7 & EACH_BYTE(1)) * EACH_BYTE(1) >> 56);
        }
    return count;
}
