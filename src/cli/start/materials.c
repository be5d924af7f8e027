#include "cli/start/materials.h"

#include "io/file.h"
#include "io/materials.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_MATERIALS_FILE = 1 << 20 };

static bool add_materials(Materials *materials, Origin *origin, const Document *document,
                          Error *error) {
    if (!materials_read(materials, document->name, document->bytes, document->size, error))
        return false;
    char *text = strndup(document->bytes, document->size);
    if (text && LIST_ADD(origin->materials, text)) return true;
    free(text);
    return fail(error, "out of memory");
}

static bool add_materials_file(Materials *materials, Origin *origin, const char *path,
                               Error *error) {
    Document document;
    if (!file_read(path, MAX_MATERIALS_FILE, &document, error)) return false;
    const bool added = add_materials(materials, origin, &document, error);
    document_free(&document);
    return added;
}

static int is_ini(const struct dirent *entry) {
    return *entry->d_name != '.' && strcasecmp(path_ending(entry->d_name), ".ini") == 0;
}

static bool add_own_materials(Materials *materials, Origin *origin, Error *error) {
    Path folder, path;
    if (!path_in_folder(&path, FOLDER_CONFIG, "materials.ini", error) ||
        !path_in_folder(&folder, FOLDER_CONFIG, "materials", error))
        return true;
    if (access(path.text, F_OK) == 0 && !add_materials_file(materials, origin, path.text, error))
        return false;
    struct dirent **entries = NULL;
    const int count = scandir(folder.text, &entries, is_ini, alphasort);
    bool added = true;
    for (int i = 0; i < count; i++) {
        if (added && path_format(&path, "%s/%s", folder.text, entries[i]->d_name))
            added = add_materials_file(materials, origin, path.text, error);
        free(entries[i]);
    }
    free(entries);
    return added;
}

// A tape may use the materials that the user has added, but must find the built-in ones unchanged.
static bool add_own_materials_for_tape(Materials *materials, Origin *origin, Error *error) {
    bool added = add_own_materials(materials, origin, error);
    char *text = NULL;
    size_t size;
    if (added && origin->materials.count) {
        FILE *stream = open_memstream(&text, &size);
        if (stream) materials_write_reset(materials, stream);
        added = stream && fclose(stream) == 0
                    ? add_materials(materials, origin,
                                    &(Document){"built-in materials", text, size}, error)
                    : fail(error, "out of memory");
    }
    free(text);
    return added;
}

bool start_read_materials(Materials *materials, Origin *origin, const Options *options,
                          const Tape *tape, Error *error) {
    if (!materials_builtin(materials, error)) return false;
    const bool self_contained = options->demo || tape->skip_files;
    if (!self_contained &&
        !(options_have_tape(options) ? add_own_materials_for_tape
                                     : add_own_materials)(materials, origin, error))
        return false;
    EACH_STEP (tape, step)
        if (step->type == STEP_MATERIALS &&
            !add_materials(materials, origin,
                           &(Document){"its materials", step->text, strlen(step->text)}, error))
            return tape_locate_error(step, error);
    for (int i = 0; i < options->materials.count; i++)
        if (!add_materials_file(materials, origin, options->materials.items[i], error))
            return false;
    return true;
}
