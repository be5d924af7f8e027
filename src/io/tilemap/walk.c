#include "io/tilemap/walk.h"

#include <stdarg.h>

enum { MAX_VALUE = 1 << 20 };

bool walk_begin(JsonWalk *walk, const Document *document, Error *error) {
    Lines lines;
    if (!lines_begin(&lines, document, error)) return false;
    *walk = (JsonWalk){document, lines.at, lines.end, error};
    return true;
}

char walk_peek(JsonWalk *walk) {
    for (; walk->at < walk->end; walk->at++)
        if (*walk->at != ' ' && *walk->at != '\n' && *walk->at != '\r' && *walk->at != '\t')
            return *walk->at;
    return '\0';
}

bool walk_take(JsonWalk *walk, char mark) {
    if (walk_peek(walk) != mark) return false;
    walk->at++;
    return true;
}

bool walk_expect(JsonWalk *walk, char mark) {
    if (walk_take(walk, mark)) return true;
    if (walk->at == walk->end) return walk_fail(walk, "the file is cut short: '%c' expected", mark);
    return walk_fail(walk, "'%c' expected, not '%c'", mark, *walk->at);
}

json_t *walk_value(JsonWalk *walk) {
    const size_t left = (size_t)(walk->end - walk->at), size = left < MAX_VALUE ? left : MAX_VALUE;
    json_error_t outcome;
    json_t *value = json_loadb(walk->at, size, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &outcome);
    walk->at += outcome.position;
    if (value) return value;
    if (size < left && outcome.position == MAX_VALUE)
        walk_fail(walk, "a value is longer than the limit of %d MB", MAX_VALUE >> 20);
    else
        walk_fail(walk, "%s", outcome.text);
    return NULL;
}

bool walk_fail(const JsonWalk *walk, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    Lines lines = {walk->document->bytes, walk->at + (walk->at < walk->end), 0};
    for (Line line; lines_next(&lines, &line);) continue;
    return fail_at(walk->error, walk->document->name, lines.number, "%s", cause.text);
}
