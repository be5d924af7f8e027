#include "io/tape/embedded_world.h"

#include "io/formats.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 57 };

static const char heading[] = "base64\n";
static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static size_t decode(const char *text, char *bytes) {
    size_t size = 0;
    unsigned bits = 0, count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit) continue;
        bits = bits << 6 | (unsigned)(digit - digits);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes[size++] = (char)(bits >> count);
    }
    return size;
}

World *embedded_world_read(const char *text, const ImportOptions *options, Error *error) {
    Document document = {"its world", text, strlen(text)};
    if (strncmp(text, heading, strlen(heading)) != 0) return format_read(&document, options, error);
    char *bytes = malloc(document.size);
    if (!bytes) return fail(error, "out of memory"), NULL;
    const Document decoded = {document.name, bytes, decode(text + strlen(heading), bytes)};
    // A drawing's top row could spell the heading.
    const bool is_drawing = format_of_content(&decoded) == FORMAT_DRAWING;
    World *world = format_read(is_drawing ? &document : &decoded, options, error);
    free(bytes);
    return world;
}

static void write_line(const uint8_t *bytes, size_t size, FILE *stream) {
    char line[LINE_BYTES / 3 * 4 + 1] = "", *out = line;
    for (size_t at = 0; at < size; at += 3) {
        unsigned bits = 0;
        for (size_t i = 0; i < 3; i++) bits = bits << 8 | (at + i < size ? bytes[at + i] : 0);
        memset(out, '=', 4);
        for (size_t i = 0; i < 4 && at + i <= size; i++) out[i] = digits[bits >> (18 - 6 * i) & 63];
        out += 4;
    }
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
