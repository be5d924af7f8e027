// Reads the command line with getopt_long, by the table of options.
#include "cli/options.h"
#include "io/suggest.h"

#include <getopt.h>
#include <string.h>

// getopt_long gives an option's letter, or its place in the table after all letters.
enum { FIRST_CODE = 256, OPERAND = 1 };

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
        return fail(error, "only one FILE can be opened, not both '%s' and '%s'", options->file,
                    text);
    options->file = text;
    return true;
}

static bool take_option(Options *options, int code, char **argv, Error *error) {
    if (code == OPERAND) return take_file(options, optarg, error);
    const Option *option = option_of(code == '?' || code == ':' ? optopt : code);
    if (!option) return fail_unknown(error, argv[optind - 1]);
    if (code == '?') return fail_in(error, option, "takes no value");
    if (code == ':') return fail_in(error, option, "needs a value");
    const char *text = optarg;
    if (!text && argument_rule(option) == optional_argument && argv[optind] && *argv[optind] != '-')
        text = argv[optind++];
    if (!option->parse(text, (char *)options + option->offset, error))
        return fail_in(error, option, error->text);
    if (options->lines.count && !options->script && !options->demo) options->lines_first = true;
    return true;
}

// musl's getopt_long stops at a lone "-", where the others give it as an operand.
static int next_code(int argc, char **argv, const char *letters, const struct option *longs) {
    const int code = getopt_long(argc, argv, letters, longs, NULL);
    if (code != -1 || optind >= argc || strcmp(argv[optind], "-") != 0 ||
        strcmp(argv[optind - 1], "--") == 0)
        return code;
    optarg = argv[optind++];
    return OPERAND;
}

bool options_parse(Options *options, int argc, char **argv, Error *error) {
    *options = NO_OPTIONS;
    options->program = argc ? argv[0] : "scree";
    struct option longs[MAX_OPTIONS] = {{0}};
    char letters[2 * MAX_OPTIONS] = "";
    describe_to_getopt(longs, letters);
    optind = 0;
    for (int code; (code = next_code(argc, argv, letters, longs)) != -1;)
        if (!take_option(options, code, argv, error)) return false;
    for (; optind < argc; optind++)
        if (!take_file(options, argv[optind], error)) return false;
    return options_check(options, error);
}
