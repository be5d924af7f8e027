#include "core/workers.h"

#include "core/thread_pool.h"

#include <string.h>

typedef struct {
    World world; // the stand-in
    MarkRows rows;
    bool in_use; // in this run
} Worker;

// A change, which is followed in its list by as many more of these as its argument fills.
typedef struct {
    SharedChange *change;
    size_t size;
} QueuedChange;

typedef struct ChangeQueue {
    LIST(QueuedChange) list;
} ChangeQueue;

typedef struct Workers {
    ThreadPool *pool;
    LIST(ChangeQueue) queues; // of each task
    const World *world;
    Task *task;
    void *context;
    Worker of[]; // each thread
} Workers;

void workers_free(World *world) {
    Workers *workers = world->workers;
    if (!workers) return;
    thread_pool_free(workers->pool);
    for (int i = 0; i < workers->queues.count; i++) free(workers->queues.items[i].list.items);
    free(workers->queues.items);
    free(workers);
    world->workers = NULL;
}

static bool start(World *world) {
    Workers *workers = world->workers =
        calloc(1, sizeof *workers + (size_t)world->threads * sizeof *workers->of);
    if (!workers) return false;
    for (int i = 0; i < world->threads; i++) workers->of[i].world = *world;
    return (workers->pool = thread_pool_new(world->threads));
}

bool workers_prepare(World *world) {
    if (world->workers && thread_pool_is_inherited(world->workers->pool)) workers_free(world);
    if (!world->workers && !start(world)) workers_free(world);
    return world->workers;
}

// False if memory ran out.
static bool has_queues(World *world, int tasks) {
    while (world->workers->queues.count < tasks)
        if (!LIST_ADD(world->workers->queues, (ChangeQueue){0})) return false;
    return true;
}

static void run_task(void *context, int thread, int index) {
    Workers *workers = context;
    Worker *worker = &workers->of[thread];
    World *world = &worker->world;
    if (!worker->in_use) {
        worker->in_use = true;
        memcpy(world, workers->world, offsetof(World, traits));
        world->marks = marks_share(&workers->world->marks, &worker->rows);
    }
    // A copy, since the queues of different threads share cache lines.
    ChangeQueue queue = workers->queues.items[index];
    world->task_changes = &queue;
    workers->task(world, index, workers->context);
    workers->queues.items[index] = queue;
    world->task_changes = NULL;
}

static void merge(World *world, const Worker *worker) {
    const World *stand_in = &worker->world;
    ASSERT(stand_in->planes_in_use == world->planes_in_use);
    marks_merge(&world->marks, &stand_in->marks);
    for (int kind = 0; kind < world->materials.count; kind++)
        world->present[kind] |= stand_in->present[kind];
    world->phases |= stand_in->phases;
    world->has_charge |= stand_in->has_charge;
    world->out_of_memory |= stand_in->out_of_memory;
}

static int slots_for(size_t size) {
    return 1 + div_up((int)size, sizeof(QueuedChange));
}

void workers_queue(World *world, SharedChange *change, const void *argument, size_t size) {
    ChangeQueue *queue = world->task_changes;
    if (!LIST_RESERVE(queue->list, queue->list.count + slots_for(size))) {
        world->out_of_memory = true;
        return;
    }
    QueuedChange *queued = &queue->list.items[queue->list.count];
    *queued = (QueuedChange){change, size};
    memcpy(queued + 1, argument, size);
    queue->list.count += slots_for(size);
}

static void apply_queue(World *world, ChangeQueue *queue) {
    const QueuedChange *items = queue->list.items;
    for (int i = 0; i < queue->list.count; i += slots_for(items[i].size))
        items[i].change(world, &items[i + 1]);
    queue->list.count = 0;
}

void workers_run(World *world, int count, Task *task, void *context) {
    if (count < 2 || !world->busy || !has_queues(world, count)) {
        for (int index = 0; index < count; index++) task(world, index, context);
        return;
    }
    Workers *workers = world->workers;
    workers->world = world;
    workers->task = task;
    workers->context = context;
    thread_pool_run(workers->pool, count, run_task, workers);
    for (Worker *worker = workers->of; worker < workers->of + world->threads; worker++) {
        if (worker->in_use) merge(world, worker);
        worker->in_use = false;
    }
    for (int index = 0; index < count; index++) apply_queue(world, &workers->queues.items[index]);
}

int world_threads(const World *world) {
    return world->threads;
}

void world_set_threads(World *world, int threads) {
    threads = clamp_int(threads, 1, WORLD_MAX_THREADS);
    if (threads != world->threads) workers_free(world);
    world->threads = threads;
}
