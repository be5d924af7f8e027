#include "cli/start/world.h"

#include "io/autosave_store.h"
#include "io/catalogue.h"
#include "io/file.h"
#include "io/sand_text.h"
#include "io/tape/embedded_world.h"
#include "player/argument.h"

#include <string.h>
#include <strings.h>

enum { MAX_POUR_FILE = 1 << 26 };

static World *open_file(const WorldSource *source, const ImportOptions *import, Error *error) {
    Document document;
    if (!format_load(source->options->file, &document, error)) return NULL;
    *source->input_format = format_of_content(&document);
    // A conversion has no screen to fit a picture to.
    ImportOptions wanted = *import;
    if (source->options->headless && !options_have_tape(source->options) &&
        !source->options->screen.width)
        wanted.fit_width = wanted.fit_height = 0;
    World *world = format_read(&document, &wanted, error);
    document_free(&document);
    if (!world && strcasecmp(path_ending(source->options->file), ".tape") == 0)
        fail_at(error, source->options->file, 0,
                "this is a tape, not a world: play it with --script");
    return world;
}

static World *open_scene(const char *name, const ImportOptions *import, Error *error) {
    CatalogueEntry scene;
    if (!catalogue_find(CATALOGUE_SCENES, name, &scene, error)) return NULL;
    return catalogue_read_scene(&scene, *import, error);
}

static World *pour_file(const char *path, const ImportOptions *import, Error *error) {
    Document document;
    if (!file_read(path, MAX_POUR_FILE, &document, error)) return NULL;
    World *world = sand_text_read(&document, import, error);
    document_free(&document);
    return world;
}

static World *resume(Origin *origin, bool guest, const ImportOptions *import, Error *error) {
    SaveSummary summary;
    World *world =
        autosave_store_open_newest(guest ? POOL_GUESTS : POOL_OWN, import, &summary, error);
    if (!world) return NULL;
    memcpy(origin->viewpoint, summary.note, SAVE_NOTE_SIZE);
    origin->passed_over = *error;
    return world;
}

// Empty if `landscape` is NULL.
static World *generate(const char *landscape, const ImportOptions *import, Error *error) {
    if (landscape && !argument_landscape(landscape, &landscape, error)) return NULL;
    World *world = world_new(import->materials, import->width ? import->width : import->fit_width,
                             import->height ? import->height : import->fit_height, import->seed);
    if (world && (!landscape || world_generate(world, landscape))) return world;
    world_free(world);
    return fail(error, "out of memory"), NULL;
}

bool start_make_world(const WorldSource *source, const ImportOptions *import, World **world,
                      Error *error) {
    const Options *options = source->options;
    Origin *origin = source->origin;
    origin->scene = options->scene;
    origin->landscape = options->generate;
    origin->embedded = !options->scene && !options->generate &&
                       (options->file || options->pour || options->resume || source->step);
    if (options->file)
        *world = open_file(source, import, error);
    else if (options->resume)
        *world = resume(origin, options->restricted, import, error);
    else if (options->scene)
        *world = open_scene(options->scene, import, error);
    else if (options->pour)
        *world = pour_file(options->pour, import, error);
    else if (source->step && !options->generate)
        *world = embedded_world_read(source->step->text, import, error);
    else if (options->generate || import->width)
        *world = generate(options->generate, import, error);
    else
        return true;
    if (!*world) return source->step && tape_locate_error(source->step, error);
    if (options->seed.given) world_set_seed(*world, options->seed.value);
    return true;
}
