#include "io/tape/scan.h"

#include "io/numbers.h"
#include "io/tape/steps.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_HOURS = 10000 };

static bool is_quote(char character) {
    return character == '"' || character == '\'' || character == '`';
}

static bool next_line(TapeScanner *scanner) {
    Line line;
    if (!lines_next(&scanner->lines, &line)) return false;
    scanner->at = line.text;
    scanner->end = line.text + line.length;
    return true;
}

char scan_peek(TapeScanner *scanner) {
    scanner->at = text_skip_blanks(scanner->at, scanner->end);
    if (scanner->at == scanner->end || *scanner->at == '#') return '\0';
    return *scanner->at;
}

bool scan_take(TapeScanner *scanner, char character) {
    if (scan_peek(scanner) != character) return false;
    scanner->at++;
    return true;
}

bool scan_next(TapeScanner *scanner) {
    while (!scan_peek(scanner))
        if (!next_line(scanner)) return false;
    return true;
}

TapeWord scan_word(TapeScanner *scanner) {
    TapeWord word = {""};
    if (!scan_peek(scanner)) return word;
    const char *start = scanner->at;
    for (size_t length = 0; scanner->at < scanner->end; scanner->at++) {
        const char next = *scanner->at;
        const bool bound = scanner->at == start || scanner->at[-1] == '+';
        if (text_blank(scanner->at, scanner->end) ||
            (!bound && (is_quote(next) || next == '@' || next == '#')))
            break;
        if (length < sizeof word.text - 1) word.text[length++] = next;
    }
    return word;
}

bool scan_at_quote(TapeScanner *scanner) {
    return is_quote(scan_peek(scanner));
}

bool scan_at_number(TapeScanner *scanner) {
    const char next = scan_peek(scanner);
    return isdigit((unsigned char)next) || next == '-' || next == '.';
}

bool scan_int(TapeScanner *scanner, int least, int most, int *value) {
    if (!scan_peek(scanner)) return fail(scanner->error, "a number is missing");
    return parse_int(scan_word(scanner).text, least, most, value, scanner->error);
}

static int unit_length(const char *name) {
    static const struct {
        const char *name;
        int length;
    } units[] = {
        {"ms", TAPE_SECOND / 1000}, {"s", TAPE_SECOND}, {"m", 60 * TAPE_SECOND}, {"t", TAPE_BEAT}};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (strcasecmp(name, units[i].name) == 0) return units[i].length;
    return 0;
}

// The unit of a number that has none attached: the next word if it is one, or else seconds.
static int scan_unit(TapeScanner *scanner) {
    TapeScanner ahead = *scanner;
    const int unit = unit_length(scan_word(&ahead).text);
    if (!unit) return TAPE_SECOND;
    *scanner = ahead;
    return unit;
}

bool scan_time(TapeScanner *scanner, int64_t *time) {
    const TapeWord word = scan_word(scanner);
    if (!*word.text) return fail(scanner->error, "a time is missing, such as 2s, 500ms or 90t");
    double number;
    const char *suffix = parse_decimal(word.text, &number);
    const int unit = !suffix ? 0 : *suffix ? unit_length(suffix) : scan_unit(scanner);
    if (!unit)
        return fail(scanner->error, "expected a time such as 2s, 500ms or 90t, not '%s'",
                    word.text);
    if (number * unit > MAX_HOURS * 3600.0 * TAPE_SECOND)
        return fail(scanner->error, "a time is at most %d hours", MAX_HOURS);
    *time = (int64_t)(number * unit + 0.5);
    return true;
}

bool scan_pace(TapeScanner *scanner, int64_t *time) {
    return !scan_take(scanner, '@') || scan_time(scanner, time);
}

static char *refuse(TapeScanner *scanner, const char *cause) {
    fail(scanner->error, "%s", cause);
    return NULL;
}

// Copies up to `stop`, and goes on after `skip` more.
static char *take_until(TapeScanner *scanner, const char *stop, int skip) {
    char *text = strndup(scanner->at, (size_t)(stop - scanner->at));
    if (!text) return refuse(scanner, "out of memory");
    scanner->at = stop + skip;
    if (utf8_is_valid(text)) return text;
    free(text);
    return refuse(scanner, "this text is not UTF-8");
}

char *scan_text(TapeScanner *scanner) {
    const char first = scan_peek(scanner);
    if (!first) return refuse(scanner, "a text is missing");
    if (is_quote(first)) {
        scanner->at++;
        const char *stop = memchr(scanner->at, first, (size_t)(scanner->end - scanner->at));
        return stop ? take_until(scanner, stop, 1) : refuse(scanner, "a quote is not closed");
    }
    // A word processor's quotes would otherwise be taken as part of the text.
    if (scanner->end - scanner->at >= 3 && memcmp(scanner->at, "\xe2\x80", 2) == 0 &&
        (scanner->at[2] & 0xf8) == 0x98)
        return refuse(scanner, "these quotes are curly; use straight ones");
    const char *stop = scanner->at;
    while (stop < scanner->end && !text_blank(stop, scanner->end)) stop++;
    return take_until(scanner, stop, 0);
}

char *scan_pattern(TapeScanner *scanner) {
    if (!scan_take(scanner, '/')) return scan_text(scanner);
    for (const char *stop = scanner->at; stop < scanner->end; stop++) {
        if (*stop == '/') return take_until(scanner, stop, 1);
        if (*stop == '\\' && stop + 1 < scanner->end) stop++;
    }
    return refuse(scanner, "a /pattern/ is not closed");
}

char *scan_block(TapeScanner *scanner) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) return refuse(scanner, "out of memory");
    for (TapeScanner ahead = *scanner; scan_next(&ahead) && scan_take(&ahead, '|');
         *scanner = ahead) {
        if (ahead.at < ahead.end && *ahead.at != '\t') ahead.at += text_blank(ahead.at, ahead.end);
        fwrite(ahead.at, 1, (size_t)(ahead.end - ahead.at), stream);
        fputc('\n', stream);
        ahead.at = ahead.end;
    }
    const bool whole = !ferror(stream);
    if (fclose(stream) == 0 && whole && size) return text;
    free(text);
    return refuse(scanner, whole ? "lines that begin with '|' must follow" : "out of memory");
}

bool scan_braces(TapeScanner *scanner) {
    TapeScanner ahead = *scanner;
    do {
        const char *stop = memchr(ahead.at, '}', (size_t)(ahead.end - ahead.at));
        if (!stop) continue;
        ahead.at = stop + 1;
        *scanner = ahead;
        return true;
    } while (next_line(&ahead));
    return fail(scanner->error, "a '{' is not closed");
}
