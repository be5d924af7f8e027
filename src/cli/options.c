#include "cli/options.h"

#include "app/game.h"
#include "io/catalogue.h"
#include "io/formats.h"
#include "io/numbers.h"
#include "io/paths.h"
#include "io/suggest.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_FPS = 1000, MIN_BANDWIDTH = 100, MAX_BANDWIDTH = 1000000000 };

static const uint64_t max_ticks = 1000000000000;

static bool take_flag(const char *text, void *field, Error *error) {
    (void)text, (void)error;
    *(bool *)field = true;
    return true;
}

static bool take_text(const char *text, void *field, Error *error) {
    const char **slot = field;
    if (*slot) return fail(error, "may be given only once");
    *slot = text;
    return *text || fail(error, "the name is empty");
}

static bool take_another(const char *text, void *field, Error *error) {
    Texts *texts = field;
    return LIST_ADD(*texts, text) || fail(error, "out of memory");
}

static bool take_output(const char *text, void *field, Error *error) {
    Format format;
    return format_of_path(text, &format, error) && take_another(text, field, error);
}

static bool take_scene(const char *text, void *field, Error *error) {
    Exhibit exhibit;
    return catalogue_find(SHELF_SCENES, text, &exhibit, error) && take_text(text, field, error);
}

static bool take_demo(const char *text, void *field, Error *error) {
    Exhibit exhibit;
    if (!text) text = TOUR;
    return catalogue_find(SHELF_DEMOS, text, &exhibit, error) && take_text(text, field, error);
}

static bool take_size(const char *text, void *field, Error *error) {
    Size *size = field;
    return parse_world_size(text, &size->across, &size->down, error);
}

static bool take_screen(const char *text, void *field, Error *error) {
    Size *size = field;
    return parse_screen(text, &size->across, &size->down, error);
}

static bool take_whole(const char *text, uint64_t most, Whole *whole, Error *error) {
    whole->given = true;
    return parse_whole(text, 0, most, &whole->value, error);
}

static bool take_seed(const char *text, void *field, Error *error) {
    return take_whole(text, UINT64_MAX, field, error);
}

static bool take_ticks(const char *text, void *field, Error *error) {
    return take_whole(text, max_ticks, field, error);
}

static bool take_tick_rate(const char *text, void *field, Error *error) {
    return parse_int(text, 1, MAX_TICK_RATE, field, error);
}

static bool take_fps(const char *text, void *field, Error *error) {
    return parse_int(text, 1, MAX_FPS, field, error);
}

static bool take_bandwidth(const char *text, void *field, Error *error) {
    double number;
    const char *unit = parse_decimal(text, &number);
    if (unit && strcasecmp(unit, "k") == 0) number *= 1000, unit++;
    if (!unit || *unit || number < MIN_BANDWIDTH || number > MAX_BANDWIDTH)
        return fail(error, "expected bytes a second from %d up, such as 2000 or 16k, not '%.40s'",
                    MIN_BANDWIDTH, text);
    *(long *)field = (long)number;
    return true;
}

static bool take_glyphs(const char *text, void *field, Error *error) {
    return argument_word(text, glyphs_names, field, error);
}

// In the order of ColorChoice.
static bool take_color(const char *text, void *field, Error *error) {
    return argument_word(text, (const char *const[]){"auto", "none", "16", "256", NULL}, field,
                         error);
}

bool options_find_landscape(const char **name, Error *error) {
    const char *names[16] = {NULL};
    for (int i = 0; landscape_name(i); i++) names[i] = landscape_name(i);
    int index;
    if (!argument_word(*name, names, &index, error)) return false;
    *name = names[index];
    return true;
}

static bool take_landscape(const char *text, void *field, Error *error) {
    return options_find_landscape(&text, error) && take_text(text, field, error);
}

#define FIELD(name) offsetof(Options, name)

