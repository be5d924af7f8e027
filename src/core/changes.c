// A reader keeps its own copy of a world's counts of changes, and compares the two.
#include "core/world.h"

#include <stdlib.h>

void changes_close(ChangeReader *reader) {
    change_counts_release(reader->counts);
    free(reader->seen);
    *reader = (ChangeReader){0};
}

bool changes_follows(const ChangeReader *reader, const World *world) {
    return reader->counts == world->marks.counts;
}

// Every count of a world starts above zero, so to a new reader all has changed.
static bool follow(ChangeReader *reader, const Marks *marks) {
    changes_close(reader);
    reader->seen = calloc((size_t)marks->columns * marks->height, sizeof *reader->seen);
    if (!reader->seen) return false;
    reader->counts = marks->counts;
    reader->counts->references++;
    return true;
}

bool changes_take(ChangeReader *reader, const World *world, Rect area) {
    const Marks *marks = &world->marks;
    if (!changes_follows(reader, world) && !follow(reader, marks)) return true;
    const int from = max_int(area.x, 0) / RUN;
    const int to = round_up(min_int(area.x + area.width, world->width), RUN) / RUN;
    const int bottom = max_int(area.y, 0), top = min_int(area.y + area.height, world->height);
    uint32_t differences = 0;
    for (int run = from; run < to; run++) {
        uint8_t *column = marks_at(marks, run * RUN, 0);
        uint32_t *counts = marks->counts->of + run * marks->height;
        uint32_t *seen = reader->seen + run * marks->height;
        for (int y = bottom; y < top; y++) {
            counts[y] += column[y] >= MARK_COUNTED;
            column[y] &= MARK_COUNTED - 1;
            differences |= seen[y] ^ counts[y];
            seen[y] = counts[y];
        }
    }
    return differences;
}
