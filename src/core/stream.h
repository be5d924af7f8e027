// Numbers to and from portable bytes, for the state that systems keep outside the planes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Writes what fits, and counts and hashes all of it.
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
    uint64_t hash;
} Writer;

// After the first fault, every read gives its lowest allowed value.
typedef struct {
    const uint8_t *bytes;
    size_t left;
    bool failed;
} Reader;

void write_number(Writer *writer, int64_t number);
// A number outside low..high is a fault.
int64_t read_number(Reader *reader, int64_t low, int64_t high);

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}
