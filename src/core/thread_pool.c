#include "core/thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    // A thread looks for work this often before it sleeps. That bridges the gaps within a tick,
    // which are shorter than the time that it takes to wake.
    LOOKS = 1000,
    STACK_SIZE = 4 << 20, // the kernels keep rows on it, and musl's default is far less
    STOPPING = -1,
};

typedef struct {
    ThreadPool *pool;
    pthread_t id;
} PoolThread;

struct ThreadPool {
    atomic_int unclaimed, unfinished; // jobs
    atomic_int sleepers;
    // Only a thread that has claimed a job may read these three.
    ThreadJob *job;
    void *context;
    int count;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pid_t process;
    int started;
    PoolThread threads[]; // the first is the caller's, and unused
};

static void wait_until(ThreadPool *pool, const atomic_int *value, bool zero) {
    for (int look = 0; look < LOOKS; look++) {
        if ((*value == 0) == zero) return;
        sched_yield();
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

static void take_jobs(ThreadPool *pool, int thread) {
    for (int left = pool->unclaimed; left > 0; left = pool->unclaimed) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
        pool->job(pool->context, thread, pool->count - left);
        if (--pool->unfinished == 0 && thread) wake_sleepers(pool);
    }
}

static void *serve(void *argument) {
    const PoolThread *self = argument;
    ThreadPool *pool = self->pool;
    while (pool->unclaimed != STOPPING) {
        wait_until(pool, &pool->unclaimed, false);
        take_jobs(pool, (int)(self - pool->threads));
    }
    return NULL;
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
        pool->unclaimed = STOPPING;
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
    pool->count = count;
    pool->unfinished = count;
    pool->unclaimed = count;
    wake_sleepers(pool);
    take_jobs(pool, 0);
    wait_until(pool, &pool->unfinished, true);
}
