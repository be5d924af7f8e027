// Every option, and the values that it takes.
#include "cli/options.h"

#include "io/catalogue.h"
#include "io/formats.h"
#include "io/numbers.h"
#include "net/address.h"
#include "player/argument.h"
#include "player/display.h"
#include "room/members.h"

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
    StringList *texts = field;
    return LIST_ADD(*texts, text) || fail(error, "out of memory");
}

static bool take_output(const char *text, void *field, Error *error) {
    Format format;
    return format_of_path(text, &format, error) && take_another(text, field, error);
}

static bool take_scene(const char *text, void *field, Error *error) {
    CatalogueEntry entry;
    return catalogue_find(CATALOGUE_SCENES, text, &entry, error) && take_text(text, field, error);
}

static bool take_demo(const char *text, void *field, Error *error) {
    CatalogueEntry entry;
    if (!text) text = TOUR;
    return catalogue_find(CATALOGUE_DEMOS, text, &entry, error) && take_text(text, field, error);
}

static bool take_size(const char *text, void *field, Error *error) {
    OptionSize *size = field;
    return parse_world_size(text, &size->width, &size->height, error);
}

static bool take_screen(const char *text, void *field, Error *error) {
    OptionSize *size = field;
    return parse_screen(text, &size->width, &size->height, error);
}

