#include "cli/outputs/checks.h"

#include "io/file.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Opening a pipe would be taken for the real thing, so those go untried.
static bool try_writing(const char *path, Error *error) {
    struct stat info;
    if (strcmp(path, "-") == 0 || (stat(path, &info) == 0 && S_ISFIFO(info.st_mode))) return true;
    AtomicFile output;
    if (!atomic_file_begin(&output, path, error)) return false;
    atomic_file_abandon(&output);
    return true;
}

// For what is written during play rather than after it.
static bool check_not_the_screen(const Options *options, const char *path, Error *error) {
    return options->headless || strcmp(path, "-") != 0 || !isatty(STDOUT_FILENO) ||
           fail(error, "standard output is the game's screen: name a file instead of -");
}

static bool check_not_a_tape(const Tape *tape, const char *path, Error *error) {
    for (int i = 0; i < tape->files.count; i++)
        if (path_is_same_file(tape->files.items[i], path))
            return fail_at(error, path, 0, "this would replace the input");
    return true;
}

// `other` may be NULL. Things can follow one another on standard output or a device.
static bool check_distinct(const char *path, const char *other, Error *error) {
    Path one, two;
    struct stat info;
    if (!other || strcmp(path, "-") == 0 || (stat(path, &info) == 0 && !S_ISREG(info.st_mode)))
        return true;
    return !path_resolve(&one, path) || !path_resolve(&two, other) ||
           strcmp(one.text, two.text) != 0 ||
           fail_at(error, path, 0, "two outputs have this name: give each its own");
}

static bool check_place(const Options *options, const char *path, Error *error) {
    return options_check_not_an_input(options, path, error) &&
           check_distinct(path, options->record, error) &&
           check_distinct(path, options->stats, error) && try_writing(path, error);
}

bool check_output(const Start *start, const char *path, bool taped, Format *format, Error *error) {
    if (!format_of_path(path, format, error) || !path_make_output_folders(path, taped, error) ||
        (taped && !path_check_below(path, error)))
        return false;
    return *format == FORMAT_FRAMES || (format_check_overwrite(start->options.file, path, error) &&
                                        check_not_a_tape(&start->tape, path, error) &&
                                        check_place(&start->options, path, error) &&
                                        file_check_kind(path, format_file_kind(*format), error));
}

// An earlier run's may be of any of the tape's screens.
static bool check_screen(const Start *start, const char *path, Error *error) {
    EACH_STEP (&start->tape, step)
        if (step->type == STEP_EVENT && step->event.type == EVENT_RESIZE &&
            file_check_screen(path, step->event.row, error))
            return true;
    return file_check_screen(path, start_tape_screen(start).height, error);
}

bool check_screenshot(const Start *start, const char *path, Error *error) {
    const Options *options = &start->options;
    Format format;
    if (!format_of_path(path, &format, error) || (format != FORMAT_DRAWING && format != FORMAT_PNG))
        return fail_at(error, path, 0, "a screenshot ends in .txt or .png");
    if (options->file && path_is_same_file(options->file, path))
        return fail_at(error, path, 0, "this would replace the input");
    return path_make_output_folders(path, true, error) && path_check_below(path, error) &&
           check_place(options, path, error) &&
           (format == FORMAT_PNG ? file_check_kind(path, FILE_PNG, error)
                                 : check_screen(start, path, error));
}

bool check_record_and_stats(const Start *start, Error *error) {
    const char *record = start->options.record, *stats = start->options.stats;
    if ((stats && !path_make_output_folders(stats, false, error)) ||
        (record && !path_make_output_folders(record, false, error)))
        return false;
    return (!stats || (check_not_a_tape(&start->tape, stats, error) &&
                       file_check_kind(stats, FILE_STATS, error) && try_writing(stats, error))) &&
           (!record ||
            (check_not_the_screen(&start->options, record, error) &&
             check_not_a_tape(&start->tape, record, error) &&
             file_check_kind(record, FILE_TAPE, error) && check_distinct(record, stats, error)));
}
