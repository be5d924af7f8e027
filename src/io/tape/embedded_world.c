#include "io/tape/embedded_world.h"

#include "io/base64.h"
#include "io/formats.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 57 };

static const char heading[] = "base64\n";

World *embedded_world_read(const char *text, const ImportOptions *options, Error *error) {
    Document document = {"its world", text, strlen(text)};
    if (strncmp(text, heading, strlen(heading)) != 0) return format_read(&document, options, error);
    char *bytes = malloc(document.size);
    if (!bytes) return fail(error, "out of memory"), NULL;
    const Document decoded = {document.name, bytes, base64_decode(text + strlen(heading), bytes)};
    // A drawing's top row could spell the heading.
    const bool is_drawing = format_of_content(&decoded) == FORMAT_DRAWING;
    World *world = format_read(is_drawing ? &document : &decoded, options, error);
    free(bytes);
    return world;
}

static void write_line(const uint8_t *bytes, size_t size, FILE *stream) {
    char line[BASE64_SIZE(LINE_BYTES)];
    base64_encode(bytes, size, line);
    fprintf(stream, "| %s\n", line);
}

bool embedded_world_write(const World *world, FILE *stream, Error *error) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&bytes, &size);
    if (!memory) return fail(error, "out of memory");
    bool written = format_write(FORMAT_SAVE, world, memory, error);
    if (fclose(memory) != 0) written = fail(error, "out of memory");
    if (written) embedded_world_write_text(heading, stream);
    for (size_t at = 0; written && at < size; at += LINE_BYTES)
        write_line((const uint8_t *)bytes + at, size - at < LINE_BYTES ? size - at : LINE_BYTES,
                   stream);
    free(bytes);
    return written;
}

void embedded_world_write_text(const char *text, FILE *stream) {
    Lines lines;
    Error unused;
    if (!lines_begin(&lines, &(Document){"", text, strlen(text)}, &unused)) return;
    for (Line line; lines_next(&lines, &line);)
        fprintf(stream, "|%s%.*s\n", line.length ? " " : "", (int)line.length, line.text);
}
