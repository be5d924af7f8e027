// The recent past as key frames, each followed by what the player did until the next.
// Its clock counts moments: ticks in which the world was not still.
#pragma once

#include "room/history/snapshot.h"

typedef struct Segment Segment;

typedef struct {
    SnapshotStore *store;
    Segment *oldest, *newest; // NULL after memory ran out, until the next key frame
    int64_t now, end;         // they differ while the player looks at the past
    size_t spent;             // besides the snapshots
} Timeline;

// These three record the present. A key frame of NULL, one that could not be taken, forgets all.
void timeline_add_key(Timeline *timeline, Snapshot *key);
void timeline_add_edit(Timeline *timeline, const Edit *edit);
void timeline_add_ticks(Timeline *timeline, uint64_t ticks, bool still);

// Whether enough has happened for another key frame, if a moment may cost `allowance` bytes.
bool timeline_wants_key(const Timeline *timeline, size_t allowance);
Snapshot *timeline_newest_key(const Timeline *timeline);
int64_t timeline_start(const Timeline *timeline);

// Brings the world, last seen at `now`, to a moment from start to end. False if memory ran out.
bool timeline_seek(Timeline *timeline, World **world, int64_t moment);
// The moment from which a seek would replay: the present one, or that of a key frame.
int64_t timeline_approach(const Timeline *timeline, int64_t moment);

void timeline_forget_future(Timeline *timeline);
// Forgets the oldest key frame if the next one starts no later than `moment`.
bool timeline_forget_before(Timeline *timeline, int64_t moment);
void timeline_clear(Timeline *timeline);
