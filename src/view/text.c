#include "view/text.h"

#include <limits.h>
#include <string.h>
#include <wchar.h>

Letter text_next(const char **text, bool unicode) {
    const unsigned char first = (unsigned char)*(*text)++;
    if (first < 0x80) return (Letter){first < ' ' || first == 0x7f ? '?' : first, 1};
    wchar_t wide;
    const char *start = *text - 1;
    const size_t length = mbrtowc(&wide, start, strnlen(start, MB_LEN_MAX), &(mbstate_t){0});
    if (length > MB_LEN_MAX) return (Letter){'?', 1};
    *text = start + length;
    const int cols = wcwidth(wide);
    return cols < 0 || (cols && !unicode) ? (Letter){'?', 1} : (Letter){(uint32_t)wide, cols};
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
