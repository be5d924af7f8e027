#include "io/numbers.h"

#include "core/scree.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

bool parse_whole(const char *text, uint64_t least, uint64_t most, uint64_t *value, Error *error) {
    errno = 0;
    *value = strtoull(text, NULL, 10);
    if (*text && !text[strspn(text, DIGITS)] && !errno && *value >= least && *value <= most)
        return true;
    return fail(error, "expected a whole number from %" PRIu64 " to %" PRIu64 ", not '%.40s'",
                least, most, text);
}

bool parse_int(const char *text, int least, int most, int *value, Error *error) {
    uint64_t whole;
    if (!parse_whole(text, (uint64_t)least, (uint64_t)most, &whole, error)) return false;
    *value = (int)whole;
    return true;
}

const char *parse_decimal(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    return end > text && end <= text + strspn(text, DIGITS ".") ? end : NULL;
}

static bool parse_pair(const char *text, int64_t *first, int64_t *second, Error *error) {
    const char *cross = text + strspn(text, DIGITS);
    *first = strtoll(text, NULL, 10);
    *second = 0;
    if (cross == text || (*cross != 'x' && *cross != 'X') || !cross[1] ||
        cross[1 + strspn(cross + 1, DIGITS)])
        return fail(error, "expected a size such as 80x24, not '%.40s'", text);
    *second = strtoll(cross + 1, NULL, 10);
    return true;
}

bool parse_screen(const char *text, int *cols, int *rows, Error *error) {
    int64_t across, down;
    if (!parse_pair(text, &across, &down, error)) return false;
    if (across < 1 || down < 1 || across > SCREEN_MAX_COLS || down > SCREEN_MAX_ROWS)
        return fail(error, "a screen is from 1x1 to %dx%d, not %.40s", SCREEN_MAX_COLS,
                    SCREEN_MAX_ROWS, text);
    *cols = (int)across;
    *rows = (int)down;
    return true;
}

bool parse_world_size(const char *text, int *width, int *height, Error *error) {
    int64_t across, up;
    if (!parse_pair(text, &across, &up, error)) return false;
    if (!world_size_is_valid(across, up))
        return fail(error, "a world is 1 to %d cells a side and at most %d cells, not %.40s",
                    WORLD_MAX_SIDE, WORLD_MAX_CELLS, text);
    *width = (int)across;
    *height = (int)up;
    return true;
}
