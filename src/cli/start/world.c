#include "cli/start/world.h"

#include "io/autosave_store.h"
#include "io/catalogue.h"
#include "io/file.h"
#include "io/sand_text.h"
#include "io/tape/embedded_world.h"
#include "player/argument.h"

#include <string.h>

enum { MAX_POUR_FILE = 1 << 26 };

static World *open_file(const WorldSource *source, const ImportOptions *opening, Error *error) {
    Document document;
    if (!format_load(source->options->file, &document, error)) return NULL;
    *source->input_format = format_of_content(&document);
    // A conversion has no screen to fit a picture to.
    ImportOptions wanted = *opening;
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

static World *open_scene(const char *name, const ImportOptions *opening, Error *error) {
    CatalogueEntry scene;
    if (!catalogue_find(CATALOGUE_SCENES, name, &scene, error)) return NULL;
    return format_read(&scene.document, opening, error);
}

static World *pour_file(const char *path, const ImportOptions *opening, Error *error) {
    Document document;
    if (!file_read(path, MAX_POUR_FILE, &document, error)) return NULL;
    World *world = sand_text_read(&document, opening, error);
    document_free(&document);
    return world;
}

static World *resume(Origin *origin, const ImportOptions *opening, Error *error) {
    SaveSummary summary;
    World *world = autosave_store_open_newest(opening, &summary, error);
    if (world) memcpy(origin->viewpoint, summary.note, SAVE_NOTE_SIZE);
    return world;
}

// Empty if `landscape` is NULL.
static World *generate(const char *landscape, const ImportOptions *opening, Error *error) {
    if (landscape && !argument_landscape(landscape, &landscape, error)) return NULL;
    World *world =
        world_new(opening->materials, opening->width ? opening->width : opening->fit_width,
                  opening->height ? opening->height : opening->fit_height, opening->seed);
    if (world && (!landscape || world_generate(world, landscape))) return world;
    world_free(world);
    return fail(error, "out of memory"), NULL;
}

bool start_make_world(const WorldSource *source, const ImportOptions *opening, World **world,
                      Error *error) {
    const Options *options = source->options;
    Origin *origin = source->origin;
    origin->scene = options->scene;
    origin->landscape = options->generate;
    origin->embedded = !options->scene && !options->generate &&
                       (options->file || options->pour || options->resume || source->step);
    if (options->file)
        *world = open_file(source, opening, error);
    else if (options->resume)
        *world = resume(origin, opening, error);
    else if (options->scene)
        *world = open_scene(options->scene, opening, error);
    else if (options->pour)
        *world = pour_file(options->pour, opening, error);
    else if (source->step && !options->generate)
        *world = embedded_world_read(source->step->text, opening, error);
    else if (options->generate || opening->width)
        *world = generate(options->generate, opening, error);
    else
        return true;
    if (!*world) return source->step && tape_locate_error(source->step, error);
    if (options->seed.given) world_set_seed(*world, options->seed.value);
    return true;
}
