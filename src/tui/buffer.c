#include "tui/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_reserve(Buffer *buffer, size_t size) {
    if (buffer->size + size >= buffer->capacity) {
        const size_t capacity = 2 * (buffer->size + size) + 256;
        char *bytes = realloc(buffer->bytes, capacity);
        if (!bytes) return buffer->failed = true, NULL;
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    return buffer->bytes + buffer->size;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t size) {
    char *end = buffer_reserve(buffer, size);
    if (!end) return;
    memcpy(end, bytes, size);
    buffer->size += size;
}

void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_add_text(buffer, text);
}

void buffer_remove(Buffer *buffer, size_t offset, size_t size) {
    if (!size) return;
    buffer->size -= size;
    memmove(buffer->bytes + offset, buffer->bytes + offset + size, buffer->size - offset);
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
