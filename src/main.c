#include "cli/launch.h"
#include "cli/listings.h"
#include "cli/report.h"

#include <signal.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

int main(int argc, char **argv) {
    // A file that outgrows its quota is then a failed write, which is reported.
    signal(SIGXFSZ, SIG_IGN);
    Options options;
    Error error;
    int status = EXIT_USAGE;
    if (!options_parse(&options, argc, argv, &error))
        report(&error);
    else if (listings_wanted(&options))
        status = listings_write(&options, &error) || report(&error) ? EXIT_SUCCESS : EXIT_FAILURE;
    else
        status = launch_run(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
    options_free(&options);
    return status;
}
