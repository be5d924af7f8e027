// Keyboard layouts whose letters are not Latin, under which keys act by their place.
#pragma once

#include "io/event.h"

// What the same key, with the same use of Shift, gives on a US keyboard. Others are unchanged.
Key layout_to_latin(Key key);
// Greek has a semicolon in the place of q. So after a Greek letter, a semicolon is that key.
bool layout_is_greek(Key key);
