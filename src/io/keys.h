// Keys as text: the names that tapes, settings and the help share, and characters as UTF-8.
#pragma once

#include "io/event.h"
#include "io/suggest.h"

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
// That character in UTF-8.
KeyText key_text(Key key);
// Reads one character of UTF-8 and gives its length: 0 at a NUL or at bytes that are not UTF-8.
size_t key_decode(const char *text, Key *key);
