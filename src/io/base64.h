// Bytes as text, in base64.
#pragma once

#include <stddef.h>

// Of the text for so many bytes, with its NUL.
#define BASE64_SIZE(bytes) (((bytes) + 2) / 3 * 4 + 1)

void base64_encode(const void *bytes, size_t size, char *text);
// Skips whatever is not a digit. Returns the size, which is less than the text's.
size_t base64_decode(const char *text, char *bytes);
