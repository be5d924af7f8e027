#include "view/text.h"

#include "io/utf8.h"

TextChar text_next(const char **text, bool unicode) {
    int32_t code;
    const size_t length = utf8_decode(*text, &code);
    *text += length ? length : 1;
    if (!length || !utf8_is_printable(code)) return (TextChar){'?', 1};
    const int cols = utf8_width(code);
    return code > '~' && cols && !unicode ? (TextChar){'?', 1} : (TextChar){(uint32_t)code, cols};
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
