// Keys as text: the names that tapes, settings and the help share.
#pragma once

#include "io/event.h"
#include "io/suggest.h"
#include "io/utf8.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char text[32];
} KeyText;

// The one Key for a key with modifiers. Shift+a is A, Shift+1 is ! and Ctrl+A is that control
// character, but Shift+Left is not Left, and Ctrl+I is not Tab.
Key key_chord(Key key, Key modifiers);
// What a chord acts as if it is not bound, which is what a simple terminal sends for it, or else
// the key itself. It keeps Alt.
Key key_simplify(Key key);

// What a terminal must do, for a key that is bound to arrive.
enum {
    NEEDS_CHORDS = 1, // report chords that would pass for other keys
    NEEDS_CTRL_C = 2, // not take these three for signals
    NEEDS_CTRL_Z = 4,
    NEEDS_CTRL_BACKSLASH = 8,
};

unsigned key_needs(Key key);

// Such as "w", "Space", "Ctrl+S" or "Shift+Tab".
KeyText key_name(Key key);
// Takes what key_name gives, and other chords such as "Shift+a". Names work in any letter case.
bool key_parse(const char *name, Key *key);
void key_suggest(Suggestion *suggestion);

// Is it a character that can be shown? Space is one.
bool key_is_text(Key key);
