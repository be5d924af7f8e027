// Bytes from a terminal, which must mean the same whole as one at a time.
// A NUL stands for a silence.
#include "fuzz.h"
#include "tui/decoder.h"

static void take(void *context, TerminalInput input) {
    const Event event = input.event;
    require(event.col >= 0 && event.row >= 0, "the pointer is not before the screen");
    require(event.key >= 0 && (event.key & ~(K_SHIFT | K_ALT | K_CONTROL)) <= K_SHIFT_TAB,
            "a key is a character or has a name");
    const int fields[] = {input.type, event.type, event.key, event.button, event.col, event.row};
    uint64_t *digest = context;
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        *digest = *digest * 1000003 + (uint64_t)fields[i] + 1;
}

static uint64_t decode(const char *bytes, size_t size, bool split) {
    uint64_t digest = 0;
    Decoder decoder = {.take = take, .context = &digest};
    for (size_t at = 0; at < size;) {
        size_t length = strnlen(bytes + at, size - at);
        // Only after a stall in a paste does size matter: it tells keys from the rest of the paste.
        if (split && length && !decoder.paste_stalled) length = 1;
        if (length)
            decoder_feed(&decoder, bytes + at, length);
        else
            decoder_expire(&decoder);
        at += length ? length : 1;
    }
    decoder_reset(&decoder);
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *bytes = (const char *)data;
    require(decode(bytes, size, false) == decode(bytes, size, true), "splits do not matter");
    return 0;
}
