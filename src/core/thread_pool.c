#include "core/thread_pool.h"

#include "core/maths.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
// Waking takes longer than most gaps within a tick, so a thread first spins, for some tens of
// microseconds. One with no work then yields for a while, in case its core is wanted.
#ifdef __SANITIZE_THREAD__
    SPINS = 100, // each takes far longer
#else
    SPINS = 200000,
#endif
    YIELDS = 1000,
    STACK_SIZE = 4 << 20, // the kernels keep rows on it, and musl's default is far less
    STOPPING = -1,
};

// Each has a share of the jobs, the same in every run, so that their data stays in its cache.
typedef struct {
    atomic_int unclaimed; // the last so many of its share
    int end;              // of its share
    ThreadPool *pool;
    pthread_t id;
    char padding[CACHE_LINES]; // or each claim would take the others' counts from their caches
} PoolThread;

struct ThreadPool {
    atomic_int unfinished;
    atomic_int sleepers;
    // Only a thread that has claimed a job may read these, or an `end`.
    ThreadJob *job;
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pid_t process;
    int started;
    PoolThread threads[]; // the first is the caller's
};

static void wait_until(ThreadPool *pool, const atomic_int *value, bool zero, int yields) {
    for (int look = 0; look < SPINS + yields; look++) {
        if ((*value == 0) == zero) return;
        if (look >= SPINS) sched_yield();
    }
    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while ((*value == 0) != zero) pthread_cond_wait(&pool->changed, &pool->lock);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

static void wake_sleepers(ThreadPool *pool) {
    if (!pool->sleepers) return;
    // Whoever holds the lock is about to sleep, and would miss the call.
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->changed);
}

static void take_share(ThreadPool *pool, PoolThread *owner, int thread) {
    for (int left = owner->unclaimed; left > 0; left = owner->unclaimed) {
        if (!atomic_compare_exchange_weak(&owner->unclaimed, &left, left - 1)) continue;
        pool->job(pool->context, thread, owner->end - left);
        if (--pool->unfinished == 0 && thread) wake_sleepers(pool);
    }
}

// Its own, and then any that others have not come to.
static void take_jobs(ThreadPool *pool, int thread) {
    const int count = pool->started;
    for (int i = 0; i < count; i++) take_share(pool, &pool->threads[(thread + i) % count], thread);
}

static void *serve(void *argument) {
    PoolThread *self = argument;
    for (;;) {
        wait_until(self->pool, &self->unclaimed, false, YIELDS);
        if (self->unclaimed == STOPPING) return NULL;
        take_jobs(self->pool, (int)(self - self->pool->threads));
    }
}

// They take no signals, which are the caller's to handle.
static void start_threads(ThreadPool *pool, int threads) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    for (; pool->started < threads; pool->started++) {
        PoolThread *thread = &pool->threads[pool->started];
        thread->pool = pool;
        if (pthread_create(&thread->id, &attributes, serve, thread) != 0) break;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

ThreadPool *thread_pool_new(int threads) {
    ThreadPool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof *pool->threads);
    if (!pool || pthread_mutex_init(&pool->lock, NULL) != 0) return free(pool), NULL;
    if (pthread_cond_init(&pool->changed, NULL) != 0)
        return pthread_mutex_destroy(&pool->lock), free(pool), NULL;
    pool->process = getpid();
    pool->started = 1;
    start_threads(pool, threads);
    return pool;
}

bool thread_pool_is_inherited(const ThreadPool *pool) {
    return pool->process != getpid();
}

void thread_pool_free(ThreadPool *pool) {
    if (pool && !thread_pool_is_inherited(pool)) {
        for (int i = 1; i < pool->started; i++) pool->threads[i].unclaimed = STOPPING;
        wake_sleepers(pool);
        for (int i = 1; i < pool->started; i++) pthread_join(pool->threads[i].id, NULL);
        pthread_cond_destroy(&pool->changed);
        pthread_mutex_destroy(&pool->lock);
    }
    free(pool);
}

void thread_pool_run(ThreadPool *pool, int count, ThreadJob *job, void *context) {
    pool->job = job;
    pool->context = context;
    pool->unfinished = count;
    for (int i = pool->started, end = count; i-- > 0;) {
        const int start = div_up(count * i, pool->started);
        pool->threads[i].end = end;
        pool->threads[i].unclaimed = end - start;
        end = start;
    }
    wake_sleepers(pool);
    take_jobs(pool, 0);
    wait_until(pool, &pool->unfinished, true, 0);
}
