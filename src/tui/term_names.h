// What is known of terminals by name, where no query tells.
#pragma once

#include <stdbool.h>

typedef struct {
    bool true_color, octants, edits_images, xterm_keyboard;
} TermTraits;

// `name` is a TERM, or a reply to XTVERSION such as "kitty(0.40.1)". All false if it is unknown.
TermTraits term_traits(const char *name);
