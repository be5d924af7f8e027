#include "script/slicer.h"

#include "io/clock.h"

TickVerdict slicer_judge(void *context, const Clock *clock) {
    Slicer *slicer = context;
    const TickWork *work = &clock->work;
    const bool limited = slicer->limit && work->done >= slicer->limit;
    if (limited || !work->left) slicer->limit = 0;
    if (!limited && (!work->left || slicer->deadline <= 0 || clock_now() < slicer->deadline))
        return TICKS_GO_ON;
    if (!limited && !slicer->drops) return TICKS_WAIT;
    if (work->left) recorder_note_limit(slicer->recorder, clock);
    if (slicer->drops && work->kind != WORK_BEATS) {
        const uint64_t before = slicer->resuming ? slicer->unfinished.done : 0;
        slicer->unfinished = *work;
        slicer->unfinished.done += before;
        slicer->ticks = clock->ticks;
        slicer->ahead = history_ticks_ahead(room_history(slicer->room));
    }
    return TICKS_DROP;
}

void slicer_watch(Slicer *slicer) {
    const Clock *clock = room_clock(slicer->room);
    if (clock->ticks != slicer->ticks || !clock->paused ||
        history_ticks_ahead(room_history(slicer->room)) != slicer->ahead)
        slicer->unfinished.left = 0;
    slicer->resuming = false;
}

void slicer_next_command(Slicer *slicer, char line[PROMPT_SIZE]) {
    const int left = (int)slicer->unfinished.left;
    if (slicer->unfinished.kind == WORK_STEP)
        snprintf(line, PROMPT_SIZE, "step %d", left);
    else
        snprintf(line, PROMPT_SIZE, "forward %.3f", (double)left / BEATS_PER_SECOND);
    slicer->unfinished.left = 0;
    slicer->resuming = true;
}
