#include "view/text.h"

#include <utf8proc.h>

TextChar text_next(const char **text, bool unicode) {
    utf8proc_int32_t code;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &code);
    *text += length > 0 ? length : 1;
    if (length <= 0) return (TextChar){'?', 1};
    const utf8proc_category_t category = utf8proc_category(code);
    const int cols = utf8proc_charwidth(code);
    const bool printable = category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CN &&
                           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
    if (!printable || (code > '~' && cols && !unicode)) return (TextChar){'?', 1};
    return (TextChar){(uint32_t)code, cols};
}

int text_cols(const char *text, const char *end, bool unicode) {
    int cols = 0;
    while (*text && (!end || text < end)) cols += text_next(&text, unicode).cols;
    return cols;
}

const char *text_break(const char *text, int cols, bool unicode) {
    const char *space = NULL, *stop = NULL, *at = text;
    for (int used = 0; *at;) {
        const char *here = at;
        if (*here == ' ' && here > text) space = here;
        if (space == here && here[-1] == '.' && 3 * used > 2 * cols) stop = here;
        used += text_next(&at, unicode).cols;
        if (used > cols && here > text) return stop ? stop : space ? space : here;
    }
    return at;
}
