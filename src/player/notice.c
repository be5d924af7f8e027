#include "player/notice.h"

#include "io/utf8.h"
#include "room/clock.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_BEATS = 2 * BEATS_PER_SECOND, BEATS_A_LETTER = 2 };

Notice notice_make(NoticeKind kind, const char *text, uint64_t beat) {
    Notice notice = {.kind = kind, .until = BEATS_FOREVER};
    snprintf(notice.text, sizeof notice.text, "%s", text);
    utf8_sanitize(notice.text);
    if (kind == NOTICE_INFO || kind == NOTICE_WARNING)
        notice.until = beat + LEAST_BEATS + BEATS_A_LETTER * strlen(notice.text);
    return notice;
}
