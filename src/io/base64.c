#include "io/base64.h"

#include <stdint.h>
#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

size_t base64_decode(const char *text, char *bytes) {
    size_t size = 0;
    unsigned bits = 0, count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit) continue;
        bits = bits << 6 | (unsigned)(digit - digits);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes[size++] = (char)(bits >> count);
    }
    return size;
}

void base64_encode(const void *bytes, size_t size, char *text) {
    const uint8_t *in = bytes;
    for (size_t at = 0; at < size; at += 3) {
        unsigned bits = 0;
        for (size_t i = 0; i < 3; i++) bits = bits << 8 | (at + i < size ? in[at + i] : 0);
        memset(text, '=', 4);
        for (size_t i = 0; i < 4 && at + i <= size; i++)
            text[i] = digits[bits >> (18 - 6 * i) & 63];
        text += 4;
    }
    *text = '\0';
}
