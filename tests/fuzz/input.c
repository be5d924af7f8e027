// Bytes from a terminal, which must mean the same whole as one at a time.
#include "fuzz.h"
#include "tui/decoder.h"

enum { SILENCE = 0 }; // this byte stands for a pause in the input

static void take(void *context, Input input) {
    const Event event = input.event;
    require(event.col >= 0 && event.row >= 0, "the pointer is not before the screen");
    require(event.key >= 0 && event.key <= K_SHIFT_TAB, "a key is a character or has a name");
    const int fields[] = {input.type, event.type, event.key, event.button, event.col, event.row};
    uint64_t *digest = context;
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        *digest = *digest * 1000003 + (uint64_t)fields[i] + 1;
}

static uint64_t decode(const char *bytes, size_t size, size_t piece) {
    uint64_t digest = 0;
    Decoder decoder = {.take = take, .context = &digest};
    for (size_t at = 0, length; at < size; at += length) {
        for (length = 1; length < piece && at + length < size; length++)
            if (bytes[at + length] == SILENCE) break;
        const bool silent = bytes[at] == SILENCE;
        if (silent) decoder_expire(&decoder);
        decoder_feed(&decoder, bytes + at + silent, length - silent);
    }
    decoder_reset(&decoder);
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *bytes = (const char *)data;
    require(decode(bytes, size, size) == decode(bytes, size, 1), "splits do not matter");
    return 0;
}
