#include "io/tape/pattern.h"

#include <ctype.h>
#include <locale.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

// regcomp writes out every repeat, and takes far more than linear time over anchors and optional
// parts, so those count for more.
enum { MAX_LENGTH = 256, MAX_WEIGHT = 2000, ANCHOR_WEIGHT = 150, OPTION_WEIGHT = 20 };

struct Pattern {
    regex_t regex;
    locale_t bytes;
};

typedef struct {
    const char *in;
    char *out;
    long groups[MAX_LENGTH + 1]; // the weight so far of each open group
    int depth;
    long last; // the weight of what a repeat would repeat
} Translation;

static void put(Translation *work, const char *text) {
    work->out = stpcpy(work->out, text);
}

static void copy(Translation *work, size_t length) {
    work->out = mempcpy(work->out, work->in, length);
    work->in += length;
}

static void weigh(Translation *work, long weight) {
    work->groups[work->depth] += work->last = weight;
}

// What an escape stands for within brackets, or NULL if it is the character itself.
static const char *escaped_set(char letter) {
    switch (letter) {
    case 'd': return "0-9";
    case 's': return "[:space:]";
    case 'w': return "[:alnum:]_";
    case 'n': return "\n";
    case 't': return "\t";
    case ']': return "[.].]";
    case '-': return "[.-.]";
    default: return NULL;
    }
}

static void translate_brackets(Translation *work) {
    copy(work, work->in[1] == '^' ? 2 : 1);
    for (const char *first = work->in; *work->in && (*work->in != ']' || work->in == first);) {
        const char *class_end = strncmp(work->in, "[:", 2) == 0 ? strstr(work->in, ":]") : NULL;
        if (*work->in == '\\' && work->in[1]) {
            const char *set = escaped_set(*++work->in);
            if (set)
                put(work, set), work->in++;
            else
                copy(work, 1);
        } else {
            copy(work, class_end ? (size_t)(class_end + 2 - work->in) : 1);
        }
    }
    if (*work->in) copy(work, 1);
    weigh(work, 1);
}

static bool translate_escape(Translation *work, Error *error) {
    const char letter = work->in[1];
    if (isdigit((unsigned char)letter)) return fail(error, "a pattern cannot refer back");
    const char *set = letter == 'D' ? "^0-9" : escaped_set(letter);
    if (set) {
        put(work, "["), put(work, set), put(work, "]");
        work->in += 2;
    } else {
        copy(work, letter ? 2 : 1);
    }
    weigh(work, letter && strchr("bB<>`'", letter) ? 2 * ANCHOR_WEIGHT : 1);
    return true;
}

static void translate_repeat(Translation *work) {
    long times = *work->in == '+' ? 2 : 1;
    size_t length = 1;
    if (*work->in == '{') {
        length += strspn(work->in + 1, "0123456789,");
        for (size_t i = 0; i < length; i++) {
            const long bound = strtol(work->in + i + 1, NULL, 10);
            if (bound >= times) times = bound > MAX_WEIGHT ? MAX_WEIGHT : bound + 1;
        }
        length += work->in[length] == '}';
    }
    copy(work, length);
    work->in += *work->in == '?'; // laziness does not change whether there is a match
    work->groups[work->depth] -= work->last;
    weigh(work, work->last * (work->last >= OPTION_WEIGHT ? 2 * times : times) + OPTION_WEIGHT);
}

static bool translate_one(Translation *work, Error *error) {
    const char next = *work->in;
    if (next == '\\') return translate_escape(work, error);
    if (next == '[') {
        translate_brackets(work);
    } else if (strchr("*+?{", next)) {
        translate_repeat(work);
    } else if (next == '(') {
        copy(work, 1);
        if (strncmp(work->in, "?:", 2) == 0) work->in += 2;
        work->groups[++work->depth] = work->last = 1;
    } else {
        copy(work, 1);
        if (next == ')' && work->depth)
            weigh(work, work->groups[work->depth--]);
        else
            weigh(work, next == '^' || next == '$' ? ANCHOR_WEIGHT : 1);
    }
    return true;
}

// A leading "(?i)" ignores case, and "(?s)" lets a dot cross lines.
static int take_flags(const char **source) {
    int flags = REG_EXTENDED | REG_NOSUB | REG_NEWLINE;
    if (strncmp(*source, "(?", 2) != 0) return flags;
    const size_t count = strspn(*source + 2, "ims");
    if ((*source)[2 + count] != ')') return flags;
    if (memchr(*source + 2, 'i', count)) flags |= REG_ICASE;
    if (memchr(*source + 2, 's', count)) flags &= ~REG_NEWLINE;
    *source += count + 3;
    return flags;
}

static bool compile(Pattern *pattern, const char *source, Error *error) {
    if (strlen(source) > MAX_LENGTH)
        return fail(error, "a pattern is at most %d bytes", MAX_LENGTH);
    const int flags = take_flags(&source);
    char posix[MAX_LENGTH * 8] = "";
    Translation work = {.in = source, .out = posix};
    while (*work.in) {
        if (!translate_one(&work, error)) return false;
        if (work.groups[work.depth] > MAX_WEIGHT) return fail(error, "the pattern is too complex");
    }
    const locale_t users = uselocale(pattern->bytes);
    const int code = regcomp(&pattern->regex, posix, flags);
    uselocale(users);
    if (!code) return true;
    char cause[100];
    regerror(code, &pattern->regex, cause, sizeof cause);
    return fail(error, "bad pattern: %s", cause);
}

Pattern *pattern_new(const char *source, Error *error) {
    Pattern *pattern = calloc(1, sizeof *pattern);
    if (pattern) pattern->bytes = newlocale(LC_ALL_MASK, "C", NULL);
    if (!pattern || !pattern->bytes)
        fail(error, "out of memory");
    else if (compile(pattern, source, error))
        return pattern;
    else
        freelocale(pattern->bytes);
    free(pattern);
    return NULL;
}

bool pattern_matches(const Pattern *pattern, const char *text) {
    const locale_t users = uselocale(pattern->bytes);
    const bool found = regexec(&pattern->regex, text, 0, NULL, 0) == 0;
    uselocale(users);
    return found;
}

void pattern_free(Pattern *pattern) {
    if (!pattern) return;
    regfree(&pattern->regex);
    freelocale(pattern->bytes);
    free(pattern);
}
