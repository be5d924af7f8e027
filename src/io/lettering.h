// Words as cells, in a small built-in font.
#pragma once

#include "core/scree.h"
#include "io/error.h"

enum { LETTER_HEIGHT = 7 };

// Visits the cells of a line of text whose bottom left is `corner`. Accents are dropped. If the
// font lacks a character, it visits nothing and fails.
bool lettering_trace(const char *text, Point corner, SpanVisitor *visit, void *context,
                     Error *error);
