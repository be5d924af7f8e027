// Looks for slow worlds: times each material, and each likely pair, in several patterns and at two
// sizes, and prints the worst.
#include "core/maths.h"
#include "io/drawing.h"
#include "io/materials.h"

#include <err.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char usage[] =
    "usage: search [-w WIDTH] [-h HEIGHT] [-t TICKS] [-n WORST] [-a THIRD] [-r] [-d]\n"
    "              [PATTERN/MATERIAL/OTHER...]\n"
    "  A part of a name may be `*`, and OTHER may be air. With no name, all are run.\n"
    "  -a puts a third material in place of a pattern's air\n"
    "  -r wraps the edges\n"
    "  -d prints each world as a drawing, and times nothing";

// What any material is likely to meet. Those that it names in its own rules are added.
static const char *const partners[] = {"air",  "water",  "sand",   "stone",
                                       "fire", "heater", "battery"};

enum { AIR, FIRST, SECOND };
enum {
    BUDGET = 8,    // milliseconds a tick: half of a frame
    MOST_RUNS = 3, // of a world that seems slow, as a tick may have been held up by other work
};

static const double most_growth = 1.2, least_mean = 0.25; // in milliseconds; less is noise

static int dense(int x, int y, uint32_t dice) {
    (void)x, (void)y;
    return dice % 8 ? FIRST : SECOND;
}

static int rows(int x, int y, uint32_t dice) {
    (void)x, (void)dice;
    return (int[]){SECOND, FIRST, AIR}[y % 3];
}

static int columns(int x, int y, uint32_t dice) {
    return rows(y, x, dice);
}

static int checks(int x, int y, uint32_t dice) {
    return rows(x, x + y, dice);
}

static int scattered(int x, int y, uint32_t dice) {
    (void)x, (void)y;
    return (int)(dice % 3);
}

// On a floor of the other material.
static int filled(int x, int y, uint32_t dice) {
    (void)x, (void)dice;
    return y ? FIRST : SECOND;
}

typedef struct {
    const char *name;
    int (*part_at)(int x, int y, uint32_t dice);
} Pattern;

static const Pattern patterns[] = {
    {"filled", filled},   {"dense", dense},   {"rows", rows},
    {"columns", columns}, {"checks", checks}, {"random", scattered},
};

typedef struct {
    double total, mean, worst; // milliseconds; the last two, of a tick
} Timing;

typedef struct {
    const Pattern *pattern;
    Kind kinds[3];
    char name[3 * NAME_SIZE];
    Timing timing;
    double growth;    // the cost of a cell, over that at half the width and height
    double growth_on; // if that is high, the same from here to twice the width and height
} Trial;

typedef struct {
    int width, height, ticks, worst;
    bool draw, wraps;
    Kind third;
    char **names;
    int name_count;
    double *times; // for each tick
    Materials materials;
    LIST(Trial) trials;
} Plan;

typedef enum { SCALE_HALF = 1, SCALE_FULL = 2, SCALE_DOUBLE = 4 } Scale;

static World *start(const Plan *plan, const Trial *trial, Scale scale) {
    const int width = div_up(plan->width * (int)scale, SCALE_FULL);
    const int height = div_up(plan->height * (int)scale, SCALE_FULL);
    World *world = world_new(&plan->materials, width, height, 1);
    if (!world) errx(1, "cannot make a world of %dx%d", width, height);
    if (plan->wraps) world_set_edges(world, EDGES_WRAP);
    uint64_t state = 1;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            const Kind kind = trial->kinds[trial->pattern->part_at(x, y, (uint32_t)(state >> 40))];
            world_set(world, x, y, world_fresh(world, kind, x, y));
        }
    return world;
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// Keeps the best time of each tick over so many runs. The mean is of the ticks until the world
// rests, so that sleep flatters none.
static Timing measure(const Plan *plan, const Trial *trial, Scale scale, int runs) {
    int ticks = 0;
    for (int run = 0; run < runs; run++) {
        World *world = start(plan, trial, scale);
        ticks = 0;
        do {
            const double began = milliseconds();
            if (!world_step(world, 1)) errx(1, "out of memory in %s", trial->name);
            const double taken = milliseconds() - began;
            if (!run || taken < plan->times[ticks]) plan->times[ticks] = taken;
        } while (++ticks < plan->ticks && !world_is_still(world));
        world_free(world);
    }
    Timing timing = {0};
    for (int tick = 0; tick < ticks; tick++) {
        timing.total += plan->times[tick];
        if (plan->times[tick] > timing.worst) timing.worst = plan->times[tick];
    }
    timing.mean = timing.total / ticks;
    return timing;
}

static void run_trial(const Plan *plan, Trial *trial, int runs) {
    trial->timing = measure(plan, trial, SCALE_FULL, runs);
    trial->growth = trial->timing.total / measure(plan, trial, SCALE_HALF, runs).total / 4;
}

static bool grows(const Trial *trial) {
    return trial->growth > most_growth && trial->timing.mean > least_mean;
}

// The smaller world may be too low for a thing to happen at all, as for nitro to land hard.
static void examine(const Plan *plan, Trial *trial) {
    run_trial(plan, trial, 1);
    if (trial->timing.worst > BUDGET || grows(trial)) run_trial(plan, trial, MOST_RUNS);
    if (grows(trial) && world_size_is_valid(2 * plan->width, 2 * plan->height))
        trial->growth_on =
            measure(plan, trial, SCALE_DOUBLE, MOST_RUNS).total / trial->timing.total / 4;
}

