#include "cli/outputs.h"

#include "cli/outputs/checks.h"
#include "cli/outputs/clip.h"
#include "cli/outputs/picture_film.h"
#include "cli/outputs/screenshots.h"
#include "cli/outputs/stats.h"
#include "cli/outputs/text_film.h"
#include "cli/outputs/unused_settings.h"
#include "cli/report.h"
#include "io/file.h"
#include "tui/term_caps.h"
#include "view/world_png.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_OUTPUTS = 64 };

typedef struct {
    const char *path;
    Format format;
    FilmWriter *picture_film; // a film has one of these two
    TextFilm *text_film;
    bool taped; // the tape asked for it, so it shows nothing of the play that may follow
    bool done;
} OutputFile;

struct Outputs {
    const Start *start;
    OutputFile all[MAX_OUTPUTS];
    int count;
    OutputKinds kinds;
    double framerate;
    Offscreen offscreen;
    Screenshots screenshots;
};

#define EACH_OPEN_OUTPUT(outputs, output)                                                          \
    for (OutputFile * (output) = (outputs)->all; (output) < (outputs)->all + (outputs)->count;     \
         (output)++)                                                                               \
        if (!(output)->done)

// 0 if a person may play on.
static double expected_seconds(const Start *start, bool taped) {
    const Options *options = &start->options;
    if (!options->headless && !taped && !options->ticks.given) return 0;
    return start->tape.shown_length / TAPE_SECOND + (double)options->ticks.value / BEATS_PER_SECOND;
}

static bool open_film(Outputs *outputs, OutputFile *output, Error *error) {
    const FilmStyle *style = &outputs->start->tape.film;
    const Format format = output->format;
    OutputKinds *kinds = &outputs->kinds;
    if (format == FORMAT_CAST || format == FORMAT_ASCII) {
        kinds->cast |= format == FORMAT_CAST;
        kinds->timed |= format == FORMAT_CAST;
        output->text_film =
            text_film_open(output->path, format, style->has_theme ? &style->theme : NULL, error);
        return output->text_film;
    }
    if (!format_is_picture_film(format)) return true;
    kinds->picture = kinds->timed = true;
    kinds->loop |= format != FORMAT_FRAMES;
    output->picture_film =
        picture_film_open(output->path, format, style, outputs->framerate,
                          expected_seconds(outputs->start, output->taped), error);
    return output->picture_film && offscreen_raster(&outputs->offscreen, RASTER_FILM, error);
}

static bool add_output(Outputs *outputs, const char *path, bool taped, Error *error) {
    if (outputs->count == MAX_OUTPUTS) return fail(error, "more than %d outputs", MAX_OUTPUTS);
    OutputFile *output = &outputs->all[outputs->count++];
    *output = (OutputFile){.path = path, .taped = taped && strcmp(path, "-") != 0};
    return check_output(outputs->start, path, taped, &output->format, error) &&
           open_film(outputs, output, error);
}

static bool add_from_step(Outputs *outputs, const Step *step, Error *error) {
    if (step->type != STEP_OUTPUT && step->type != STEP_SCREENSHOT) return true;
    if (outputs->start->options.restricted)
        return fail(error, "a tape cannot write files under --restricted");
    if (step->type == STEP_OUTPUT) return add_output(outputs, step->text, true, error);
    if (!check_screenshot(outputs->start, step->text, error)) return false;
    if (!screenshot_is_picture(step->text)) return true;
    outputs->kinds.picture = true;
    return offscreen_raster(&outputs->offscreen, RASTER_SCREENSHOT, error);
}

static bool add_all(Outputs *outputs, Error *error) {
    const Start *start = outputs->start;
    for (int i = 0; i < start->options.outputs.count; i++)
        if (!add_output(outputs, start->options.outputs.items[i], false, error)) return false;
    EACH_STEP (&start->tape, step)
        if (!add_from_step(outputs, step, error)) return tape_locate_error(step, error);
    return check_record_and_stats(start, error);
}

// A cast has 256 colours unless more are asked for, since not every player shows them.
static Offscreen offscreen_for(const Start *start) {
    static const int colors[] = {
        [COLORS_NONE] = 0, [COLORS_16] = 16, [COLORS_256] = 256, [COLORS_TRUE] = TRUE_COLORS};
    Offscreen offscreen = {
        .display = DEFAULT_DISPLAY,
        .raster_setup = {.style = &start->tape.film,
                         .colors = TRUE_COLORS,
                         .screen = {start->film_size.width, start->film_size.height}}};
    if (start->options.color > COLORS_AUTO)
        offscreen.display.colors = offscreen.raster_setup.colors = colors[start->options.color];
    return offscreen;
}

double outputs_framerate(const Outputs *outputs) {
    return outputs->framerate;
}

Outputs *outputs_open(const Start *start, Error *error) {
    const Options *options = &start->options;
    Outputs *outputs = malloc(sizeof *outputs);
    if (!outputs) return fail(error, "out of memory"), NULL;
    // On a terminal --fps is for the link, which must not change a film.
    const double asked =
        options->headless && options->fps ? options->fps : start->tape.film.framerate;
    *outputs = (Outputs){.start = start,
                         .framerate = film_clock_new(asked).framerate,
                         .offscreen = offscreen_for(start),
                         .screenshots.holds_text = !options->headless && isatty(STDOUT_FILENO)};
    if (!add_all(outputs, error)) {
        outputs_free(outputs);
        return NULL;
    }
    if (!options->demo) report_unused_settings(&start->tape.film, outputs->kinds);
    offscreen_report_notes(&outputs->offscreen);
    return outputs;
}

