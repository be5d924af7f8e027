#include "io/formats.h"

#include "io/drawing.h"
#include "io/file.h"

#include <string.h>

enum { MAX_WORLD_FILE = 1 << 30 };

static const char *const endings[FORMAT_COUNT] = {".scree", ".txt", ".json",
                                                  ".png",   ".gif", ".cast"};

bool format_of_path(const char *path, Format *format, Error *error) {
    const char *ending = strcmp(path, "-") == 0 ? ".txt" : path_ending(path);
    for (*format = 0; *format < FORMAT_COUNT; ++*format)
        if (strcasecmp(ending, endings[*format]) == 0) return true;
    return fail_at(error, path, 0, "unknown ending; use .scree, .txt, .json, .png, .gif or .cast");
}

Format format_of_content(const Document *document) {
    (void)document;
    return FORMAT_DRAWING;
}

World *format_read(const Document *document, const Opening *opening, Error *error) {
    return drawing_read(document, opening, error);
}

World *format_open(const char *path, const Opening *opening, Error *error) {
    Document document;
    if (!file_read(path, MAX_WORLD_FILE, &document, error)) return NULL;
    World *world = format_read(&document, opening, error);
    document_free(&document);
    return world;
}

bool format_is_plain(Format format) {
    return format <= FORMAT_TILEMAP;
}

bool format_write(Format format, const World *world, FILE *stream, Error *error) {
    if (format != FORMAT_DRAWING) return fail(error, "cannot write %s yet", endings[format]);
    drawing_write(world, stream);
    return true;
}

bool format_save(Format format, const World *world, const char *path, Error *error) {
    Draft draft;
    if (!draft_begin(&draft, path, error)) return false;
    if (format_write(format, world, draft.stream, error)) return draft_commit(&draft, error);
    draft_abandon(&draft);
    return false;
}

bool format_drops(Format format, const World *world, const char *path, Error *note) {
    (void)format, (void)world, (void)path, (void)note;
    return false;
}

bool format_check_overwrite(const char *input, const char *output, Error *error) {
    Format format;
    if (!format_of_path(output, &format, error)) return false;
    if (format == FORMAT_SAVE || !input || strcmp(output, "-") == 0) return true;
    if (!path_is_same_file(strcmp(input, "-") == 0 ? "/dev/stdin" : input, output)) return true;
    return fail_at(error, output, 0,
                   "will not overwrite the input with a format that drops detail");
}
