// The world that a run starts from.
#include "app/argument.h"
#include "cli/start/parts.h"
#include "io/autosave_store.h"
#include "io/catalogue.h"
#include "io/file.h"
#include "io/sand_text.h"
#include "io/tape/embedded_world.h"

#include <string.h>

enum { MAX_POUR_FILE = 1 << 26 };

static World *open_file(Start *start, const ImportOptions *import_options, Error *error) {
    Document document;
    if (!format_load(start->options.file, &document, error)) return NULL;
    start->input_format = format_of_content(&document);
    // A conversion has no screen to fit a picture to.
    ImportOptions wanted = *import_options;
    if (start->options.headless && !start->taped && !start->options.screen.across)
        wanted.fit_width = wanted.fit_height = 0;
    World *world = format_read(&document, &wanted, error);
    document_free(&document);
    if (!world && strcasecmp(path_ending(start->options.file), ".tape") == 0)
        fail_at(error, start->options.file, 0, "this is not a world; --script plays a tape");
    return world;
}

static World *open_scene(const char *name, const ImportOptions *import_options, Error *error) {
    CatalogueEntry scene;
    if (!catalogue_find(CATALOGUE_SCENES, name, &scene, error)) return NULL;
    return format_read(&scene.document, import_options, error);
}

static World *pour_file(const char *path, const ImportOptions *import_options, Error *error) {
    Document document;
    if (!file_read(path, MAX_POUR_FILE, &document, error)) return NULL;
    World *world = sand_text_read(&document, import_options, error);
    document_free(&document);
    return world;
}

static World *resume(Start *start, const ImportOptions *import_options, Error *error) {
    SaveSummary summary;
    World *world = autosave_store_open_newest(import_options, &summary, error);
    if (world) memcpy(start->origin.viewpoint, summary.note, SAVE_NOTE_SIZE);
    return world;
}

// Empty if `landscape` is NULL.
static World *generate(const char *landscape, const ImportOptions *import_options, Error *error) {
    if (landscape && !argument_landscape(landscape, &landscape, error)) return NULL;
    World *world =
        world_new(import_options->materials,
                  import_options->width ? import_options->width : import_options->fit_width,
                  import_options->height ? import_options->height : import_options->fit_height,
                  import_options->seed);
    if (world && (!landscape || world_generate(world, landscape))) return world;
    world_free(world);
    return fail(error, "out of memory"), NULL;
}

bool start_make_world(Start *start, const ImportOptions *import_options, World **world,
                      Error *error) {
    const Options *options = &start->options;
    Origin *origin = &start->origin;
    origin->scene = options->scene;
    origin->landscape = options->generate;
    origin->inlaid = !options->scene && !options->generate &&
                     (options->file || options->pour || options->resume || start->world);
    if (options->file)
        *world = open_file(start, import_options, error);
    else if (options->resume)
        *world = resume(start, import_options, error);
    else if (options->scene)
        *world = open_scene(options->scene, import_options, error);
    else if (options->pour)
        *world = pour_file(options->pour, import_options, error);
    else if (start->world && !options->generate)
        *world = embedded_world_read(start->world->text, import_options, error);
    else if (options->generate || import_options->width)
        *world = generate(options->generate, import_options, error);
    else
        return true;
    if (!*world) return start->world && tape_locate_error(start->world, error);
    if (options->seed.given) world_set_seed(*world, options->seed.value);
    return true;
}