static bool take_whole(const char *text, uint64_t most, OptionalNumber *whole, Error *error) {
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

static bool take_threads(const char *text, void *field, Error *error) {
    return parse_int(text, 1, WORLD_MAX_THREADS, field, error);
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
    return argument_word(text, (const char *const[]){"auto", "none", "16", "256", "true", NULL},
                         field, error);
}

static bool take_landscape(const char *text, void *field, Error *error) {
    return argument_landscape(text, &text, error) && take_text(text, field, error);
}

static bool take_room(const char *text, void *field, Error *error) {
    return address_parse(text, false, &(Address){0}, error) && take_text(text, field, error);
}

static bool take_name(const char *text, void *field, Error *error) {
    if (strlen(text) >= MEMBER_NAME_SIZE)
        return fail(error, "a name is at most %d bytes long", MEMBER_NAME_SIZE - 1);
    return take_text(text, field, error);
}

#define FIELD(name) offsetof(Options, name)

// clang-format off
const Option option_table[] = {
    {.help = "The world"},
    {"size", 0, "WxH", "its size in cells; default: FILE's, else the screen's", take_size, FIELD(size)},
    {"seed", 0, "N", "the seed for random numbers", take_seed, FIELD(seed)},
    {"scene", 0, "NAME", "start from a built-in scene", take_scene, FIELD(scene)},
    {"generate", 0, "KIND", "start from caves, islands, dunes or a volcano", take_landscape, FIELD(generate)},
    {"pour", 0, "FILE", "start from any text, as loose sand; - is stdin", take_text, FIELD(pour)},
    {"resume", 0, NULL, "open the last autosaved world", take_flag, FIELD(resume)},
    {"puzzle", 0, "NAME|FILE", "play a puzzle", take_text, FIELD(puzzle)},
    {"materials", 0, "FILE", "read more materials; may be repeated", take_another, FIELD(materials)},
    {.help = "Play"},
    {"tick-rate", 0, "N", "ticks a second; default 60", take_tick_rate, FIELD(tick_rate)},
    {"fps", 0, "N", "most frames a second", take_fps, FIELD(fps)},
    {"threads", 0, "N", "most threads for a busy world", take_threads, FIELD(threads)},
    {"glyphs", 0, "MODE", "ascii, blocks, fine or pixels", take_glyphs, FIELD(glyphs)},
    {"color", 0, "MODE", "auto, none, 16, 256 or true", take_color, FIELD(color)},
    {"bandwidth", 0, "N[k]", "most bytes a second", take_bandwidth, FIELD(bandwidth)},
    {"paused", 0, NULL, "start paused", take_flag, FIELD(paused)},
    {"restricted", 0, NULL, "turn off every command that takes a path", take_flag, FIELD(restricted)},
    {.help = "Playing together"},
    {"host", 0, "ROOM", "start that room, or join it if it runs", take_room, FIELD(host)},
    {"join", 0, "ROOM", "join a running room; USER/ROOM is another account's", take_text, FIELD(join)},
    {"name", 0, "NAME", "what others see; default: the login name", take_name, FIELD(name)},
    {"watch", 0, NULL, "join only to look and talk", take_flag, FIELD(watch)},
    {"allow", 0, "USER", "let another account join; may be repeated", take_another, FIELD(allowed)},
    {"invite", 0, "KEYFILE", "print an authorized_keys line for the room of --host", take_text, FIELD(invite)},
    {"rooms", 0, NULL, "list the running rooms", take_flag, FIELD(rooms)},
    {"close", 0, "ROOM", "end a room, keeping its world", take_room, FIELD(close)},
    {.help = "Tapes"},
    {"script", 0, "FILE", "play a tape; - is stdin", take_text, FIELD(script)},
    {NULL, 'e', "TEXT", "play one line of tape; may be repeated", take_another, FIELD(lines)},
    {"record", 0, "FILE", "write the play as a tape", take_text, FIELD(record)},
    {"demo", 0, "[NAME]", "play a built-in tape; default: the tour", take_demo, FIELD(demo)},
    {"solution", 0, NULL, "with --puzzle: play its solution", take_flag, FIELD(solution)},
    {"screensaver", 0, NULL, "play the demos in turn, until a key is pressed", take_flag, FIELD(screensaver)},
    {"show-keys", 0, NULL, "show a tape's keys and pointer", take_flag, FIELD(show_keys)},
    {.help = "Running and results"},
    {"headless", 0, NULL, "run with no terminal and no waiting", take_flag, FIELD(headless)},
    {"screen", 0, "COLSxROWS", "the screen of a headless run or tape; default 80x24", take_screen, FIELD(screen)},
    {"ticks", 0, "N", "stop N ticks after the tape ends, or after the start", take_ticks, FIELD(ticks)},
    {"output", 'o', "FILE", "write .scree .txt .json .png .gif .mp4 .webm .cast", take_output, FIELD(outputs)},
    {"stats", 0, "FILE", "at exit, write one JSON object; - is stdout", take_text, FIELD(stats)},
    {.help = "Information"},
    {"list-scenes", 0, NULL, "list the built-in scenes", take_flag, FIELD(list_scenes)},
    {"list-demos", 0, NULL, "list the built-in tapes", take_flag, FIELD(list_demos)},
    {"list-puzzles", 0, NULL, "list the built-in puzzles, and your results", take_flag, FIELD(list_puzzles)},
    {"list-materials", 0, NULL, "list each material's name, symbol and phase", take_flag, FIELD(list_materials)},
    {"help", 'h', NULL, "show this help", take_flag, FIELD(help)},
    {"version", 0, NULL, "show the version", take_flag, FIELD(version)},
    {0},
};
// clang-format on

_Static_assert(sizeof option_table / sizeof *option_table <= MAX_OPTIONS, "the parser has room");

void options_free(Options *options) {
    free(options->materials.items);
    free(options->allowed.items);
    free(options->lines.items);
    free(options->outputs.items);
}

bool options_set(Options *options, const char *name, const char *value, Error *error) {
    for (const Option *option = option_table; option->help; option++)
        if (option->name && strcmp(option->name, name) == 0)
            return option->parse(value, (char *)options + option->offset, error);
    return fail(error, "there is no such option");
}

bool options_have_tape(const Options *options) {
    return options->script || options->demo || options->solution || options->lines.count ||
           options->screensaver;
}

bool options_name_world(const Options *options) {
    return options->file || options->scene || options->generate || options->pour ||
           options->puzzle || options->resume;
}
