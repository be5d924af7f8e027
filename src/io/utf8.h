// UTF-8, through utf8proc. Nothing here depends on the locale.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX_LENGTH = 4 }; // of one character, in bytes

typedef struct {
    char text[UTF8_MAX_LENGTH + 1];
} Utf8Char;

Utf8Char utf8_encode(int32_t character);
// Reads one character and gives its length: 0 at a NUL, or at bytes that are not UTF-8.
size_t utf8_decode(const char *text, int32_t *character);
// The same, within `size` bytes that need not end in a NUL.
size_t utf8_decode_within(const char *text, size_t size, int32_t *character);
// The offset of the character that ends at `offset`, or 0 if that is 0.
size_t utf8_previous(const char *text, size_t offset);
// Could more bytes make these into one character?
bool utf8_is_incomplete(const char *bytes, size_t size);
bool utf8_is_valid(const char *text);

// False for control codes, and for numbers that are not characters.
bool utf8_is_printable(int32_t character);
// A space or a tab, or a space that only looks the same or not at all, as web pages have.
bool utf8_is_blank(int32_t character);
// In terminal columns: 0, 1 or 2.
int utf8_width(int32_t character);
// Replaces each byte of a control code or of broken UTF-8 with '?', so the text is safe to show.
void utf8_sanitize(char *text);
