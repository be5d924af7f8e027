// The world that a run starts from.
#include "app/argument.h"
#include "cli/start/parts.h"
#include "io/catalogue.h"
#include "io/file.h"
#include "io/kept.h"
#include "io/pour.h"
#include "io/tape/inlay.h"

#include <string.h>

enum { MAX_POUR_FILE = 1 << 26 };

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
    if (!world && strcasecmp(path_ending(start->options.file), ".tape") == 0)
        fail_at(error, start->options.file, 0, "this is not a world; --script plays a tape");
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
    if (landscape && !argument_landscape(landscape, &landscape, error)) return NULL;
    World *world =
        world_new(opening->materials, opening->width ? opening->width : opening->fit_width,
                  opening->height ? opening->height : opening->fit_height, opening->seed);
    if (world && (!landscape || world_generate(world, landscape))) return world;
    world_free(world);
    return fail(error, "out of memory"), NULL;
}

bool start_make_world(Start *start, const Opening *opening, World **world, Error *error) {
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
    if (!*world) return start->world && tape_blame(start->world, error);
    if (options->seed.given) world_set_seed(*world, options->seed.value);
    return true;
}
