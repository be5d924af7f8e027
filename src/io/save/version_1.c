#include "io/save/version_1.h"

#include "io/builtin.h"
#include "io/materials/changes.h"

#include <stdlib.h>
#include <string.h>

static Lines lines_of(const char *text) {
    return (Lines){text, text + strlen(text), 0};
}

// Gives the line that opens the next section, and the lines below it.
static bool next_section(Lines *lines, Line *heading, Lines *keys) {
    do {
        if (!lines_next(lines, heading)) return false;
    } while (!heading->length || *heading->text != '[');
    const char *next = lines->at;
    while ((next = memchr(next, '[', (size_t)(lines->end - next))) && next[-1] != '\n') next++;
    *keys = (Lines){lines->at, next ? next : lines->end, 0};
    lines->at = keys->end;
    return true;
}

static bool find_section(const char *text, Line wanted, Lines *keys) {
    Lines lines = lines_of(text);
    for (Line heading; next_section(&lines, &heading, keys);)
        if (line_equals(heading, wanted)) return true;
    return false;
}

// Version 1 wrote free text bare, where a # or a ; would now begin a comment.
static void quote_free_text(const char *text, FILE *out) {
    const int key_length = (int)strlen("about = ");
    Lines lines = lines_of(text);
    for (Line line; lines_next(&lines, &line);) {
        const int length = (int)line.length;
        if (length > key_length && (strncmp(line.text, "about = ", key_length) == 0 ||
                                    strncmp(line.text, "group = ", key_length) == 0))
            fprintf(out, "%.*s\"%.*s\"\n", key_length, line.text, length - key_length,
                    line.text + key_length);
        else
            fprintf(out, "%.*s\n", length, line.text);
    }
}

// A name that 1.0.0 did not have is the user's own, whatever has that name today.
static void keep_changes(const char *text, FILE *out) {
    const char *shipped = builtin_find("version-1/materials.ini")->text;
    Lines lines = lines_of(text), keys, base;
    for (Line heading; next_section(&lines, &heading, &keys);) {
        const int length = (int)heading.length;
        if (find_section(shipped, heading, &base)) {
            fprintf(out, "%.*s\nbuiltin = %.*s\n", length, heading.text, length - 2,
                    heading.text + 1);
            changes_write(keys, base, out);
        } else {
            fprintf(out, "%.*s\nbuiltin = none\n%.*s", length, heading.text,
                    (int)(keys.end - keys.at), keys.at);
        }
    }
}

static char *rewrite(const char *text, void filter(const char *, FILE *), size_t *size) {
    char *result = NULL;
    FILE *out = open_memstream(&result, size);
    if (!out) return NULL;
    filter(text, out);
    if (fclose(out) == 0) return result;
    free(result);
    return NULL;
}

char *version_1_migrate_materials(const char *text, size_t *size) {
    char *quoted = rewrite(text, quote_free_text, size);
    char *migrated = quoted ? rewrite(quoted, keep_changes, size) : NULL;
    free(quoted);
    return migrated;
}