// clang-format off
const Option option_table[] = {
    {.help = "The world"},
    {"size", 0, "WxH", "its size in cells; default: FILE's, else the screen's", take_size, FIELD(size)},
    {"seed", 0, "N", "the seed of all chance", take_seed, FIELD(seed)},
    {"scene", 0, "NAME", "start from a built-in scene", take_scene, FIELD(scene)},
    {"generate", 0, "KIND", "start from caves, islands, dunes or a volcano", take_landscape, FIELD(generate)},
    {"pour", 0, "FILE", "start from any text, as loose sand; - is stdin", take_text, FIELD(pour)},
    {"resume", 0, NULL, "open the last kept world", take_flag, FIELD(resume)},
    {"materials", 0, "FILE", "read more materials; may be repeated", take_another, FIELD(materials)},
    {.help = "Play"},
    {"tick-rate", 0, "N", "ticks a second; default 60", take_tick_rate, FIELD(tick_rate)},
    {"fps", 0, "N", "most frames a second", take_fps, FIELD(fps)},
    {"glyphs", 0, "MODE", "ascii or blocks", take_glyphs, FIELD(glyphs)},
    {"color", 0, "MODE", "auto, none, 16 or 256", take_color, FIELD(color)},
    {"bandwidth", 0, "N[k]", "most bytes a second", take_bandwidth, FIELD(bandwidth)},
    {"paused", 0, NULL, "start paused", take_flag, FIELD(paused)},
    {"restricted", 0, NULL, "turn off every command that takes a path", take_flag, FIELD(restricted)},
    {.help = "Tapes"},
    {"script", 0, "FILE", "play a tape; - is stdin", take_text, FIELD(script)},
    {NULL, 'e', "TEXT", "play one line of tape; may be repeated", take_another, FIELD(lines)},
    {"record", 0, "FILE", "write the play as a tape", take_text, FIELD(record)},
    {"demo", 0, "[NAME]", "play a built-in tape; default: the tour", take_demo, FIELD(demo)},
    {"screensaver", 0, NULL, "play the demos in turn, until a key is pressed", take_flag, FIELD(screensaver)},
    {"show-keys", 0, NULL, "show a tape's keys and pointer", take_flag, FIELD(show_keys)},
    {.help = "Running and results"},
    {"headless", 0, NULL, "run with no terminal and no waiting", take_flag, FIELD(headless)},
    {"screen", 0, "COLSxROWS", "the screen of a headless run or tape; default 80x24", take_screen, FIELD(screen)},
    {"ticks", 0, "N", "stop N ticks after the tape ends, or after the start", take_ticks, FIELD(ticks)},
    {"output", 'o', "FILE", "write .txt .scree .json .png .gif or .cast; - is stdout", take_output, FIELD(outputs)},
    {"stats", 0, "FILE", "at exit, write one JSON object; - is stdout", take_text, FIELD(stats)},
    {.help = "Information"},
    {"list-scenes", 0, NULL, "list the built-in scenes", take_flag, FIELD(list_scenes)},
    {"list-demos", 0, NULL, "list the built-in tapes", take_flag, FIELD(list_demos)},
    {"list-materials", 0, NULL, "list each material's name, symbol and phase", take_flag, FIELD(list_materials)},
    {"help", 'h', NULL, "show this help", take_flag, FIELD(help)},
    {"version", 0, NULL, "show the version", take_flag, FIELD(version)},
    {0},
};
// clang-format on

// getopt_long gives an option's letter, or its place in the table after all letters.
enum { ROWS = sizeof option_table / sizeof *option_table, FIRST_CODE = 256, OPERAND = 1 };

static int code_of(const Option *option) {
    return option->letter ? option->letter : FIRST_CODE + (int)(option - option_table);
}

static const Option *option_of(int code) {
    for (const Option *option = option_table; option->help; option++)
        if (code_of(option) == code) return option;
    return NULL;
}

static int argument_rule(const Option *option) {
    if (!option->argument) return no_argument;
    return *option->argument == '[' ? optional_argument : required_argument;
}

static void describe_to_getopt(struct option *longs, char *letters) {
    letters = stpcpy(letters, "-:");
    for (const Option *option = option_table; option->help; option++) {
        if (option->name)
            *longs++ = (struct option){option->name, argument_rule(option), NULL, code_of(option)};
        if (option->letter) *letters++ = option->letter;
        if (option->letter && option->argument) *letters++ = ':';
    }
}

static bool fail_in(Error *error, const Option *option, const char *cause) {
    if (option->name) return fail(error, "--%s: %s", option->name, cause);
    return fail(error, "-%c: %s", option->letter, cause);
}

static bool fail_unknown(Error *error, const char *argument) {
    if (optopt) return fail(error, "unknown option '-%c'; try --help", optopt);
    char typed[48], known[48];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(argument, "="), argument);
    Suggestion suggestion = {.typed = typed};
    for (const Option *option = option_table; option->help; option++) {
        if (!option->name) continue;
        snprintf(known, sizeof known, "--%s", option->name);
        suggest_offer(&suggestion, known);
    }
    const char *hint = suggest_hint(&suggestion);
    return fail(error, "unknown option '%s'%s", typed, *hint ? hint : "; try --help");
}

static bool take_file(Options *options, const char *text, Error *error) {
    if (options->file)
        return fail(error, "one FILE at most, not '%s' and '%s'", options->file, text);
    options->file = text;
    return true;
}

static bool take_option(Options *options, int code, char **argv, Error *error) {
    if (code == OPERAND) return take_file(options, optarg, error);
    const Option *option = option_of(code == '?' || code == ':' ? optopt : code);
    if (!option) return fail_unknown(error, argv[optind - 1]);
    if (code == '?') return fail_in(error, option, "takes no value");
    if (code == ':') return fail_in(error, option, "its value is missing");
    const char *text = optarg;
    if (!text && argument_rule(option) == optional_argument && argv[optind] && *argv[optind] != '-')
        text = argv[optind++];
    if (!option->parse(text, (char *)options + option->offset, error))
        return fail_in(error, option, error->text);
    if (options->lines.count && !options->script && !options->demo) options->lines_first = true;
    return true;
}

