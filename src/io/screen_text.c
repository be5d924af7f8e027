#include "io/screen_text.h"

#include "core/scree.h"

#include <ctype.h>
#include <string.h>

// By its last line: a status line, a prompt, or the rule under a frame. On a narrow screen, a
// status line is only some small words, so then the height must agree.
bool screen_text_recognise(FILE *file, const Document *head, int rows) {
    enum { TAIL_BYTES = 1 << 13 };
    char tail[TAIL_BYTES + 1] = "";
    if (fseek(file, -(long)min_size(head->size, TAIL_BYTES), SEEK_END) != 0) return false;
    const size_t size = fread(tail, 1, TAIL_BYTES, file);
    if (size) tail[size - 1] = '\0';
    const char *newline = strrchr(tail, '\n'), *last = newline ? newline + 1 : tail;
    for (size_t i = 0; i < head->size; i++) rows -= head->bytes[i] == '\n';
    return strstr(last, " menu ?") ||
           (*last == ':' && (!last[1] || isalpha((unsigned char)last[1]))) ||
           strstr(last, "\u2500\u2500\u2500") == last ||
           (!rows && islower((unsigned char)*last) && !strchr(last, ','));
}
