#include "io/utf8.h"

#include <string.h>
#include <utf8proc.h>

static bool is_continuation(char byte) {
    return (byte & 0xc0) == 0x80;
}

Utf8Char utf8_encode(int32_t character) {
    Utf8Char encoded = {""};
    utf8proc_encode_char(character, (uint8_t *)encoded.text);
    return encoded;
}

size_t utf8_decode_within(const char *text, size_t size, int32_t *character) {
    const utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)size, character);
    return length > 0 && *character ? (size_t)length : 0;
}

size_t utf8_decode(const char *text, int32_t *character) {
    return utf8_decode_within(text, strnlen(text, UTF8_MAX_LENGTH), character);
}

size_t utf8_previous(const char *text, size_t offset) {
    while (offset && is_continuation(text[--offset])) continue;
    return offset;
}

bool utf8_is_incomplete(const char *bytes, size_t size) {
    for (size_t i = 1; i < size; i++)
        if (!is_continuation(bytes[i])) return false;
    return size && size < (size_t)utf8proc_utf8class[(uint8_t)bytes[0]];
}

bool utf8_is_valid(const char *text) {
    int32_t character;
    for (size_t length; (length = utf8_decode(text, &character));) text += length;
    return !*text;
}

bool utf8_is_printable(int32_t character) {
    return utf8proc_codepoint_valid(character) &&
           utf8proc_category(character) != UTF8PROC_CATEGORY_CC;
}

bool utf8_is_blank(int32_t character) {
    enum { ZERO_WIDTH_SPACE = 0x200b, WORD_JOINER = 0x2060, BYTE_ORDER_MARK = 0xfeff };
    return character == '\t' || character == '\f' || character == ZERO_WIDTH_SPACE ||
           character == WORD_JOINER || character == BYTE_ORDER_MARK ||
           utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

int utf8_width(int32_t character) {
    return utf8proc_charwidth(character);
}

void utf8_sanitize(char *text) {
    while (*text) {
        int32_t character;
        const size_t length = utf8_decode(text, &character);
        if (length && utf8_is_printable(character))
            text += length;
        else
            *text++ = '?';
    }
}
