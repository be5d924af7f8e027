// Keys as text: the names that tapes, settings and the help share.
#pragma once

#include "io/event.h"
#include "io/suggest.h"
#include "io/utf8.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char text[16];
} KeyText;

// Such as "w", "Space", "Ctrl+S" or "Shift+Tab".
KeyText key_name(Key key);
// Takes what key_name gives, and other chords such as "Shift+a". Names work in any letter case.
bool key_parse(const char *name, Key *key);
void key_suggest(Suggestion *suggestion);

// Is it a character that can be shown? Space is one.
bool key_is_text(Key key);
