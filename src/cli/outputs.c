#include "cli/outputs.h"

#include "app/game.h"
#include "cli/reel.h"
#include "cli/stats.h"
#include "io/file.h"
#include "view/pixels.h"
#include "view/view.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OUTPUTS = 64 };

typedef struct {
    const char *path;
    Format format;
    Reel *reel; // of a cast or a GIF
} Output;

struct Outputs {
    const Start *start;
    Output all[MAX_OUTPUTS];
    int count;
    View *view;
};

// Opening a pipe would be taken for the real thing, so those go untried.
static bool try_writing(const char *path, Error *error) {
    struct stat info;
    if (strcmp(path, "-") == 0 || (stat(path, &info) == 0 && S_ISFIFO(info.st_mode))) return true;
    Draft draft;
    if (!draft_begin(&draft, path, error)) return false;
    draft_abandon(&draft);
    return true;
}

static bool add_output(Outputs *outputs, const char *path, Error *error) {
    if (outputs->count == MAX_OUTPUTS) return fail(error, "more than %d outputs", MAX_OUTPUTS);
    Output *output = &outputs->all[outputs->count++];
    output->path = path;
    if (!format_of_path(path, &output->format, error) ||
        !format_check_overwrite(outputs->start->options.file, path, error))
        return false;
    if (output->format != FORMAT_CAST && output->format != FORMAT_GIF)
        return try_writing(path, error);
    output->reel = reel_begin(path, output->format, error);
    return output->reel;
}

static bool is_picture(const char *path) {
    return strcasecmp(path_ending(path), ".png") == 0;
}

// For what is written during play rather than after it.
static bool check_off_screen(const Outputs *outputs, const char *path, Error *error) {
    return outputs->start->options.headless || strcmp(path, "-") != 0 || !isatty(STDOUT_FILENO) ||
           fail(error, "standard output is the game's screen: name a file instead of -");
}

static bool check_screenshot(const Outputs *outputs, const char *path, Error *error) {
    if (!check_off_screen(outputs, path, error)) return false;
    if (!is_picture(path) && strcasecmp(path_ending(path), ".txt") != 0 && strcmp(path, "-") != 0)
        return fail_at(error, path, 0, "a screenshot ends in .txt or .png");
    const char *input = outputs->start->options.file;
    if (input && path_is_same_file(input, path))
        return fail_at(error, path, 0, "this would replace the input");
    return path_check_below(path, error);
}

static bool add_from_step(Outputs *outputs, const Step *step, Error *error) {
    if (step->type != STEP_OUTPUT && step->type != STEP_SCREENSHOT) return true;
    if (outputs->start->options.restricted) return fail(error, "files are turned off");
    if (step->type == STEP_SCREENSHOT)
        return check_screenshot(outputs, step->text, error) && try_writing(step->text, error);
    Format format;
    return format_of_path(step->text, &format, error) && path_check_below(step->text, error) &&
           add_output(outputs, step->text, error);
}

static bool add_all(Outputs *outputs, Error *error) {
    const Options *options = &outputs->start->options;
    const Tape *tape = &outputs->start->tape;
    for (int i = 0; i < options->outputs.count; i++)
        if (!add_output(outputs, options->outputs.items[i], error)) return false;
    EACH_STEP (tape, step)
        if (!add_from_step(outputs, step, error))
            return fail_at(error, step->file, step->line, "%s", error->text);
    if (options->record && !check_off_screen(outputs, options->record, error)) return false;
    return !options->stats || try_writing(options->stats, error);
}

Outputs *outputs_open(const Start *start, Error *error) {
    Outputs *outputs = calloc(1, sizeof *outputs);
    if (!outputs) return fail(error, "out of memory"), NULL;
    outputs->start = start;
    if (add_all(outputs, error)) return outputs;
    outputs_free(outputs);
    return NULL;
}

static const Frame *draw(Outputs *outputs, const Run *run, const Overlay *overlay) {
    if (!outputs->view) {
        outputs->view = view_new();
        if (!outputs->view) return NULL;
        if (outputs->start->options.headless) view_watch(outputs->view);
    }
    const Game *game = run_game(run);
    Overlay shown = *overlay;
    shown.frozen = false; // that is the viewer's affair
    return view_draw(outputs->view, game, &shown, FULL_LOOK, game->cols, game->rows);
}

static char *read_screen(Outputs *outputs, const Run *run, const Overlay *overlay) {
    const Frame *frame = draw(outputs, run, overlay);
    return frame ? frame_text(frame) : NULL;
}

// Showing the keys must not change what a Wait sees.
static char *screen_text(void *context, const Run *run) {
    return read_screen(context, run, &(Overlay){0});
}

static bool write_png(const World *world, const char *path, Error *error) {
    Draft draft;
    return draft_begin(&draft, path, error) &&
           draft_end(&draft, pixels_write_png(world, draft.stream, error), error);
}

static bool screenshot(void *context, const Run *run, const char *path, Error *error) {
    if (!check_screenshot(context, path, error)) return false;
    if (is_picture(path)) return write_png(run_game(run)->world, path, error);
    char *text = read_screen(context, run, run_overlay(run));
    const bool written =
        text ? file_write(path, text, strlen(text), error) : fail(error, "out of memory");
    free(text);
    return written;
}

static bool film(void *context, const Run *run, Error *error) {
    Outputs *outputs = context;
    const Frame *frame = NULL;
    for (const Output *output = outputs->all; output < outputs->all + outputs->count; output++) {
        if (!output->reel) continue;
        if (!frame && reel_needs_frame(output->reel) &&
            !(frame = draw(outputs, run, run_overlay(run))))
            return fail(error, "out of memory");
        if (!reel_add(output->reel, run_game(run)->world, frame, run_seconds(run), error))
            return false;
    }
    return true;
}

RunHooks outputs_hooks(Outputs *outputs) {
    RunHooks hooks = {outputs, screen_text, screenshot, pixels_write_png, NULL};
    for (int i = 0; i < outputs->count; i++)
        if (outputs->all[i].reel) hooks.frame = film;
    return hooks;
}

static bool finish_output(const Start *start, const Output *output, const Run *run, Error *error) {
    const World *world = run_game(run)->world;
    if (output->reel) return reel_finish(output->reel, run_seconds(run), error);
    if (output->format == FORMAT_PNG ? !write_png(world, output->path, error)
                                     : !format_save(output->format, world, output->path, error))
        return false;
    Error note;
    if (start->options.file && start->input_format != output->format &&
        format_drops(output->format, world, output->path, &note))
        fprintf(stderr, "scree: %s\n", note.text);
    return true;
}

bool outputs_finish(Outputs *outputs, const Run *run, Error *error) {
    const Start *start = outputs->start;
    bool written = true;
    Error later;
    for (int i = 0; i < outputs->count; i++)
        written &= finish_output(start, &outputs->all[i], run, written ? error : &later);
    if (start->options.stats)
        written &= stats_write(run, start->options.stats, written ? error : &later);
    return written;
}

void outputs_free(Outputs *outputs) {
    if (!outputs) return;
    for (int i = 0; i < outputs->count; i++) reel_free(outputs->all[i].reel);
    if (outputs->view) view_free(outputs->view);
    free(outputs);
}