typedef struct {
    bool given;
    const char *name;
} Rival;

// The list ends in a NULL name.
static bool at_most_one(const Rival *rivals, const char *why, Error *error) {
    for (const Rival *first = NULL; rivals->name; rivals++) {
        if (!rivals->given) continue;
        if (first) return fail(error, "%s and %s %s", first->name, rivals->name, why);
        first = rivals;
    }
    return true;
}

#define AT_MOST_ONE(why, ...) at_most_one((const Rival[]){__VA_ARGS__, {false, NULL}}, why, error)

static bool is_standard(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static bool any_standard(Texts paths) {
    for (int i = 0; i < paths.count; i++)
        if (is_standard(paths.items[i])) return true;
    return false;
}

static bool check_together(const Options *o, Error *error) {
    const char *const clash = "cannot be used together";
    return AT_MOST_ONE("both choose the world", {o->file, "FILE"}, {o->scene, "--scene"},
                       {o->generate, "--generate"}, {o->pour, "--pour"}, {o->resume, "--resume"},
                       {o->screensaver, "--screensaver"}) &&
           AT_MOST_ONE(clash, {o->script, "--script"}, {o->demo, "--demo"},
                       {o->screensaver, "--screensaver"}) &&
           AT_MOST_ONE(clash, {o->screensaver, "--screensaver"}, {o->lines.count, "-e"}) &&
           AT_MOST_ONE(clash, {o->screensaver, "--screensaver"}, {o->record, "--record"}) &&
           AT_MOST_ONE("cannot both read standard input", {is_standard(o->file), "FILE"},
                       {is_standard(o->pour), "--pour"}, {is_standard(o->script), "--script"},
                       {any_standard(o->materials), "--materials"}) &&
           (!o->screensaver || !o->headless || o->ticks.given ||
            fail(error, "--screensaver never ends with --headless: add --ticks"));
}

// `written` may be NULL.
static bool check_spares_inputs(const Options *options, const char *written, Error *error) {
    if (!written) return true;
    bool clash = (options->script && path_is_same_file(options->script, written)) ||
                 (options->pour && path_is_same_file(options->pour, written));
    for (int i = 0; i < options->materials.count; i++)
        clash |= path_is_same_file(options->materials.items[i], written);
    return !clash || fail_at(error, written, 0, "this would replace the input");
}

// Whether an output may replace FILE depends on their formats, and is settled later.
static bool check_inputs_survive(const Options *options, Error *error) {
    const char *const no_worlds[] = {options->record, options->stats};
    for (int i = 0; i < 2; i++) {
        if (!check_spares_inputs(options, no_worlds[i], error)) return false;
        if (options->file && no_worlds[i] && path_is_same_file(options->file, no_worlds[i]))
            return fail_at(error, no_worlds[i], 0, "this would replace the input");
    }
    for (int i = 0; i < options->outputs.count; i++)
        if (!check_spares_inputs(options, options->outputs.items[i], error)) return false;
    return true;
}

bool options_parse(Options *options, int argc, char **argv, Error *error) {
    *options = NO_OPTIONS;
    struct option longs[ROWS] = {{0}};
    char letters[2 * ROWS] = "";
    describe_to_getopt(longs, letters);
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;)
        if (!take_option(options, code, argv, error)) return false;
    for (; optind < argc; optind++)
        if (!take_file(options, argv[optind], error)) return false;
    return check_together(options, error) && check_inputs_survive(options, error);
}

void options_free(Options *options) {
    free(options->materials.items);
    free(options->lines.items);
    free(options->outputs.items);
}

bool options_set(Options *options, const char *name, const char *value, Error *error) {
    for (const Option *option = option_table; option->help; option++)
        if (option->name && strcmp(option->name, name) == 0)
            return option->parse(value, (char *)options + option->offset, error);
    return fail(error, "there is no such option");
}

bool options_read_stdin(const Options *options) {
    return is_standard(options->file) || is_standard(options->pour) ||
           is_standard(options->script) || any_standard(options->materials);
}

bool options_have_tape(const Options *options) {
    return options->script || options->demo || options->lines.count || options->screensaver;
}

void options_write_help(FILE *stream) {
    fputs("Usage: scree [OPTION]... [FILE]\n"
          "Pour sand, water and much else in a terminal.\n"
          "FILE is a drawing, save, tile map or PNG; - is stdin.\n",
          stream);
    for (const Option *option = option_table; option->help; option++) {
        if (!option->parse) {
            fprintf(stream, "\n%s:\n", option->help);
            continue;
        }
        int width = fprintf(stream, "  ");
        if (option->letter)
            width += fprintf(stream, "-%c%s", option->letter, option->name ? ", " : "");
        if (option->name) width += fprintf(stream, "--%s", option->name);
        if (option->argument) width += fprintf(stream, " %s", option->argument);
        fprintf(stream, "%*s%s\n", 22 - width, "", option->help);
    }
    fputs("\nIn the game, ? shows the keys. See scree(6) and scree-formats(5).\n", stream);
}
