#include "io/catalogue.h"

#include "io/builtin.h"
#include "io/suggest.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *folder, *noun;
} shelves[] = {[SHELF_SCENES] = {"scenes/", "scene"}, [SHELF_DEMOS] = {"demos/", "demo"}};

static void describe(Exhibit *exhibit) {
    char path[64];
    snprintf(path, sizeof path, "%s%s.tape", shelves[SHELF_DEMOS].folder, exhibit->name);
    for (const Builtin *file = builtins; file->path; file++)
        if (strcmp(file->path, path) == 0) sscanf(file->text, "# %99[^\n]", exhibit->about);
}

bool catalogue_get(Shelf shelf, int index, Exhibit *exhibit) {
    const size_t length = strlen(shelves[shelf].folder);
    for (const Builtin *file = builtins; file->path; file++) {
        if (strncmp(file->path, shelves[shelf].folder, length) != 0 || index-- > 0) continue;
        *exhibit = (Exhibit){.document = {file->path, file->text, file->size}};
        sscanf(file->path + length, "%31[^.]", exhibit->name);
        describe(exhibit);
        return true;
    }
    return false;
}

bool catalogue_find(Shelf shelf, const char *name, Exhibit *exhibit, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (int i = 0; catalogue_get(shelf, i, exhibit); i++) {
        if (strcasecmp(exhibit->name, name) == 0) return true;
        suggest_offer(&suggestion, exhibit->name);
    }
    return fail(error, "unknown %s '%.40s'%s", shelves[shelf].noun, name,
                suggest_hint(&suggestion));
}
