#include "io/tape/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LENGTH = 4096, WORKSPACE = 1 << 15 };

struct Pattern {
    pcre2_code *code;
    pcre2_match_data *match;
};

// The DFA matcher never backtracks, so no pattern can make a wait hang.
static int match(const Pattern *pattern, const char *text) {
    int workspace[WORKSPACE];
    return pcre2_dfa_match(pattern->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0,
                           PCRE2_DFA_SHORTEST, pattern->match, NULL, workspace, WORKSPACE);
}

static bool compile(Pattern *pattern, const char *source, Error *error) {
    if (strlen(source) > MAX_LENGTH)
        return fail(error, "a pattern is at most %d bytes", MAX_LENGTH);
    int code;
    PCRE2_SIZE offset;
    pattern->code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED,
                      PCRE2_UTF | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C, &code, &offset, NULL);
    if (code == PCRE2_ERROR_PATTERN_TOO_LARGE) return fail(error, "the pattern is too complex");
    if (!pattern->code) {
        PCRE2_UCHAR cause[120];
        pcre2_get_error_message(code, cause, sizeof cause);
        return fail(error, "bad pattern: %s", (const char *)cause);
    }
    uint32_t back_references;
    pcre2_pattern_info(pattern->code, PCRE2_INFO_BACKREFMAX, &back_references);
    if (back_references) return fail(error, "a pattern cannot refer back to a group");
    pattern->match = pcre2_match_data_create(1, NULL);
    return pattern->match || fail(error, "out of memory");
}

Pattern *pattern_new(const char *source, Error *error) {
    Pattern *pattern = calloc(1, sizeof *pattern);
    if (pattern ? compile(pattern, source, error) : fail(error, "out of memory")) return pattern;
    pattern_free(pattern);
    return NULL;
}

bool pattern_matches(const Pattern *pattern, const char *text) {
    return match(pattern, text) >= 0;
}

void pattern_free(Pattern *pattern) {
    if (!pattern) return;
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    free(pattern);
}
