#include "io/ini.h"

#include <ini.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    Lines lines;
    char *line; // the whole of the current one, with plain spaces
    char section[200];
    IniVisitor *visit;
    void *context;
    Error *error;
    bool failed;
} IniReader;

static bool fail_here(const IniReader *reader, const char *cause) {
    return fail_at(reader->error, reader->name, reader->lines.number, "%s", cause);
}

static void cut_at(const char *value, char *end) {
    while (end > value && end[-1] == ' ') end--;
    *end = '\0';
}

void ini_cut_comment(char *value, const char *marks) {
    cut_at(value, value + strcspn(value, marks));
}

// A value may hold the quote itself, so the closing one is the first that ends the line, or failing
// that, the first that a comment follows at once.
static char *closing_quote(char *text, const char *quote) {
    for (int tight = 0; tight <= 1; tight++)
        for (char *at = text; (at = strstr(at, quote)); at++) {
            const char *after = at + strlen(quote), *next = after + strspn(after, " ");
            if (!*next || ((tight || next > after) && strchr(";#", *next))) return at;
        }
    return NULL;
}

// A word processor makes quotes curly.
static bool take_quoted(char *text, IniEntry *entry) {
    static const char *const pairs[][2] = {
        {"\"", "\""}, {"'", "'"}, {"\u201c", "\u201d"}, {"\u2018", "\u2019"}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        const size_t length = strlen(pairs[i][0]);
        char *end = strncmp(text, pairs[i][0], length) == 0
                        ? closing_quote(text + length, pairs[i][1])
                        : NULL;
        // A glyph may be an apostrophe, so that what follows one at once is not a comment.
        if (!end || (*text == '\'' && end == text + 1 && end[1])) continue;
        *end = '\0';
        entry->value = text + length;
        entry->quote = *text == '\'' ? '\'' : '"';
        return true;
    }
    return false;
}

// A # that begins the value, or a word, may be a symbol or a colour.
static void take_value(char *text, IniEntry *entry) {
    char *value = text + strspn(text, " ");
    if (take_quoted(value, entry)) return;
    entry->value = value;
    for (char *at = value; *at; at++)
        if (at > text && at[-1] == ' ' &&
            (*at == ';' || (*at == '#' && at > value && (at[1] == ' ' || !at[1])))) {
            cut_at(value, at);
            return;
        }
}

static bool open_section(IniReader *reader, const char *text) {
    char bracket = '\0';
    if (sscanf(text, "[ %199[^] ] %c", reader->section, &bracket) != 2 || bracket != ']')
        return fail_here(reader, "a section's name is one word in brackets, such as [slime]");
    return reader->visit(reader->context,
                         &(IniEntry){.line = reader->lines.number, .section = reader->section});
}

// inih's lines are short, so it gets only a line's beginning, with no indentation and no runs of
// spaces. The value is taken from the whole line.
static bool take_line(IniReader *reader, Line line, char *head, size_t capacity) {
    free(reader->line);
    reader->line = strndup(line.text, line.length);
    if (!reader->line) return fail(reader->error, "out of memory");
    text_plain_blanks(reader->line);
    // To inih these would be indentation, which continues the value above.
    for (char *at = reader->line; (at = strpbrk(at, "\f\v"));) *at = ' ';
    const char *start = reader->line + strspn(reader->line, " ");
    size_t length = 0;
    if (!strchr(";#", *start) && strncmp(start, "//", 2) != 0)
        for (const char *at = start; *at && length < capacity - 2; at++)
            if (*at != ' ' || at[1] != ' ') head[length++] = *at;
    head[length] = '\0';
    return *head != '[' || open_section(reader, start);
}

// Feeds inih a line at a time, to count lines and to see empty sections, which it does not report.
static char *next_line(char *head, int capacity, void *context) {
    IniReader *reader = context;
    Line line;
    if (reader->failed || !lines_next(&reader->lines, &line)) return NULL;
    reader->failed = !take_line(reader, line, head, (size_t)capacity);
    return reader->failed ? NULL : head;
}

static int on_key(void *context, const char *section, const char *key, const char *head) {
    (void)section, (void)head;
    IniReader *reader = context;
    IniEntry entry = {.line = reader->lines.number, .section = reader->section, .key = key};
    char *sign = strpbrk(reader->line, "=:");
    if (!sign) return false;
    take_value(sign + 1, &entry);
    reader->failed = strlen(entry.value) < INI_TEXT_SIZE
                         ? !reader->visit(reader->context, &entry)
                         : !fail_here(reader, "this value is longer than 4095 bytes");
    return !reader->failed;
}

bool ini_read(const Document *document, IniVisitor *visit, void *context, Error *error) {
    IniReader reader = {.name = document->name, .visit = visit, .context = context, .error = error};
    if (!lines_begin(&reader.lines, document, error)) return false;
    const int line = ini_parse_stream(next_line, &reader, on_key, &reader);
    free(reader.line);
    if (line == 0 || (reader.failed && line == reader.lines.number)) return !reader.failed;
    return fail_at(error, document->name, line, "expected [section] or key = value");
}
