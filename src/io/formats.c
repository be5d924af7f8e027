#include "io/formats.h"

#include "io/drawing.h"
#include "io/file.h"
#include "io/image.h"
#include "io/save.h"
#include "io/tilemap.h"

#include <string.h>
#include <strings.h>

static World *read_save(const Document *document, const ImportOptions *options, Error *error) {
    SaveSummary unwanted;
    return save_read(document, options, &unwanted, error);
}

static bool write_save(const World *world, FILE *stream, Error *error) {
    return save_write(world, "", stream, error);
}

static bool write_drawing(const World *world, FILE *stream, Error *error) {
    (void)error;
    drawing_write(world, stream);
    return true;
}

// Each limit leaves room for the largest world in that format.
static const struct {
    const char *ending;
    FileKind kind;
    size_t megabytes;
    bool (*recognise)(const Document *document);
    World *(*read)(const Document *document, const ImportOptions *options, Error *error);
    bool (*write)(const World *world, FILE *stream, Error *error);
} formats[FORMAT_COUNT] = {
    [FORMAT_SAVE] = {SAVE_ENDING, FILE_SAVE, 1024, save_recognise, read_save, write_save},
    [FORMAT_DRAWING] = {".txt", FILE_DRAWING, 160, NULL, drawing_read, write_drawing},
    [FORMAT_TILEMAP] = {".json", FILE_TILEMAP, 2000, tilemap_recognise, tilemap_read,
                        tilemap_write},
    [FORMAT_PNG] = {".png", FILE_PNG, 1024, image_recognise, image_read, NULL},
    [FORMAT_GIF] = {.ending = ".gif", FILE_GIF},
    [FORMAT_MP4] = {.ending = ".mp4", FILE_MP4},
    [FORMAT_WEBM] = {.ending = ".webm", FILE_WEBM},
    [FORMAT_FRAMES] = {.ending = "/", FILE_PNG},
    [FORMAT_ASCII] = {.ending = ".ascii", FILE_TEXT},
    [FORMAT_CAST] = {.ending = ".cast", FILE_CAST},
};

bool format_of_path(const char *path, Format *format, Error *error) {
    const char *ending = strcmp(path, "-") == 0       ? ".txt"
                         : *path && !*path_name(path) ? "/"
                                                      : path_ending(path);
    for (*format = 0; *format < FORMAT_COUNT; ++*format)
        if (strcasecmp(ending, formats[*format].ending) == 0) return true;
    return fail_at(
        error, path, 0,
        "unknown ending; use .scree, .txt, .json, .png, .gif, .mp4, .webm, .cast, .ascii, "
        "or / for a folder of frames");
}

FileKind format_file_kind(Format format) {
    return formats[format].kind;
}

Format format_of_content(const Document *document) {
    for (Format format = 0; format < FORMAT_COUNT; format++)
        if (formats[format].recognise && formats[format].recognise(document)) return format;
    return FORMAT_DRAWING;
}

static size_t limit_of(const Document *beginning) {
    return formats[format_of_content(beginning)].megabytes << 20;
}

bool format_load(const char *path, Document *document, Error *error) {
    return file_read_by_content(path, limit_of, document, error);
}

World *format_read(const Document *document, const ImportOptions *options, Error *error) {
    const Format format = format_of_content(document);
    if (format == FORMAT_DRAWING && text_is_binary(document)) {
        fail_at(error, document->name, 0, "not a drawing, a save, a tile map or a PNG");
        return NULL;
    }
    World *world = formats[format].read(document, options, error);
    return import_resize(options, document->name, world, error);
}

World *format_open(const char *path, const ImportOptions *options, Error *error) {
    Document document;
    if (!format_load(path, &document, error)) return NULL;
    World *world = format_read(&document, options, error);
    document_free(&document);
    return world;
}

bool format_may_hold_world(const char *name) {
    Format format;
    Error ignored;
    return format_of_path(name, &format, &ignored) && formats[format].read;
}

bool format_is_plain(Format format) {
    return formats[format].write != NULL;
}

bool format_write(Format format, const World *world, FILE *stream, Error *error) {
    return formats[format].write(world, stream, error);
}

bool format_save(Format format, const World *world, const char *path, Error *error) {
    AtomicFile file;
    return atomic_file_begin(&file, path, error) &&
           atomic_file_end(&file, format_write(format, world, file.stream, error), error);
}

bool format_check_overwrite(const char *input, const char *output, Error *error) {
    Format format;
    if (!format_of_path(output, &format, error)) return false;
    if (format == FORMAT_SAVE || !input || strcmp(output, "-") == 0) return true;
    if (!path_is_same_file(strcmp(input, "-") == 0 ? "/dev/stdin" : input, output)) return true;
    return fail_at(error, output, 0,
                   "will not overwrite the input: only a .scree file may replace itself");
}
