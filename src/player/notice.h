// One line for the player, shown over the world and safe to print.
#pragma once

#include <stdint.h>

// Information and a warning go after a time. A hint or an error stays until a key or a click.
// A warning is no failure, but must reach a person even from a player whom nobody sees.
typedef enum { NOTICE_NONE, NOTICE_HINT, NOTICE_INFO, NOTICE_WARNING, NOTICE_ERROR } NoticeKind;

typedef struct {
    NoticeKind kind;
    char text[512];
    uint64_t until; // the beat at which it goes, or BEATS_FOREVER
} Notice;

Notice notice_make(NoticeKind kind, const char *text, uint64_t beat);
