// Options that cannot go together.
#include "cli/options.h"
#include "io/paths.h"

#include <string.h>

typedef struct {
    bool given;
    const char *name;
} ExclusiveOption;

// The list ends in a NULL name.
static bool at_most_one(const ExclusiveOption *options, const char *why, Error *error) {
    for (const ExclusiveOption *first = NULL; options->name; options++) {
        if (!options->given) continue;
        if (first) return fail(error, "%s and %s %s", first->name, options->name, why);
        first = options;
    }
    return true;
}

#define AT_MOST_ONE(why, ...)                                                                      \
    at_most_one((const ExclusiveOption[]){__VA_ARGS__, {false, NULL}}, why, error)

static bool is_standard(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static bool any_standard(StringList paths) {
    for (int i = 0; i < paths.count; i++)
        if (is_standard(paths.items[i])) return true;
    return false;
}

bool options_read_stdin(const Options *options) {
    return is_standard(options->file) || is_standard(options->pour) ||
           is_standard(options->script) || is_standard(options->puzzle) ||
           any_standard(options->materials);
}

static bool check_together(const Options *o, Error *error) {
    const char *const clash = "cannot be used together";
    return AT_MOST_ONE("both choose the world to start from: give only one", {o->file, "FILE"},
                       {o->scene, "--scene"}, {o->generate, "--generate"}, {o->pour, "--pour"},
                       {o->resume, "--resume"}, {o->puzzle, "--puzzle"},
                       {o->screensaver, "--screensaver"}) &&
           AT_MOST_ONE(clash, {o->script, "--script"}, {o->demo, "--demo"},
                       {o->solution, "--solution"}, {o->screensaver, "--screensaver"}) &&
           AT_MOST_ONE(clash, {o->screensaver, "--screensaver"}, {o->lines.count, "-e"}) &&
           AT_MOST_ONE(clash, {o->screensaver, "--screensaver"}, {o->record, "--record"}) &&
           AT_MOST_ONE(clash, {o->puzzle, "--puzzle"}, {o->size.width, "--size"}) &&
           (o->puzzle || !o->solution || fail(error, "--solution needs --puzzle")) &&
           AT_MOST_ONE("cannot both read standard input", {is_standard(o->puzzle), "--puzzle"},
                       {is_standard(o->file), "FILE"}, {is_standard(o->pour), "--pour"},
                       {is_standard(o->script), "--script"},
                       {any_standard(o->materials), "--materials"}) &&
           (!o->screensaver || !o->headless || o->ticks.given ||
            fail(error, "--screensaver never ends with --headless: add --ticks"));
}

static bool needs(bool given, const char *name, bool present, const char *needed, Error *error) {
    return !given || present || fail(error, "%s needs %s", name, needed);
}

static bool check_rooms(const Options *o, Error *error) {
    const char *const clash = "cannot be used together", *const room =
                                                             o->host ? "--host" : "--join";
    const bool shared = o->host || o->join;
    return AT_MOST_ONE(clash, {o->puzzle, "--puzzle"}, {shared, o->host ? "--host" : "--join"}) &&
           AT_MOST_ONE(clash, {o->host, "--host"}, {o->join, "--join"}, {o->close, "--close"},
                       {o->rooms, "--rooms"}) &&
           AT_MOST_ONE(clash, {o->restricted, "--restricted"},
                       {o->close || o->invite, o->close ? "--close" : "--invite"}) &&
           AT_MOST_ONE("cannot be used together: a room is played live", {shared, room},
                       {o->headless || o->ticks.given, o->headless ? "--headless" : "--ticks"}) &&
           AT_MOST_ONE("cannot be used together: pipe keys in to script a player", {shared, room},
                       {options_have_tape(o), "a tape"}) &&
           AT_MOST_ONE("cannot be used together: a room has its own world", {o->join, "--join"},
                       {options_name_world(o) || o->size.width, "a world to start from"}) &&
           AT_MOST_ONE("cannot be used together: name a file", {shared, room},
                       {is_standard(o->record), "--record -"}) &&
           needs(o->watch, "--watch", shared, "--join ROOM", error) &&
           needs(o->allowed.count, "--allow", !o->join, "--host, not --join", error) &&
           needs(o->invite, "--invite", o->host, "--host ROOM", error);
}

// Either may be NULL.
static bool check_not_input(const char *input, const char *written, Error *error) {
    return !input || !written || !path_is_same_file(input, written) ||
           fail_at(error, written, 0, "this would replace the input");
}

bool options_check_not_an_input(const Options *options, const char *written, Error *error) {
    for (int i = 0; i < options->materials.count; i++)
        if (!check_not_input(options->materials.items[i], written, error)) return false;
    return check_not_input(options->script, written, error) &&
           check_not_input(options->puzzle, written, error) &&
           check_not_input(options->pour, written, error);
}

// Whether an output may replace FILE depends on their formats, and is settled later.
static bool check_inputs_survive(const Options *options, Error *error) {
    for (int i = 0; i < options->outputs.count; i++)
        if (!options_check_not_an_input(options, options->outputs.items[i], error)) return false;
    return options_check_not_an_input(options, options->record, error) &&
           options_check_not_an_input(options, options->stats, error) &&
           check_not_input(options->file, options->record, error) &&
           check_not_input(options->file, options->stats, error);
}

bool options_check(const Options *options, Error *error) {
    return check_together(options, error) && check_rooms(options, error) &&
           check_inputs_survive(options, error);
}
