#include "io/catalogue.h"

#include "io/builtin.h"
#include "io/formats.h"
#include "io/suggest.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *folder, *noun;
} kinds[] = {[CATALOGUE_SCENES] = {"scenes/", "scene"},
             [CATALOGUE_DEMOS] = {"demos/", "demo"},
             [CATALOGUE_PUZZLES] = {"puzzles/", "puzzle"}};

static void describe(CatalogueEntry *entry) {
    char path[64];
    snprintf(path, sizeof path, "%s%s.tape", kinds[CATALOGUE_DEMOS].folder, entry->name);
    const Builtin *demo = builtin_find(path);
    if (demo) sscanf(demo->text, "# %99[^\n]\n# %99[^\n]", entry->about, entry->advice);
}

bool catalogue_get(CatalogueKind kind, int index, CatalogueEntry *entry) {
    const size_t length = strlen(kinds[kind].folder);
    for (const Builtin *file = builtins; file->path; file++) {
        if (strncmp(file->path, kinds[kind].folder, length) != 0 || index-- > 0) continue;
        *entry = (CatalogueEntry){.document = {file->path, file->text, file->size}};
        const char *name = file->path + length;
        sscanf(name + strspn(name, "0123456789-"), "%31[^.]", entry->name);
        if (kind == CATALOGUE_PUZZLES)
            sscanf(strstr(file->text, "\npurpose"), " purpose = %99[^\n]", entry->about);
        else
            describe(entry);
        return true;
    }
    return false;
}

bool catalogue_find(CatalogueKind kind, const char *name, CatalogueEntry *entry, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (int i = 0; catalogue_get(kind, i, entry); i++) {
        if (strcasecmp(entry->name, name) == 0) return true;
        suggest_offer(&suggestion, entry->name);
    }
    return fail(error, "unknown %s '%.40s'%s", kinds[kind].noun, name, suggest_hint(&suggestion));
}

World *catalogue_read_scene(const CatalogueEntry *scene, ImportOptions options, Error *error) {
    options.is_builtin = true;
    return format_read(&scene->document, &options, error);
}
