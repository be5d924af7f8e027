// Integer helpers.
#pragma once

#include <stdint.h>
#include <string.h>

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int64_t min_int64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max_int64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline int64_t clamp_int64(int64_t value, int64_t low, int64_t high) {
    return min_int64(max_int64(value, low), high);
}

static inline int sign_of(int64_t value) {
    return (value > 0) - (value < 0);
}

// The quotient, rounded up.
static inline int div_up(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

// The quotient, rounded down even if the value is negative. The divisor is positive.
static inline int div_down(int64_t value, int divisor) {
    return (int)((value < 0 ? value - divisor + 1 : value) / divisor);
}

static inline int round_up(int value, int step) {
    return (value + step - 1) / step * step;
}

#define EACH_BYTE(bits) (0x0101010101010101U * (uint8_t)(bits))

// Without a library call, which is what the builtin becomes on the oldest x86-64.
static inline int count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * EACH_BYTE(1) >> 56);
}

// Eight bytes at any alignment, in the processor's order.
static inline uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void set_word(uint8_t *bytes, uint64_t word) {
    memcpy(bytes, &word, sizeof word);
}

// Rounded down.
static inline uint32_t square_root(uint64_t value) {
    if (!value) return 0;
    // Newton's method. The first guess is within 7%, and three steps leave it at most one too high.
    const int half = (64 - __builtin_clzll(value)) / 2;
    uint64_t root = ((1ULL << half) + (value >> half)) / 2;
    for (int step = 0; step < 3; step++) root = (root + value / root) / 2;
    root -= root > UINT32_MAX || root * root > value;
    return (uint32_t)root;
}
