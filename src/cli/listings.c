#include "cli/listings.h"

#include "cli/rooms/invite.h"
#include "cli/rooms/manage.h"
#include "cli/start.h"
#include "io/catalogue.h"
#include "io/materials.h"
#include "io/puzzle/results.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 22 };

static void list_option(const Option *option) {
    int width = printf("  ");
    if (option->letter) width += printf("-%c%s", option->letter, option->name ? ", " : "");
    if (option->name) width += printf("--%s", option->name);
    if (option->argument) width += printf(" %s", option->argument);
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

static void list_options(void) {
    puts("Usage: scree [OPTION]... [FILE]\n"
         "Pour sand, water and much else in a terminal.\n"
         "FILE is a drawing, save, tile map or PNG; - is stdin.");
    for (const Option *option = option_table; option->help; option++) {
        if (option->parse)
            list_option(option);
        else
            printf("\n%s:\n", option->help);
    }
    puts("\nIn the game, ? shows the keys. See scree(6) and scree-formats(5).");
}

static void list_catalogue(CatalogueKind kind) {
    CatalogueEntry entry;
    PuzzleResults results = {0};
    if (kind == CATALOGUE_PUZZLES) puzzle_results_load(&results);
    for (int i = 0; catalogue_get(kind, i, &entry); i++) {
        const int best = puzzle_results_find(&results, entry.name);
        printf("%-13s %s", entry.name, entry.about);
        if (best >= 0) printf(" (solved with %d)", best);
        putchar('\n');
    }
    free(results.items);
}

static bool list_materials(const Options *options, Error *error) {
    Start start;
    const bool read = start_prepare(&start, options, error);
    for (int kind = 0; read && kind < start.materials.count; kind++) {
        const Material *material = &start.materials.of[kind];
        printf("%s\t%.1s\t%s\n", material->name, &material->symbol, phase_names[material->phase]);
    }
    start_free(&start);
    return read;
}

bool listings_wanted(const Options *options) {
    return options->help || options->version || options->list_scenes || options->list_demos ||
           options->list_puzzles || options->list_materials || options->rooms || options->close ||
           options->invite;
}

bool listings_write(const Options *options, Error *error) {
    if (options->help)
        list_options();
    else if (options->version)
        puts("scree " PACKAGE_VERSION);
    else if (options->list_scenes)
        list_catalogue(CATALOGUE_SCENES);
    else if (options->list_demos)
        list_catalogue(CATALOGUE_DEMOS);
    else if (options->list_puzzles)
        list_catalogue(CATALOGUE_PUZZLES);
    else if (options->rooms)
        rooms_list(stdout);
    else if (options->close    ? !rooms_close(options->close, error)
             : options->invite ? !invite_print(options, error)
                               : !list_materials(options, error))
        return false;
    return fflush(stdout) == 0 || fail_at(error, "standard output", 0, "%s", strerror(errno));
}
