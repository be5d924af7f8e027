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
    const char *space = NULL, *at = text;
    while (*at) {
        const char *here = at;
        if (*here == ' ' && here > text) space = here;
        cols -= text_next(&at, unicode).cols;
        if (cols < 0 && here > text) return space ? space : here;
    }
    return at;
}
