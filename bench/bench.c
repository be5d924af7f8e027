// Times each scene beside the textbook automaton, turn about, and prints the best of each.
#include "baseline.h"
#include "io/drawing.h"
#include "io/materials.h"
#include "scenes.h"

#include <err.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char usage[] =
    "usage: bench [-w WIDTH] [-h HEIGHT] [-t TICKS] [-r RUNS] [-k KERNEL] [-j THREADS] [-d] [SCENE...]\n"
    "  -j compares so many threads with one, by the clock on the wall\n"
    "  -d prints each scene as a drawing, and times nothing";

typedef struct {
    int width, height, ticks, runs, threads;
    const char *kernel;
    bool draw;
    double mix_baseline; // seconds: the unit of cost for scenes that the baseline cannot run
    Materials materials;
} Plan;

static World *start(const Plan *plan, const Scene *scene) {
    World *world = scene_world(scene, &plan->materials, plan->width, plan->height);
    if (!world) errx(1, "cannot make a world of %dx%d", plan->width, plan->height);
    if (!world_use_kernel(world, plan->kernel)) errx(1, "no kernel %s here", plan->kernel);
    return world;
}

static void measure(const Plan *plan, const Scene *scene) {
    double ours = INFINITY, baseline = INFINITY;
    const char *kernel = "";
    // A scene that takes seconds is steady enough after one run.
    for (int run = 0; run < plan->runs && (!run || ours < 2); run++) {
        World *world = start(plan, scene);
        if (scene->has_baseline) baseline = fmin(baseline, baseline_seconds(world, plan->ticks));
        const clock_t began = clock();
        if (!world_step(world, plan->ticks) || baseline < 0) errx(1, "out of memory");
        ours = fmin(ours, (double)(clock() - began) / CLOCKS_PER_SEC);
        kernel = world_kernel(world);
        world_free(world);
    }
    const double per_cell = 1e9 / plan->ticks / plan->width / plan->height;
    printf("%-9s %-7s %9.3f %9.4f", scene->name, kernel, ours * 1e3 / plan->ticks, ours * per_cell);
    if (scene->has_baseline)
        printf(" %9.2f %8.1fx", baseline * per_cell, baseline / ours);
    else
        printf(" %18s %7.2f", "", ours / plan->mix_baseline);
    putchar('\n');
    fflush(stdout);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double wall_seconds(const Plan *plan, const Scene *scene, int threads, uint64_t *hash) {
    World *world = start(plan, scene);
    world_set_threads(world, threads);
    const double began = now();
    if (!world_step(world, plan->ticks)) errx(1, "out of memory");
    const double seconds = now() - began;
    *hash = world_hash(world);
    world_free(world);
    return seconds;
}

static void compare_threads(const Plan *plan, const Scene *scene) {
    double one = INFINITY, many = INFINITY;
    uint64_t hash = 0, shared_hash = 0;
    for (int run = 0; run < plan->runs; run++) {
        one = fmin(one, wall_seconds(plan, scene, 1, &hash));
        if (plan->threads == 1) continue;
        many = fmin(many, wall_seconds(plan, scene, plan->threads, &shared_hash));
        if (shared_hash != hash) errx(1, "%s: threads gave another world", scene->name);
    }
    printf("%-9s %016" PRIx64 " %9.3f", scene->name, hash, one * 1e3 / plan->ticks);
    if (plan->threads > 1) printf(" %9.3f %8.2fx", many * 1e3 / plan->ticks, one / many);
    putchar('\n');
    fflush(stdout);
}

static void run(const Plan *plan, const Scene *scene) {
    if (!plan->draw) {
        (plan->threads ? compare_threads : measure)(plan, scene);
        return;
    }
    World *world = start(plan, scene);
    drawing_write(world, stdout);
    world_free(world);
}

static const Scene *scene_named(const char *name) {
    const Scene *scene = scenes;
    while (scene->name && strcmp(scene->name, name) != 0) scene++;
    if (!scene->name) errx(2, "no scene %s", name);
    return scene;
}

// The best of as many runs as a scene has, or noise here would flatter every cost.
static double time_mix_baseline(const Plan *plan) {
    World *world = start(plan, scene_named("mix"));
    double seconds = INFINITY;
    for (int run = 0; run < plan->runs; run++)
        seconds = fmin(seconds, baseline_seconds(world, plan->ticks));
    if (seconds < 0) errx(1, "out of memory");
    world_free(world);
    return seconds;
}

static void print_heading(const Plan *plan) {
    printf("%dx%d, %d ticks, best of %d\n", plan->width, plan->height, plan->ticks, plan->runs);
    puts(plan->threads ? "scene     hash               ms/tick  threaded  speed-up"
                       : "scene     kernel    ms/tick   ns/cell  baseline     ratio    cost");
}

static int count_in(const char *text) {
    const long count = strtol(text, NULL, 10);
    if (count < 1 || count > INT32_MAX) errx(2, "%s", usage);
    return (int)count;
}

int main(int argc, char **argv) {
    static Plan plan = {.width = 512, .height = 512, .ticks = 300, .runs = 5};
    for (int option; (option = getopt(argc, argv, "w:h:t:r:k:j:d")) != -1;) {
        switch (option) {
        case 'w': plan.width = count_in(optarg); break;
        case 'h': plan.height = count_in(optarg); break;
        case 't': plan.ticks = count_in(optarg); break;
        case 'r': plan.runs = count_in(optarg); break;
        case 'k': plan.kernel = optarg; break;
        case 'j': plan.threads = count_in(optarg); break;
        case 'd': plan.draw = true; break;
        default: errx(2, "%s", usage);
        }
    }
    Error error;
    if (!materials_builtin(&plan.materials, &error)) errx(1, "%s", error.text);
    if (!plan.draw) print_heading(&plan);
    if (!plan.draw && !plan.threads) plan.mix_baseline = time_mix_baseline(&plan);
    for (const Scene *scene = scenes; optind == argc && scene->name; scene++) run(&plan, scene);
    for (int i = optind; i < argc; i++) run(&plan, scene_named(argv[i]));
    return 0;
}
