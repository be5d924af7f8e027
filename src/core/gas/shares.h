// Divides a list of words among threads, as one pocket may be most of a world.
#pragma once

#include "core/workers.h"

enum { MOST_SHARES = 16, LEAST_SHARED_WORDS = 1024 };

typedef struct {
    int number, from, to;
} WordShare;

// A task, as in workers.h.
typedef void ShareTask(World *world, WordShare share, void *context);

typedef struct {
    ShareTask *task;
    void *context;
    int words;
} SharedWords;

static inline void run_share(World *world, int number, void *context) {
    const SharedWords *shared = context;
    const int from = shared->words * number / MOST_SHARES;
    shared->task(world, (WordShare){number, from, shared->words * (number + 1) / MOST_SHARES},
                 shared->context);
}

// Returns how many shares it made of so many words.
static inline int shares_run(World *world, int words, ShareTask *task, void *context) {
    if (words < LEAST_SHARED_WORDS) return task(world, (WordShare){0, 0, words}, context), 1;
    workers_run(world, MOST_SHARES, run_share, &(SharedWords){task, context, words});
    return MOST_SHARES;
}
