#include "io/text.h"

#include <string.h>
#include <strings.h>

static bool starts_with(const Document *document, const char *mark) {
    const size_t length = strlen(mark);
    return document->size >= length && memcmp(document->bytes, mark, length) == 0;
}

// Without a byte-order mark, UTF-16 shows by the NUL beside each ASCII character.
static bool is_utf16(const Document *document) {
    if (starts_with(document, "\xff\xfe") || starts_with(document, "\xfe\xff")) return true;
    const char *bytes = document->bytes;
    if (document->size < 4) return false;
    return !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1];
}

bool text_is_binary(const Document *document) {
    return document->size && !is_utf16(document) && memchr(document->bytes, '\0', document->size);
}

bool lines_begin(Lines *lines, const Document *document, Error *error) {
    if (is_utf16(document))
        return fail_at(error, document->name, 0, "this is UTF-16 text; save it as UTF-8");
    if (text_is_binary(document))
        return fail_at(error, document->name, 0, "this is binary data, not text");
    *lines = (Lines){document->bytes, document->bytes + document->size, 0};
    if (starts_with(document, "\xef\xbb\xbf")) lines->at += 3;
    return true;
}

// CR CR LF is what is left of a CRLF that was converted twice.
static const char *after_ending(const char *at, const char *end) {
    if (end - at >= 3 && memcmp(at, "\r\r\n", 3) == 0) return at + 3;
    if (end - at >= 2 && memcmp(at, "\r\n", 2) == 0) return at + 2;
    return at < end ? at + 1 : end;
}

bool lines_next(Lines *lines, Line *line) {
    if (lines->at == lines->end) return false;
    const char *start = lines->at, *stop = start;
    while (stop < lines->end && *stop != '\n' && *stop != '\r') stop++;
    lines->at = after_ending(stop, lines->end);
    lines->number++;
    while (stop > start) {
        const char *last = start + utf8_previous(start, (size_t)(stop - start));
        if (last + text_blank(last, stop) != stop) break;
        stop = last;
    }
    *line = (Line){start, (size_t)(stop - start)};
    return true;
}

bool line_equals(Line one, Line other) {
    return one.length == other.length && memcmp(one.text, other.text, one.length) == 0;
}

size_t text_wide_blank(const char *at, const char *end) {
    int32_t character;
    const size_t length = utf8_decode_within(at, (size_t)(end - at), &character);
    return length && utf8_is_blank(character) ? length : 0;
}

void text_plain_blanks(char *text) {
    const char *at = text, *end = text + strlen(text);
    while (at < end) {
        int32_t character;
        const size_t length = utf8_decode(at, &character);
        if (length && utf8_is_blank(character)) {
            if (character < ' ' || utf8_width(character)) *text++ = ' ';
            at += length;
        } else {
            *text++ = *at++;
        }
    }
    *text = '\0';
}

char *text_split(char **rest, const char *separators) {
    char *field = *rest, *end = field ? strpbrk(field, separators) : NULL;
    if (end) *end++ = '\0';
    *rest = end;
    return field;
}

const char *text_find_any_case(const char *text, const char *wanted) {
    for (const size_t length = strlen(wanted); strncasecmp(text, wanted, length) != 0; text++)
        if (!*text) return NULL;
    return text;
}

bool text_read_flag(const char *word, bool *flag) {
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcasecmp(word, words[i]) == 0) return *flag = i % 2, true;
    return false;
}