static bool is_wanted(const Plan *plan, const char *name) {
    bool wanted = !plan->name_count;
    for (int i = 0; i < plan->name_count; i++) wanted |= !fnmatch(plan->names[i], name, 0);
    return wanted;
}

static bool selects(const Materials *materials, Selector selector, Kind kind) {
    return selector != KIND_AIR && materials_match(materials, selector, kind);
}

static bool is_likely_pair(const Materials *materials, Kind first, Kind second) {
    const Material *material = &materials->of[first];
    bool likely = false;
    for (size_t i = 0; i < sizeof partners / sizeof *partners; i++)
        likely |= !strcmp(partners[i], materials->of[second].name);
    for (int i = 0; i < material->reaction_count; i++)
        likely |= selects(materials, material->reactions[i].with, second);
    for (int i = 0; i < material->behaviour_count; i++)
        likely |= selects(materials, material->behaviours[i].materials[0], second);
    return likely;
}

// Unlikely pairs are run only when they are named in full.
static bool is_named(const Plan *plan, const char *name) {
    for (int i = 0; i < plan->name_count; i++)
        if (!strcmp(plan->names[i], name)) return true;
    return false;
}

static void add_trials(Plan *plan, Kind first, Kind second) {
    const Material *of = plan->materials.of;
    if (first == second || of[first].hidden || of[second].hidden) return;
    const bool likely = is_likely_pair(&plan->materials, first, second);
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        Trial trial = {.pattern = &patterns[i], .kinds = {plan->third, first, second}};
        snprintf(trial.name, sizeof trial.name, "%s/%s/%s", patterns[i].name, of[first].name,
                 of[second].name);
        if ((likely ? is_wanted(plan, trial.name) : is_named(plan, trial.name)) &&
            !LIST_ADD(plan->trials, trial))
            errx(1, "out of memory");
    }
}

static int worst_first(const void *first, const void *second) {
    const double a = ((const Trial *)first)->timing.worst,
                 b = ((const Trial *)second)->timing.worst;
    return (a < b) - (a > b);
}

static void report(Plan *plan) {
    Trial *trials = plan->trials.items;
    double worst_mean = 0;
    int slow = 0, uneven = 0;
    for (Trial *trial = trials; trial < trials + plan->trials.count; trial++) {
        examine(plan, trial);
        worst_mean = trial->timing.mean > worst_mean ? trial->timing.mean : worst_mean;
        slow += trial->timing.mean > BUDGET;
        uneven += trial->timing.worst > BUDGET;
    }
    qsort(trials, plan->trials.count, sizeof *trials, worst_first);
    printf("%d worlds of %dx%d, %d ticks. Over %d ms a tick: %d on average, %d in some tick.\n",
           plan->trials.count, plan->width, plan->height, plan->ticks, BUDGET, slow, uneven);
    printf("The worst average is %.2f ms.\n", worst_mean);
    printf("%-32s %8s %8s %8s %8s\n", "world", "mean ms", "worst ms", "growth", "and on");
    for (int i = 0; i < plan->trials.count; i++) {
        const Trial *trial = &trials[i];
        if (i >= plan->worst && trial->timing.worst <= BUDGET && !grows(trial)) continue;
        printf("%-32s %8.2f %8.2f %8.2f", trial->name, trial->timing.mean, trial->timing.worst,
               trial->growth);
        if (trial->growth_on > 0) printf(" %8.2f", trial->growth_on);
        putchar('\n');
    }
}

static int count_in(const char *text, int least) {
    char *end;
    const long count = strtol(text, &end, 10);
    if (*end || count < least || count > WORLD_MAX_CELLS) errx(2, "%s", usage);
    return (int)count;
}

int main(int argc, char **argv) {
    static Plan plan = {.width = 200, .height = 116, .ticks = 60, .worst = 40};
    Error error;
    if (!materials_builtin(&plan.materials, &error)) errx(1, "%s", error.text);
    for (int option; (option = getopt(argc, argv, "w:h:t:n:a:rd")) != -1;) {
        switch (option) {
        case 'w': plan.width = count_in(optarg, 1); break;
        case 'h': plan.height = count_in(optarg, 1); break;
        case 't': plan.ticks = count_in(optarg, 1); break;
        case 'n': plan.worst = count_in(optarg, 0); break;
        case 'a':
            if (!materials_find(&plan.materials, optarg, &plan.third)) errx(2, "no such material");
            break;
        case 'r': plan.wraps = true; break;
        case 'd': plan.draw = true; break;
        default: errx(2, "%s", usage);
        }
    }
    plan.names = argv + optind;
    plan.name_count = argc - optind;
    for (int first = KIND_AIR + 1; first < plan.materials.count; first++)
        for (int second = 0; second < plan.materials.count; second++)
            add_trials(&plan, (Kind)first, (Kind)second);
    if (!plan.trials.count) errx(2, "no such world");
    plan.times = calloc((size_t)plan.ticks, sizeof *plan.times);
    if (!plan.times) errx(1, "out of memory");
    if (!plan.draw) report(&plan);
    for (int i = 0; plan.draw && i < plan.trials.count; i++) {
        World *world = start(&plan, &plan.trials.items[i], SCALE_FULL);
        drawing_write(world, stdout);
        world_free(world);
    }
    free(plan.trials.items);
    free(plan.times);
    return 0;
}
