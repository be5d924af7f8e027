#include "cli/start.h"

#include "cli/start/materials.h"
#include "cli/start/world.h"
#include "io/catalogue.h"
#include "io/file.h"
#include "io/puzzle/builtin.h"
#include "player/guest.h"
#include "player/hero_control.h"
#include "player/puzzle_start.h"
#include "player/solo.h"
#include "player/viewpoint.h"
#include "script/tape_check.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_COLS = 80, DEFAULT_ROWS = 24, RANDOM_SEEDS = 1000000000 };

static uint64_t choose_seed(const Start *start) {
    if (start->options.seed.given) return start->options.seed.value;
    if (start->taped || start->options.headless) return 1;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_nsec + (uint64_t)now.tv_sec + (uint64_t)getpid()) % RANDOM_SEEDS;
}

static TapeLoader *loader_for(const Options *options) {
    return options->restricted ? NULL : file_read;
}

static bool read_lines(Start *start, Error *error) {
    const StringList *lines = &start->options.lines;
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) return fail(error, "out of memory");
    for (int i = 0; i < lines->count; i++) fprintf(stream, "%s\n", lines->items[i]);
    const bool read =
        (fclose(stream) == 0 || fail(error, "out of memory")) &&
        tape_read(&start->tape, &(Document){"-e", text, size}, loader_for(&start->options), error);
    free(text);
    return read;
}

static bool read_script(Start *start, Error *error) {
    const Options *options = &start->options;
    CatalogueEntry demo;
    if (options->demo)
        return catalogue_find(CATALOGUE_DEMOS, options->demo, &demo, error) &&
               tape_read(&start->tape, &demo.document, NULL, error);
    if (options->solution) {
        const char *text = start->puzzle->solution;
        return text ? tape_read(&start->tape, &(Document){options->puzzle, text, strlen(text)},
                                NULL, error)
                    : fail_at(error, options->puzzle, 0, "this puzzle has no [solution]");
    }
    if (!options->script) return true;
    Document document;
    if (!file_read(options->script, TAPE_MAX_BYTES, &document, error)) return false;
    const bool read = tape_read(&start->tape, &document, loader_for(options), error);
    document_free(&document);
    return read;
}

static bool read_tape(Start *start, Error *error) {
    const bool lines_first = start->options.lines_first;
    return (!lines_first || read_lines(start, error)) && read_script(start, error) &&
           (lines_first || read_lines(start, error)) && tape_check_commands(&start->tape, error);
}

// Options come from whoever set up a restricted game, and may pass its limits. A tape may not.
static bool check_guest_tape(const Tape *tape, Error *error) {
    return (guest_check_size((Point){tape->width, tape->height}, error) &&
            guest_check_rate(0, (uint64_t)tape->tick_rate, error)) ||
           fail_at(error, tape->files.items[0], 0, "%s", error->text);
}

// The command line has the last word.
static void take_from_tape(Start *start) {
    Options *options = &start->options;
    const Tape *tape = &start->tape;
    if (!options->seed.given) options->seed = (OptionalNumber){tape->seeded, tape->seed};
    if (!options->size.width) options->size = (OptionSize){tape->width, tape->height};
    if (!options->screen.width) options->screen = (OptionSize){tape->cols, tape->rows};
    if (!options->tick_rate) options->tick_rate = tape->tick_rate;
    options->paused |= tape->paused || options->resume;
    if (options_name_world(options)) return;
    EACH_STEP (tape, step) {
        if (step->type == STEP_SCENE || step->type == STEP_GENERATE || step->type == STEP_WORLD ||
            step->type == STEP_PUZZLE_NAME || step->type == STEP_PUZZLE_TEXT)
            start->world = step;
        if (step->type == STEP_VIEWPOINT)
            snprintf(start->origin.viewpoint, SAVE_NOTE_SIZE, "%s", step->text);
    }
    if (start->world && start->world->type == STEP_SCENE) options->scene = start->world->text;
    if (start->world && start->world->type == STEP_GENERATE) options->generate = start->world->text;
}

// That of --puzzle, or else the tape's, if there is one.
static bool open_puzzle(Start *start, Error *error) {
    const Step *step = start->world;
    const uint64_t seed = choose_seed(start);
    if (start->puzzle) return true;
    if (start->options.puzzle)
        start->puzzle = puzzle_open(start->options.puzzle, seed, error);
    else if (step && step->type == STEP_PUZZLE_NAME)
        start->puzzle = puzzle_builtin(step->text, seed, error);
    else if (step && step->type == STEP_PUZZLE_TEXT)
        start->puzzle =
            puzzle_read(&(Document){"its puzzle", step->text, strlen(step->text)}, error);
    else
        return true;
    if (!start->puzzle) return step && tape_locate_error(step, error);
    if (start->options.seed.given) world_set_seed(start->puzzle->world, seed);
    start->options.paused |= start->puzzle->paused;
    return true;
}

