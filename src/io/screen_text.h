// Tells the text of a screen, as a screenshot or a film writes it, from any other text.
#pragma once

#include "io/text.h"

#include <stdio.h>

// `head` is the beginning of the file. `rows` is the height of the screen that would replace it, or
// 0.
bool screen_text_recognise(FILE *file, const Document *head, int rows);
