#include "io/tilemap/json_scanner.h"

#include <stdarg.h>

enum { MAX_VALUE = 1 << 20 };

bool json_scan_begin(JsonScanner *scanner, const Document *document, Error *error) {
    Lines lines;
    if (!lines_begin(&lines, document, error)) return false;
    *scanner = (JsonScanner){document, lines.at, lines.end, error};
    return true;
}

char json_scan_peek(JsonScanner *scanner) {
    for (; scanner->at < scanner->end; scanner->at++)
        if (*scanner->at != ' ' && *scanner->at != '\n' && *scanner->at != '\r' &&
            *scanner->at != '\t')
            return *scanner->at;
    return '\0';
}

bool json_scan_take(JsonScanner *scanner, char mark) {
    if (json_scan_peek(scanner) != mark) return false;
    scanner->at++;
    return true;
}

bool json_scan_expect(JsonScanner *scanner, char mark) {
    if (json_scan_take(scanner, mark)) return true;
    if (scanner->at == scanner->end)
        return json_scan_fail(scanner, "the file is cut short: '%c' expected", mark);
    return json_scan_fail(scanner, "'%c' expected, not '%c'", mark, *scanner->at);
}

json_t *json_scan_value(JsonScanner *scanner) {
    const size_t left = (size_t)(scanner->end - scanner->at),
                 size = left < MAX_VALUE ? left : MAX_VALUE;
    json_error_t outcome;
    json_t *value =
        json_loadb(scanner->at, size, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &outcome);
    scanner->at += outcome.position;
    if (value) return value;
    if (size < left && outcome.position == MAX_VALUE)
        json_scan_fail(scanner, "a value is longer than the limit of %d MB", MAX_VALUE >> 20);
    else
        json_scan_fail(scanner, "%s", outcome.text);
    return NULL;
}

bool json_scan_fail(const JsonScanner *scanner, const char *format, ...) {
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    Lines lines = {scanner->document->bytes, scanner->at + (scanner->at < scanner->end), 0};
    for (Line line; lines_next(&lines, &line);) continue;
    return fail_at(scanner->error, scanner->document->name, lines.number, "%s", cause.text);
}