bool start_prepare(Start *start, const Options *options, Error *error) {
    *start = (Start){.options = *options, .taped = options_have_tape(options)};
    // A demo's clicks are for its own screen, so another stands in for the viewer's terminal.
    if (options->demo || options->screensaver) {
        start->film_size = options->screen;
        start->options.screen = (OptionSize){0};
    }
    if (options->solution && !open_puzzle(start, error)) return false;
    if (start->taped && !read_tape(start, error)) return false;
    if (options->restricted && !check_guest_tape(&start->tape, error)) return false;
    take_from_tape(start);
    return open_puzzle(start, error) && start_read_materials(&start->materials, &start->origin,
                                                             &start->options, &start->tape, error);
}

static bool force_kernel(World *world, Error *error) {
    const char *kernel = getenv("SCREE_KERNEL");
    if (!kernel || !*kernel || world_use_kernel(world, kernel)) return true;
    return fail(error, "SCREE_KERNEL: this machine has no kernel '%.40s'; try base", kernel);
}

// A stranger's game takes one core, unless the host says otherwise.
static int choose_threads(const Options *options) {
    enum { MOST_BY_DEFAULT = 8 };
    if (options->threads) return options->threads;
    return options->restricted ? 1 : (int)min_int64(sysconf(_SC_NPROCESSORS_ONLN), MOST_BY_DEFAULT);
}

// With no other to start from, the world is empty and follows the screen.
static bool make_world(Start *start, Point fit, RoomSetup *room, Error *error) {
    const Options *options = &start->options;
    const ImportOptions import = {.materials = &start->materials,
                                  .seed = choose_seed(start),
                                  .width = options->size.width,
                                  .height = options->size.height,
                                  .fit_width = fit.x,
                                  .fit_height = fit.y};
    const WorldSource source = {options, start->world, &start->origin, &start->input_format};
    if (start->puzzle && !(room->world = puzzle_new_world(start->puzzle)))
        return fail(error, "out of memory");
    if (!start->puzzle && !start_make_world(&source, &import, &room->world, error)) return false;
    room->auto_resize = !room->world;
    if (!room->world) room->world = world_new(import.materials, fit.x, fit.y, import.seed);
    if (!room->world) return fail(error, "out of memory");
    world_set_threads(room->world, choose_threads(options));
    const Point size = {world_width(room->world), world_height(room->world)};
    const bool from_guest = options->restricted && start->world;
    if ((!from_guest || guest_check_size(size, error)) && force_kernel(room->world, error))
        return true;
    world_free(room->world);
    return false;
}

// A tape's own mode sizes its world, aims its clicks, and is what its waits see.
static Glyphs first_glyphs(const Start *start) {
    return start->taped || start->options.glyphs < 0 ? start->tape.glyphs
                                                     : (Glyphs)start->options.glyphs;
}

// For the mode that the player will be in, once it has followed the terminal.
static Point first_world_size(const Start *start, PlayerSetup setup) {
    if (start->knows_support) {
        setup.glyphs = glyphs_nearest(start->support, setup.glyphs);
        setup.pixel_density = start->support.pixel_density;
    }
    return player_first_world_size(&setup);
}

OptionSize start_tape_screen(const Start *start) {
    const OptionSize given = start->options.screen;
    return given.width ? given : (OptionSize){DEFAULT_COLS, DEFAULT_ROWS};
}

Player *start_player(Start *start, OptionSize screen, Error *error) {
    const Options *options = &start->options;
    if (start->taped || options->headless) screen = start_tape_screen(start);
    const PlayerSetup setup = {.cols = screen.width,
                               .rows = screen.height,
                               .glyphs = first_glyphs(start),
                               .restricted = options->restricted || start->tape.restricted};
    const bool needs_history =
        !options->headless || tape_needs_history(&start->tape, screen.height);
    const size_t budget = setup.restricted ? GUEST_HISTORY_BUDGET : HISTORY_BUDGET;
    RoomSetup room = {.materials = &start->materials,
                      .tick_rate = options->tick_rate,
                      .paused = options->paused,
                      .history_budget = needs_history ? budget : 0};
    if (!make_world(start, first_world_size(start, setup), &room, error)) return NULL;
    room.puzzle = start->puzzle;
    start->puzzle = NULL;
    Player *player = solo_new(&room, &setup);
    if (!player) return fail(error, "out of memory"), NULL;
    puzzle_start_hero(player);
    CatalogueEntry scene;
    if (options->scene && !options->demo &&
        catalogue_find(CATALOGUE_SCENES, options->scene, &scene, error))
        player_notify(player, NOTICE_HINT, "%s", scene.advice);
    player->opened_scene = options->scene;
    // A recording has the world but not its file, so it gets the hero from the viewpoint.
    if (options->file && hero_control_take(player, &(Error){0}))
        viewpoint_describe(player, start->origin.viewpoint);
    if (*start->origin.viewpoint)
        viewpoint_restore(player, start->origin.viewpoint, options->size.width);
    return player;
}

void start_free(Start *start) {
    puzzle_free(start->puzzle);
    tape_free(&start->tape);
    for (int i = 0; i < start->origin.materials.count; i++) free(start->origin.materials.items[i]);
    free(start->origin.materials.items);
}
