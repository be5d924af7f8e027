#include "core/stream.h"

static void write_byte(Writer *writer, uint8_t byte) {
    if (writer->size < writer->capacity) writer->bytes[writer->size] = byte;
    writer->size++;
}

static uint8_t read_byte(Reader *reader) {
    reader->failed |= !reader->left;
    if (reader->failed) return 0;
    reader->left--;
    return *reader->bytes++;
}

// The sign goes in the lowest bit; then seven bits a byte, lowest first.
void write_number(Writer *writer, int64_t number) {
    uint64_t bits = (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
    writer->hash = hash_add(writer->hash + 1, bits);
    for (; bits > 0x7f; bits >>= 7) write_byte(writer, (uint8_t)(bits | 0x80));
    write_byte(writer, (uint8_t)bits);
}

int64_t read_number(Reader *reader, int64_t low, int64_t high) {
    uint64_t bits = 0;
    uint8_t byte = 0x80;
    for (int shift = 0; byte & 0x80 && shift < 64; shift += 7) {
        byte = read_byte(reader);
        bits |= (uint64_t)(byte & 0x7f) << shift;
    }
    const int64_t number = (int64_t)(bits >> 1 ^ (bits & 1 ? UINT64_MAX : 0));
    reader->failed |= byte & 0x80 || number < low || number > high;
    return reader->failed ? low : number;
}
