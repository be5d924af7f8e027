#include "cli/start.h"

#include "app/files/viewpoint.h"
#include "app/game.h"
#include "io/catalogue.h"
#include "io/file.h"
#include "io/kept.h"
#include "io/materials.h"
#include "io/pour.h"
#include "io/tape/inlay.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_MATERIALS_FILE = 1 << 20, MAX_POUR_FILE = 1 << 26, RANDOM_SEEDS = 1000000000 };

static bool fail_in_step(const Step *step, Error *error) {
    return fail_at(error, step->file, step->line, "%s", error->text);
}

// The tape

static TapeLoader *loader_for(const Options *options) {
    return options->restricted ? NULL : file_read;
}

static bool read_lines(Start *start, Error *error) {
    const Texts *lines = &start->options.lines;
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
    Exhibit demo;
    if (options->demo)
        return catalogue_find(SHELF_DEMOS, options->demo, &demo, error) &&
               tape_read(&start->tape, &demo.document, NULL, error);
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
           (lines_first || read_lines(start, error)) && run_check_tape(&start->tape, error);
}

// The command line has the last word.
static void take_from_tape(Start *start) {
    Options *options = &start->options;
    const Tape *tape = &start->tape;
    if (!options->seed.given) options->seed = (Whole){tape->seeded, tape->seed};
    if (!options->size.across) options->size = (Size){tape->width, tape->height};
    if (!options->screen.across) options->screen = (Size){tape->cols, tape->rows};
    if (!options->tick_rate) options->tick_rate = tape->tick_rate;
    options->paused |= tape->paused || options->resume;
    if (options->file || options->scene || options->generate || options->pour || options->resume)
        return;
    EACH_STEP (tape, step) {
        if (step->type == STEP_SCENE || step->type == STEP_GENERATE || step->type == STEP_WORLD)
            start->world = step;
        if (step->type == STEP_VIEWPOINT)
            snprintf(start->origin.viewpoint, SAVE_NOTE_SIZE, "%s", step->text);
    }
    if (start->world && start->world->type == STEP_SCENE) options->scene = start->world->text;
    if (start->world && start->world->type == STEP_GENERATE) options->generate = start->world->text;
}

// Materials

// A copy of the text is kept, for a recording to carry.
static bool add_materials(Start *start, const Document *document, Error *error) {
    Origin *origin = &start->origin;
    if (!materials_read(&start->materials, document->name, document->bytes, document->size, error))
        return false;
    char *text = strndup(document->bytes, document->size);
    if (text && LIST_ADD(origin->materials, text)) return true;
    free(text);
    return fail(error, "out of memory");
}

static bool add_materials_file(Start *start, const char *path, Error *error) {
    Document document;
    if (!file_read(path, MAX_MATERIALS_FILE, &document, error)) return false;
    const bool added = add_materials(start, &document, error);
    document_free(&document);
    return added;
}

static int is_ini(const struct dirent *entry) {
    return *entry->d_name != '.' && strcasecmp(path_ending(entry->d_name), ".ini") == 0;
}

static bool add_own_materials(Start *start, Error *error) {
    Path folder, path;
    if (!path_in_folder(&path, FOLDER_CONFIG, "materials.ini", error) ||
        !path_in_folder(&folder, FOLDER_CONFIG, "materials", error))
        return true;
    if (access(path.text, F_OK) == 0 && !add_materials_file(start, path.text, error)) return false;
    struct dirent **entries = NULL;
    const int count = scandir(folder.text, &entries, is_ini, alphasort);
    bool added = true;
    for (int i = 0; i < count; i++) {
        if (added && path_format(&path, "%s/%s", folder.text, entries[i]->d_name))
            added = add_materials_file(start, path.text, error);
        free(entries[i]);
    }
    free(entries);
    return added;
}

// A tape may use the materials that the user has added, but must find the built-in ones unchanged.
static bool add_own_materials_for_tape(Start *start, Error *error) {
    Materials *builtin = malloc(sizeof *builtin);
    if (!builtin) return fail(error, "out of memory");
    *builtin = start->materials;
    bool added = add_own_materials(start, error);
    char *text = NULL;
    size_t size;
    if (added && start->origin.materials.count) {
        FILE *stream = open_memstream(&text, &size);
        if (stream) materials_write(builtin, NULL, stream);
        added = stream && fclose(stream) == 0
                    ? add_materials(start, &(Document){"built-in materials", text, size}, error)
                    : fail(error, "out of memory");
    }
    free(text);
    free(builtin);
    return added;
}

static bool read_materials(Start *start, Error *error) {
    const Options *options = &start->options;
    const Tape *tape = &start->tape;
    if (!materials_builtin(&start->materials, error)) return false;
    const bool self_contained = options->demo || tape->skip_files;
    if (!self_contained &&
        !(start->taped ? add_own_materials_for_tape : add_own_materials)(start, error))
        return false;
    EACH_STEP (tape, step)
        if (step->type == STEP_MATERIALS &&
            !add_materials(start, &(Document){"its materials", step->text, strlen(step->text)},
                           error))
            return fail_in_step(step, error);
    for (int i = 0; i < options->materials.count; i++)
        if (!add_materials_file(start, options->materials.items[i], error)) return false;
    return true;
}

