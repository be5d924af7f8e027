#include "cli/screensaver.h"

#include "cli/start.h"
#include "io/catalogue.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_SKIPPED = 60 };

struct Screensaver {
    Options options;
    CatalogueEntry demo;
    int next;        // in the catalogue
    Start starts[2]; // by turns
    int turn;
};

// The tour invites the very keys that would end a screensaver.
static void choose_demo(Screensaver *screensaver) {
    while (true) {
        if (!catalogue_get(CATALOGUE_DEMOS, screensaver->next++, &screensaver->demo))
            screensaver->next = 0;
        else if (strcmp(screensaver->demo.name, TOUR) != 0)
            break;
    }
    screensaver->options.demo = screensaver->demo.name;
}

Screensaver *screensaver_new(const Options *options) {
    Screensaver *screensaver = calloc(1, sizeof *screensaver);
    if (!screensaver) return NULL;
    screensaver->options = *options;
    // Most screensavers are seen only briefly, so one on a terminal starts anywhere.
    for (time_t skip = options->headless ? 0 : time(NULL) % MOST_SKIPPED; skip > 0; skip--)
        choose_demo(screensaver);
    return screensaver;
}

bool screensaver_next(void *context, RunPart *part, Error *error) {
    Screensaver *screensaver = context;
    choose_demo(screensaver);
    screensaver->turn = !screensaver->turn;
    Start *start = &screensaver->starts[screensaver->turn];
    start_free(start);
    if (!start_prepare(start, &screensaver->options, error)) return false;
    *part = (RunPart){start_player(start, (OptionSize){0}, error), &start->tape};
    return part->player;
}

void screensaver_free(Screensaver *screensaver) {
    if (!screensaver) return;
    start_free(&screensaver->starts[0]);
    start_free(&screensaver->starts[1]);
    free(screensaver);
}
