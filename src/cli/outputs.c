#include "cli/outputs.h"

#include "cli/outputs/checks.h"
#include "cli/outputs/film_output.h"
#include "cli/outputs/stats.h"
#include "cli/report.h"
#include "io/file.h"
#include "tui/term_caps.h"
#include "view/world_png.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_OUTPUTS = 64 };

typedef struct {
    const char *path;
    Format format;
    FilmOutput *film; // of a cast or a GIF
    bool taped;       // the tape asked for it, so it shows nothing of the play that may follow
    bool done;
} OutputFile;

struct Outputs {
    const Start *start;
    OutputFile all[MAX_OUTPUTS];
    int count;
    OffscreenView offscreen;
};

static bool add_output(Outputs *outputs, const char *path, bool taped, Error *error) {
    if (outputs->count == MAX_OUTPUTS) return fail(error, "more than %d outputs", MAX_OUTPUTS);
    OutputFile *output = &outputs->all[outputs->count++];
    *output = (OutputFile){.path = path, .taped = taped};
    if (!check_output(outputs->start, path, &output->format, error)) return false;
    if (output->format != FORMAT_CAST && output->format != FORMAT_GIF) return true;
    output->film = film_output_begin(path, output->format, error);
    return output->film;
}

static bool add_from_step(Outputs *outputs, const Step *step, Error *error) {
    if (step->type != STEP_OUTPUT && step->type != STEP_SCREENSHOT) return true;
    if (outputs->start->options.restricted)
        return fail(error, "a tape cannot write files under --restricted");
    if (step->type == STEP_SCREENSHOT) return check_screenshot(outputs->start, step->text, error);
    Format format;
    return format_of_path(step->text, &format, error) && path_check_below(step->text, error) &&
           add_output(outputs, step->text, strcmp(step->text, "-") != 0, error);
}

static bool add_all(Outputs *outputs, Error *error) {
    const Start *start = outputs->start;
    for (int i = 0; i < start->options.outputs.count; i++)
        if (!add_output(outputs, start->options.outputs.items[i], false, error)) return false;
    EACH_STEP (&start->tape, step)
        if (!add_from_step(outputs, step, error)) return tape_locate_error(step, error);
    return check_record_and_stats(start, error);
}

static OffscreenView offscreen_view_for(const Start *start) {
    OffscreenView offscreen = {.display = DEFAULT_DISPLAY,
                               .cols = start->film_size.width,
                               .rows = start->film_size.height};
    if (start->options.color == COLORS_NONE) offscreen.display.colors = 0;
    if (start->options.color == COLORS_16) offscreen.display.colors = 16;
    if (start->options.color == COLORS_TRUE) offscreen.display.colors = TRUE_COLORS;
    return offscreen;
}

Outputs *outputs_open(const Start *start, Error *error) {
    Outputs *outputs = malloc(sizeof *outputs);
    if (!outputs) return fail(error, "out of memory"), NULL;
    *outputs = (Outputs){.start = start, .offscreen = offscreen_view_for(start)};
    if (add_all(outputs, error)) return outputs;
    outputs_free(outputs);
    return NULL;
}

// Showing the keys must not change what a Wait sees.
static char *screen_text(void *context, const Player *player) {
    Outputs *outputs = context;
    return offscreen_view_text(&outputs->offscreen, player, &(Overlay){0});
}

static bool write_png(const World *world, const char *path, Error *error) {
    AtomicFile output;
    return atomic_file_begin(&output, path, error) &&
           atomic_file_end(&output, world_png_write(world, output.stream, error), error);
}

static bool screenshot(void *context, const Player *player, const Overlay *overlay,
                       const char *path, Error *error) {
    Outputs *outputs = context;
    if (!path_check_below(path, error)) return false; // a link may have changed since the start
    if (strcasecmp(path_ending(path), ".png") == 0)
        return write_png(player_world(player), path, error);
    char *text = offscreen_view_text(&outputs->offscreen, player, overlay);
    const bool written =
        text ? file_write(path, text, strlen(text), error) : fail(error, "out of memory");
    free(text);
    return written;
}

static bool add_film_frame(void *context, const Run *run, Error *error) {
    Outputs *outputs = context;
    for (const OutputFile *output = outputs->all; output < outputs->all + outputs->count; output++)
        if (output->film && !output->done &&
            !film_output_add(output->film, &outputs->offscreen, run, error))
            return false;
    return true;
}

static bool finish_output(const Start *start, const OutputFile *output, const Run *run,
                          Error *error) {
    const World *world = player_world(run_player(run));
    if (output->film) return film_output_finish(output->film, run_seconds(run), error);
    if (output->format == FORMAT_PNG ? !write_png(world, output->path, error)
                                     : !format_save(output->format, world, output->path, error))
        return false;
    Error note;
    if (!output->taped && start->options.file && start->input_format != output->format &&
        format_describe_loss(output->format, world, output->path, &note))
        report(&note);
    return true;
}

// Writes every file that it can, and tells of the first that it cannot.
static bool finish_outputs(Outputs *outputs, const Run *run, bool taped_only, Error *error) {
    bool written = true;
    Error later;
    for (OutputFile *output = outputs->all; output < outputs->all + outputs->count; output++) {
        if (output->done || (taped_only && !output->taped)) continue;
        written &= finish_output(outputs->start, output, run, written ? error : &later);
        output->done = true;
    }
    return written;
}

static bool finish_tape_outputs(void *context, const Run *run, Error *error) {
    return finish_outputs(context, run, true, error);
}

RunHooks outputs_hooks(Outputs *outputs) {
    RunHooks hooks = {
        {outputs, screen_text, screenshot}, world_png_write, NULL, finish_tape_outputs};
    for (int i = 0; i < outputs->count; i++)
        if (outputs->all[i].film) hooks.frame = add_film_frame;
    return hooks;
}

bool outputs_finish(Outputs *outputs, const Run *run, Error *error) {
    const char *stats = outputs->start->options.stats;
    const bool written = finish_outputs(outputs, run, false, error);
    Error later;
    return (!stats || stats_write(run, stats, written ? error : &later)) && written;
}

void outputs_free(Outputs *outputs) {
    if (!outputs) return;
    for (int i = 0; i < outputs->count; i++) film_output_free(outputs->all[i].film);
    offscreen_view_free(&outputs->offscreen);
    free(outputs);
}
