#include "room/history/timeline.h"

#include <stdlib.h>

enum {
    MIN_KEY_MOMENTS = 60,
    MAX_KEY_MOMENTS = 600,
    MAX_ENTRIES = 4096,
    FIRST_ENTRIES = 16,
    SEGMENT_COST = 64,
    ENTRY_COST = sizeof(Edit) + 24,
};

// What happened between two moments: ticks of rest or, with none, an edit.
typedef struct {
    int64_t moment;
    uint64_t rest;
    Edit edit;
} Entry;

struct Segment {
    Segment *earlier, *later;
    Snapshot *key;
    int64_t start;
    Entry *entries;
    size_t count, capacity;
};

static void drop(Timeline *timeline, Segment *segment) {
    if (segment == timeline->oldest) timeline->oldest = segment->later;
    if (segment == timeline->newest) timeline->newest = segment->earlier;
    if (segment->earlier) segment->earlier->later = segment->later;
    if (segment->later) segment->later->earlier = segment->earlier;
    timeline->spent -= SEGMENT_COST + segment->capacity * ENTRY_COST;
    snapshot_release(timeline->store, segment->key);
    free(segment->entries);
    free(segment);
}

void timeline_clear(Timeline *timeline) {
    while (timeline->newest) drop(timeline, timeline->newest);
}

void timeline_add_key(Timeline *timeline, Snapshot *key) {
    Segment *segment = key ? malloc(sizeof *segment) : NULL;
    if (!segment) {
        timeline_clear(timeline);
        return;
    }
    *segment = (Segment){.key = snapshot_share(key), .start = timeline->now};
    if (timeline->newest && timeline->newest->start == timeline->now)
        drop(timeline, timeline->newest);
    segment->earlier = timeline->newest;
    *(timeline->newest ? &timeline->newest->later : &timeline->oldest) = segment;
    timeline->newest = segment;
    timeline->spent += SEGMENT_COST;
}

static void add_entry(Timeline *timeline, Entry entry) {
    Segment *segment = timeline->newest;
    if (!segment) return;
    if (!segment->entries || segment->count == segment->capacity) {
        const size_t more = segment->capacity ? segment->capacity : FIRST_ENTRIES;
        Entry *entries = realloc(segment->entries, (segment->capacity + more) * sizeof entry);
        if (!entries) {
            timeline_clear(timeline);
            return;
        }
        segment->entries = entries;
        segment->capacity += more;
        timeline->spent += more * ENTRY_COST;
    }
    segment->entries[segment->count++] = entry;
}

void timeline_add_edit(Timeline *timeline, const Edit *edit) {
    add_entry(timeline, (Entry){.moment = timeline->now, .edit = *edit});
}

void timeline_add_ticks(Timeline *timeline, uint64_t ticks, bool still) {
    if (!still) {
        timeline->end = timeline->now += (int64_t)ticks;
        return;
    }
    const Segment *segment = timeline->newest;
    Entry *last = segment && segment->count ? &segment->entries[segment->count - 1] : NULL;
    if (last && last->rest && last->moment == timeline->now)
        last->rest += ticks;
    else
        add_entry(timeline, (Entry){.moment = timeline->now, .rest = ticks});
}

bool timeline_wants_key(const Timeline *timeline, size_t allowance) {
    const Segment *segment = timeline->newest;
    if (!segment) return timeline->now % MAX_KEY_MOMENTS == 0;
    const size_t moments = (size_t)(timeline->now - segment->start);
    if (segment->count >= MAX_ENTRIES || moments >= MAX_KEY_MOMENTS) return true;
    return moments >= MIN_KEY_MOMENTS && moments * allowance >= snapshot_cost(segment->key);
}

Snapshot *timeline_newest_key(const Timeline *timeline) {
    return timeline->newest->key;
}

int64_t timeline_start(const Timeline *timeline) {
    return timeline->oldest ? timeline->oldest->start : timeline->now;
}

static bool play_until(Timeline *timeline, World *world, int64_t moment) {
    const uint64_t ticks = (uint64_t)(moment - timeline->now);
    timeline->now = moment;
    return world_step(world, ticks);
}

int64_t timeline_approach(const Timeline *timeline, int64_t moment) {
    const Segment *segment = timeline->newest;
    while (segment && segment->start > moment) segment = segment->earlier;
    const bool on_the_way =
        !segment || (timeline->now >= segment->start && timeline->now <= moment);
    return on_the_way ? timeline->now : segment->start;
}

bool timeline_seek(Timeline *timeline, World **world, int64_t moment) {
    const Segment *segment = timeline->newest;
    while (segment->start > moment) segment = segment->earlier;
    int64_t done = timeline->now; // the world has had every entry up to this moment
    if (done < segment->start || done > moment) {
        if (!snapshot_restore(timeline->store, segment->key, world)) return false;
        timeline->now = segment->start;
        done = segment->start - 1;
    }
    bool whole = true;
    for (size_t i = 0; i < segment->count && segment->entries[i].moment <= moment; i++) {
        const Entry *entry = &segment->entries[i];
        if (entry->moment <= done) continue;
        whole &= play_until(timeline, *world, entry->moment);
        if (entry->rest)
            whole &= world_step(*world, entry->rest);
        else
            world_edit(*world, &entry->edit);
    }
    return play_until(timeline, *world, moment) && whole;
}

void timeline_forget_future(Timeline *timeline) {
    while (timeline->newest->start > timeline->now) drop(timeline, timeline->newest);
    Segment *segment = timeline->newest;
    while (segment->count && segment->entries[segment->count - 1].moment > timeline->now)
        segment->count--;
    timeline->end = timeline->now;
}

bool timeline_forget_before(Timeline *timeline, int64_t moment) {
    Segment *oldest = timeline->oldest;
    if (!oldest || !oldest->later || oldest->later->start > moment) return false;
    drop(timeline, oldest);
    return true;
}