bool start_prepare(Start *start, const Options *options, Error *error) {
    start->options = *options;
    start->taped = options_have_tape(options);
    if (start->taped && !read_tape(start, error)) return false;
    take_from_tape(start);
    return read_materials(start, error);
}

// The world

static uint64_t choose_seed(const Start *start) {
    if (start->options.seed.given) return start->options.seed.value;
    uint64_t seed = 1;
    if (start->taped || start->options.headless || getentropy(&seed, sizeof seed) != 0) return 1;
    return seed % RANDOM_SEEDS;
}

static World *open_file(Start *start, const Opening *opening, Error *error) {
    Document document;
    if (!format_load(start->options.file, &document, error)) return NULL;
    start->input_format = format_of_content(&document);
    // A conversion has no screen to fit a picture to.
    Opening wanted = *opening;
    if (start->options.headless && !start->taped && !start->options.screen.across)
        wanted.fit_width = wanted.fit_height = 0;
    World *world = format_read(&document, &wanted, error);
    document_free(&document);
    return world;
}

static World *open_scene(const char *name, const Opening *opening, Error *error) {
    Exhibit scene;
    if (!catalogue_find(SHELF_SCENES, name, &scene, error)) return NULL;
    return format_read(&scene.document, opening, error);
}

static World *pour_file(const char *path, const Opening *opening, Error *error) {
    Document document;
    if (!file_read(path, MAX_POUR_FILE, &document, error)) return NULL;
    World *world = pour_read(&document, opening, error);
    document_free(&document);
    return world;
}

static World *resume(Start *start, const Opening *opening, Error *error) {
    SaveSummary summary;
    World *world = kept_open_newest(opening, &summary, error);
    if (world) memcpy(start->origin.viewpoint, summary.note, SAVE_NOTE_SIZE);
    return world;
}

// Empty if `landscape` is NULL.
static World *generate(const char *landscape, const Opening *opening, Error *error) {
    if (landscape && !options_find_landscape(&landscape, error)) return NULL;
    World *world =
        world_new(opening->materials, opening->width ? opening->width : opening->fit_width,
                  opening->height ? opening->height : opening->fit_height, opening->seed);
    if (world && (!landscape || world_generate(world, landscape))) return world;
    world_free(world);
    return fail(error, "out of memory"), NULL;
}

// Leaves *world NULL for an empty one that follows the screen.
static bool make_world(Start *start, const Opening *opening, World **world, Error *error) {
    const Options *options = &start->options;
    Origin *origin = &start->origin;
    origin->scene = options->scene;
    origin->landscape = options->generate;
    origin->inlaid = !options->scene && !options->generate &&
                     (options->file || options->pour || options->resume || start->world);
    if (options->file)
        *world = open_file(start, opening, error);
    else if (options->resume)
        *world = resume(start, opening, error);
    else if (options->scene)
        *world = open_scene(options->scene, opening, error);
    else if (options->pour)
        *world = pour_file(options->pour, opening, error);
    else if (start->world && !options->generate)
        *world = inlay_read(start->world->text, opening, error);
    else if (options->generate || opening->width)
        *world = generate(options->generate, opening, error);
    else
        return true;
    if (!*world) return start->world && fail_in_step(start->world, error);
    if (options->seed.given) world_set_seed(*world, options->seed.value);
    return true;
}

static bool force_kernel(World *world, Error *error) {
    const char *kernel = getenv("SCREE_KERNEL");
    if (!kernel || !*kernel || world_use_kernel(world, kernel)) return true;
    return fail(error, "SCREE_KERNEL: this machine has no kernel '%.40s'; try base", kernel);
}

Game *start_game(Start *start, Size screen, Error *error) {
    const Options *options = &start->options;
    if (start->taped || options->headless)
        screen = options->screen.across ? options->screen : (Size){DEFAULT_COLS, DEFAULT_ROWS};
    const Opening opening = {.materials = &start->materials,
                             .seed = choose_seed(start),
                             .width = options->size.across,
                             .height = options->size.down,
                             .fit_width = screen.across,
                             .fit_height = 2 * max_int(screen.down - 1, 1)};
    GameSetup setup = {.materials = &start->materials,
                       .seed = opening.seed,
                       .cols = screen.across,
                       .rows = screen.down,
                       .tick_rate = options->tick_rate,
                       .glyphs = options->glyphs < 0 ? GLYPHS_ASCII : (Glyphs)options->glyphs,
                       .paused = options->paused,
                       .restricted = options->restricted,
                       .forgetful =
                           options->headless && !run_needs_history(&start->tape, screen.down)};
    if (!make_world(start, &opening, &setup.world, error)) return NULL;
    Game *game = game_new(&setup);
    if (!game) return fail(error, "out of memory"), NULL;
    if (*start->origin.viewpoint)
        viewpoint_restore(game, start->origin.viewpoint, options->size.across);
    if (force_kernel(game->world, error)) return game;
    game_free(game);
    return NULL;
}

void start_free(Start *start) {
    tape_free(&start->tape);
    for (int i = 0; i < start->origin.materials.count; i++) free(start->origin.materials.items[i]);
    free(start->origin.materials.items);
}
