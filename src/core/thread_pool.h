// Threads that share numbered jobs with their caller, and sleep when there are none.
#pragma once

#include <stdbool.h>

// Bytes to leave between what two threads write, as a cache fetches its lines in pairs.
enum { CACHE_LINES = 128 };

typedef struct ThreadPool ThreadPool;
// `thread` is 0 for the caller's own.
typedef void ThreadJob(void *context, int thread, int index);

// `threads` counts the caller. The pool has fewer if the system refuses some. NULL if memory ran
// out.
ThreadPool *thread_pool_new(int threads);
void thread_pool_free(ThreadPool *pool);
// A child of fork has none of its parent's threads, and can only free their pool.
bool thread_pool_is_inherited(const ThreadPool *pool);
// Runs jobs 0 to count - 1, and returns when all are done. Neighbouring jobs tend to share a
// thread.
void thread_pool_run(ThreadPool *pool, int count, ThreadJob *job, void *context);
