#include "io/ini.h"

#include <ini.h>
#include <string.h>

typedef struct {
    const char *name;
    Lines lines;
    char section[INI_TEXT_SIZE];
    IniVisitor *visit;
    void *context;
    Error *error;
    bool failed;
} IniReader;

static bool report(IniReader *reader, const char *key, const char *value) {
    const IniEntry entry = {reader->lines.number, reader->section, key, value};
    return reader->visit(reader->context, &entry);
}

static bool open_section(IniReader *reader, const char *text) {
    char bracket = '\0';
    if (sscanf(text, "[ %199[^] \t] %c", reader->section, &bracket) == 2 && bracket == ']')
        return report(reader, NULL, NULL);
    return fail_at(reader->error, reader->name, reader->lines.number,
                   "expected one word in brackets");
}

// A line copied from a web page may have no-break spaces, which nobody can see.
static size_t blank_length(Line line) {
    if (line.length >= 2 && memcmp(line.text, "\xc2\xa0", 2) == 0) return 2;
    return line.length && (*line.text == ' ' || *line.text == '\t');
}

static void skip(Line *line, size_t length) {
    *line = (Line){line->text + length, line->length - length};
}

// Indentation is dropped, or inih would join the line to the one before. Comments are too, so
// that they may be of any length.
static bool copy_line(IniReader *reader, Line line, char *text, size_t capacity) {
    while (blank_length(line)) skip(&line, blank_length(line));
    if (line.length && strchr(";#", *line.text)) line.length = 0;
    if (line.length >= capacity - 1)
        return fail_at(reader->error, reader->name, reader->lines.number,
                       "the line is longer than %zu bytes", capacity - 2);
    char *end = text;
    for (; line.length; skip(&line, blank_length(line) ? blank_length(line) : 1))
        *end++ = (char)(blank_length(line) ? ' ' : *line.text);
    *end = '\0';
    return *text != '[' || open_section(reader, text);
}

// Feeds inih a line at a time, to count lines and to see empty sections, which it does not report.
static char *next_line(char *text, int capacity, void *context) {
    IniReader *reader = context;
    Line line;
    if (reader->failed || !lines_next(&reader->lines, &line)) return NULL;
    reader->failed = !copy_line(reader, line, text, (size_t)capacity);
    return reader->failed ? NULL : text;
}

static int on_key(void *context, const char *section, const char *key, const char *value) {
    (void)section;
    IniReader *reader = context;
    reader->failed = !report(reader, key, value);
    return !reader->failed;
}

bool ini_read(const Document *document, IniVisitor *visit, void *context, Error *error) {
    IniReader reader = {.name = document->name, .visit = visit, .context = context, .error = error};
    if (!lines_begin(&reader.lines, document, error)) return false;
    const int line = ini_parse_stream(next_line, &reader, on_key, &reader);
    if (line == 0 || (reader.failed && line == reader.lines.number)) return !reader.failed;
    return fail_at(error, document->name, line, "expected [section] or key = value");
}
