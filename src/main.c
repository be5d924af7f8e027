#include "cli/session.h"
#include "cli/start.h"
#include "io/catalogue.h"
#include "io/materials.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static void list_shelf(Shelf shelf) {
    Exhibit exhibit;
    for (int i = 0; catalogue_get(shelf, i, &exhibit); i++)
        printf("%-*s%s\n", *exhibit.about ? 14 : 0, exhibit.name, exhibit.about);
}

static bool list_materials(const Options *options, Error *error) {
    Start *start = calloc(1, sizeof *start);
    if (!start) return fail(error, "out of memory");
    const bool read = start_prepare(start, options, error);
    for (int kind = 0; read && kind < start->materials.count; kind++) {
        const Material *material = &start->materials.of[kind];
        printf("%s\t%c\t%s\n", material->name, material->symbol, phase_names[material->phase]);
    }
    start_free(start);
    free(start);
    return read;
}

static bool inform(const Options *options, Error *error) {
    if (options->help)
        options_write_help(stdout);
    else if (options->version)
        puts("scree " PACKAGE_VERSION);
    else if (options->list_scenes)
        list_shelf(SHELF_SCENES);
    else if (options->list_demos)
        list_shelf(SHELF_DEMOS);
    else if (!list_materials(options, error))
        return false;
    return fflush(stdout) == 0 || fail_at(error, "standard output", 0, "%s", strerror(errno));
}

static int obey(const Options *options) {
    Error error;
    if (!options->help && !options->version && !options->list_scenes && !options->list_demos &&
        !options->list_materials)
        return session_run(options) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (inform(options, &error)) return EXIT_SUCCESS;
    session_report(&error);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    // A file that outgrows its quota is then a failed write, which is reported.
    signal(SIGXFSZ, SIG_IGN);
    Options options;
    Error error;
    int status = EXIT_USAGE;
    if (options_parse(&options, argc, argv, &error))
        status = obey(&options);
    else
        session_report(&error);
    options_free(&options);
    return status;
}
