#include "io/materials/changes.h"

#include "io/materials/fields.h"

#include <ctype.h>
#include <string.h>

static bool has_line(Lines lines, Line wanted) {
    for (Line line; lines_next(&lines, &line);)
        if (line_equals(line, wanted)) return true;
    return false;
}

static bool next_with_key(Lines *lines, const char *key, Line *line) {
    const size_t length = strlen(key);
    while (lines_next(lines, line))
        if (line->length > length && memcmp(line->text, key, length) == 0 &&
            line->text[length] == ' ')
            return true;
    return false;
}

// The next word that is not a number or a chance. Empty at the end.
static Line next_name(Line *line) {
    while (line->length) {
        const char *space = memchr(line->text, ' ', line->length);
        const Line word = {line->text, space ? (size_t)(space - line->text) : line->length};
        const size_t taken = word.length + (space != NULL);
        *line = (Line){line->text + taken, line->length - taken};
        if (word.length && isalpha((unsigned char)word.text[*word.text == '@' && word.length > 1]))
            return word;
    }
    return *line;
}

// Two reactions or behaviours that differ only in their numbers are one, retuned.
static bool is_same_entry(Line one, Line other) {
    for (;;) {
        const Line name = next_name(&one);
        if (!line_equals(name, next_name(&other))) return false;
        if (!name.length) return true;
    }
}

// Is the list still the base's, with entries retuned or added? Only tags have no order.
static bool extends_list(const Field *field, Lines changed, Lines base) {
    for (Line wanted, line; next_with_key(&base, field->key, &wanted);) {
        if (field->type == FIELD_TAGS
                ? !has_line(changed, wanted)
                : !next_with_key(&changed, field->key, &line) || !is_same_entry(line, wanted))
            return false;
    }
    return true;
}

void changes_write(Lines changed, Lines base, FILE *out) {
    const Line whole = {changed.at, (size_t)(changed.end - changed.at)};
    if (line_equals(whole, (Line){base.at, (size_t)(base.end - base.at)})) return;
    for (const Field *field = material_fields; field->key; field++) {
        const bool rewritten = field_is_list(field) && !extends_list(field, changed, base);
        Lines lines = changed;
        for (Line line; next_with_key(&lines, field->key, &line);)
            if (rewritten || !has_line(base, line))
                fprintf(out, "%.*s\n", (int)line.length, line.text);
    }
}
