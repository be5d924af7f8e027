// Times each scene beside the textbook automaton, turn about, and prints the best of each.
#include "baseline.h"
#include "io/drawing.h"
#include "io/materials.h"
#include "scenes.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char usage[] =
    "usage: bench [-w WIDTH] [-h HEIGHT] [-t TICKS] [-r RUNS] [-k KERNEL] [-d] [SCENE...]\n"
    "  -d prints each scene as a drawing, and times nothing";

typedef struct {
    int width, height, ticks, runs;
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

static void run(const Plan *plan, const Scene *scene) {
    if (!plan->draw) {
        measure(plan, scene);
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

static double time_mix_baseline(const Plan *plan) {
    World *world = start(plan, scene_named("mix"));
    const double seconds = baseline_seconds(world, plan->ticks);
    if (seconds < 0) errx(1, "out of memory");
    world_free(world);
    return seconds;
}

static int count_in(const char *text) {
    const long count = strtol(text, NULL, 10);
    if (count < 1 || count > INT32_MAX) errx(2, "%s", usage);
    return (int)count;
}

int main(int argc, char **argv) {
    static Plan plan = {.width = 512, .height = 512, .ticks = 300, .runs = 5};
    for (int option; (option = getopt(argc, argv, "w:h:t:r:k:d")) != -1;) {
        switch (option) {
        case 'w': plan.width = count_in(optarg); break;
        case 'h': plan.height = count_in(optarg); break;
        case 't': plan.ticks = count_in(optarg); break;
        case 'r': plan.runs = count_in(optarg); break;
        case 'k': plan.kernel = optarg; break;
        case 'd': plan.draw = true; break;
        default: errx(2, "%s", usage);
        }
    }
    Error error;
    if (!materials_builtin(&plan.materials, &error)) errx(1, "%s", error.text);
    if (!plan.draw) plan.mix_baseline = time_mix_baseline(&plan);
    if (!plan.draw)
        printf(
            "%dx%d, %d ticks, best of %d\nscene     kernel    ms/tick   ns/cell  baseline     ratio    cost\n",
            plan.width, plan.height, plan.ticks, plan.runs);
    for (const Scene *scene = scenes; optind == argc && scene->name; scene++) run(&plan, scene);
    for (int i = optind; i < argc; i++) run(&plan, scene_named(argv[i]));
    return 0;
}