// Showing the keys must not change what a Wait sees.
static char *screen_text(void *context, const Player *player) {
    Outputs *outputs = context;
    return offscreen_text(&outputs->offscreen, player, &(Overlay){0});
}

static bool screenshot(void *context, const Player *player, const Overlay *overlay,
                       const char *path, Error *error) {
    Outputs *outputs = context;
    return screenshots_take(&outputs->screenshots, &outputs->offscreen, player, overlay, path,
                            error);
}

static bool add_text_frame(Outputs *outputs, Format format, const Run *run, Error *error) {
    EACH_OPEN_OUTPUT(outputs, output) {
        if (output->format == format &&
            !text_film_add(output->text_film,
                           offscreen_frame(&outputs->offscreen, run_player(run), run_overlay(run)),
                           run_seconds(run), error))
            return false;
    }
    return true;
}

static bool add_film_frame(void *context, const Run *run, Error *error) {
    Outputs *outputs = context;
    FilmFrame frame = {.seconds = run_seconds(run), .world = player_world(run_player(run))};
    EACH_OPEN_OUTPUT(outputs, output) {
        if (!output->picture_film) continue;
        if (!frame.bitmap)
            frame.bitmap = raster_draw(outputs->offscreen.rasters[RASTER_FILM], run_player(run),
                                       run_overlay(run), error);
        if (!frame.bitmap ||
            !picture_film_check_length(output->format, frame.seconds, outputs->framerate, error) ||
            !output->picture_film->add(output->picture_film, &frame, error))
            return false;
    }
    return add_text_frame(outputs, FORMAT_CAST, run, error);
}

static bool note_command(void *context, const Run *run, Error *error) {
    return add_text_frame(context, FORMAT_ASCII, run, error);
}

static bool write_world(const Start *start, const OutputFile *output, const World *world,
                        Error *error) {
    AtomicFile file;
    if (output->format == FORMAT_PNG)
        return atomic_file_begin(&file, output->path, error) &&
               atomic_file_end(&file, world_png_write(world, file.stream, error), error);
    if (!format_save(output->format, world, output->path, error)) return false;
    Error note;
    if (!output->taped && start->options.file && start->input_format != output->format &&
        format_describe_loss(output->format, world, output->path, &note))
        report(&note);
    return true;
}

static bool finish_output(Outputs *outputs, const OutputFile *output, const Run *run,
                          Error *error) {
    const double seconds = run_seconds(run);
    // The player may have saved something there since the start.
    if (!file_check_kind(output->path, format_file_kind(output->format), error)) return false;
    if (output->picture_film)
        return picture_film_check_length(output->format, seconds, outputs->framerate, error) &&
               output->picture_film->end(output->picture_film, seconds, error);
    if (!output->text_film)
        return write_world(outputs->start, output, player_world(run_player(run)), error);
    return (!text_film_is_empty(output->text_film) ||
            add_text_frame(outputs, output->format, run, error)) &&
           text_film_end(output->text_film, seconds, error);
}

// Writes every file that it can, and tells of the first that it cannot.
static bool finish_outputs(Outputs *outputs, const Run *run, bool taped_only, Error *error) {
    bool written = true;
    Error later;
    EACH_OPEN_OUTPUT(outputs, output) {
        if (taped_only && !output->taped) continue;
        written &= finish_output(outputs, output, run, written ? error : &later);
        output->done = true;
    }
    return written;
}

static bool finish_tape_outputs(void *context, const Run *run, Error *error) {
    return finish_outputs(context, run, true, error);
}

static bool write_clip(void *context, Player *player, const ClipRequest *request, Error *error) {
    const Outputs *outputs = context;
    return clip_write(&outputs->offscreen.raster_setup, player, request, error);
}

RunHooks outputs_hooks(Outputs *outputs) {
    RunHooks hooks = {.screen = {outputs, screen_text, screenshot},
                      .write_picture = world_png_write,
                      .write_clip = write_clip,
                      .frame = outputs->kinds.timed ? add_film_frame : NULL,
                      .hand_over = finish_tape_outputs};
    EACH_OPEN_OUTPUT(outputs, output) {
        if (output->format == FORMAT_ASCII) hooks.command_done = note_command;
    }
    return hooks;
}

bool outputs_are_pending(const Outputs *outputs) {
    return outputs->count || outputs->start->options.stats || outputs->offscreen.view;
}

bool outputs_finish(Outputs *outputs, const Run *run, Error *error) {
    const char *stats = outputs->start->options.stats;
    offscreen_report_notes(&outputs->offscreen);
    screenshots_print_held(&outputs->screenshots);
    const bool written = finish_outputs(outputs, run, false, error);
    Error later;
    return (!stats || stats_write(run, stats, written ? error : &later)) && written;
}

void outputs_free(Outputs *outputs) {
    if (!outputs) return;
    screenshots_print_held(&outputs->screenshots);
    for (OutputFile *output = outputs->all; output < outputs->all + outputs->count; output++) {
        if (output->picture_film) output->picture_film->free(output->picture_film);
        text_film_free(output->text_film);
    }
    offscreen_free(&outputs->offscreen);
    free(outputs);
}
