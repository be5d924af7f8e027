// Arithmetic on 16-bit values, which the cells keep in two planes of bytes.
#pragma once

#include "core/kernel/lanes.h"

// A value for each lane. Kept as even and odd lanes, it needs no shuffle from two planes.
typedef struct {
    Words even, odd;
} WideLanes;

static inline WideLanes widen(Bytes low, Bytes high) {
    const Mask odd = (Mask)((Pairs){0} + 0xff00);
    return (WideLanes){(Words)choose(odd, (Mask)((Pairs)high << 8), (Mask)low),
                       (Words)choose(odd, (Mask)high, (Mask)((Pairs)low >> 8))};
}

static inline WideLanes widen_bytes(Bytes low) {
    return (WideLanes){(Words)((Pairs)low << 8 >> 8), (Words)((Pairs)low >> 8)};
}

static inline Bytes low_bytes(Words even, Words odd) {
    return (Bytes)widen((Bytes)even, (Bytes)odd).even;
}

static inline Bytes high_bytes(Words even, Words odd) {
    return (Bytes)widen((Bytes)even, (Bytes)odd).odd;
}

// Hidden from the compiler, which would otherwise build a constant anew in each turn of a loop.
static inline Words all_words(int value) {
    __asm__("" : "+r"(value));
    return (Words){0} + (int16_t)value;
}

static inline Words min_words(Words a, Words b) {
#ifdef X86
    return (Words)X86(min_epi16, a, b);
#else
    return b ^ ((a ^ b) & (a < b));
#endif
}

static inline Words max_words(Words a, Words b) {
#ifdef X86
    return (Words)X86(max_epi16, a, b);
#else
    return b ^ ((a ^ b) & (a > b));
#endif
}

// The difference of two unsigned values, or zero if it would be negative.
static inline Words excess_over(Words a, Words b) {
#ifdef X86
    return (Words)X86(subs_epu16, a, b);
#else
    return (Words)((Pairs)a - (Pairs)b) & ((Pairs)a > (Pairs)b);
#endif
}

static inline Words size_of(Words value) {
#if LANES == 32 && defined(__AVX2__)
    return (Words)_mm256_abs_epi16((__m256i)value);
#else
    return max_words(value, -value);
#endif
}

// The size must be zero where `model` is.
static inline Words with_sign_of(Words size, Words model) {
#if LANES == 32 && defined(__AVX2__)
    return (Words)X86(sign_epi16, size, model);
#else
    return (size ^ model >> 15) - (model >> 15);
#endif
}

// A sixteenth of the product of a value below 8192 and one below 128. Neither is negative.
static inline Words product_over_16(Words large, Words small) {
#ifdef X86
    return (Words)X86(mulhi_epu16, (Pairs)large << 3, (Pairs)small << 9);
#else
    return (large >> 4) * small + ((large & 15) * small >> 4);
#endif
}
