// Bytes on their way to a terminal.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// All zeros is an empty one.
typedef struct {
    char *bytes;
    size_t size, capacity;
    bool failed; // memory ran out, so some bytes are missing
} Buffer;

// Room for so many more bytes, which the caller may fill and add to `size`. NULL without memory.
char *buffer_reserve(Buffer *buffer, size_t size);
void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(Buffer *buffer, const char *text);
// For a sequence of under 128 bytes.
__attribute__((format(printf, 2, 3))) void buffer_format(Buffer *buffer, const char *format, ...);
// Takes out so many bytes, from an offset on.
void buffer_remove(Buffer *buffer, size_t offset, size_t size);
void buffer_free(Buffer *buffer);
