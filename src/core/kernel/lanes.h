// Vectors of cells, at the native width of one instruction set. The build defines KERNEL_NAME, the
// set's name, and LANES, its width in bytes. Wider vectors than that would compile to scalar code.
#pragma once

#include "core/kernel.h"
#include "core/repeated.h"

#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// An instruction that x86 has at each width, and that the compiler does not find by itself.
#if LANES == 64 && defined(__AVX512BW__)
#define X86(name, a, b) _mm512_##name((__m512i)(a), (__m512i)(b))
#elif LANES == 32 && defined(__AVX2__)
#define X86(name, a, b) _mm256_##name((__m256i)(a), (__m256i)(b))
#elif LANES == 16 && defined(__SSE2__)
#define X86(name, a, b) _mm_##name((__m128i)(a), (__m128i)(b))
#endif

#define GLUE(a, b) a##_##b
#define NAMED(name, kernel) GLUE(name, kernel)
// A function's name in this build of the kernel.
#define IN_KERNEL(name) NAMED(name, KERNEL_NAME)

void IN_KERNEL(mask_cells)(World *world, int y, Span span, CellMask *masks);
void IN_KERNEL(mask_squares)(const World *world, int x, int y, const Kind *kinds, int count,
                             SquareMasks *masks);
void IN_KERNEL(advance_air)(struct Air *air, World *world, int number);
uint64_t IN_KERNEL(mask_warm)(World *world, int x, int y);
uint64_t IN_KERNEL(mask_kind)(World *world, int x, int y, Kind kind);
PoreSurvey IN_KERNEL(survey_pores)(World *world, Rect tile, bool powder_floats);
void IN_KERNEL(list_fed)(World *world, Span span, Kind kind, Intake intake, FedMachines *fed);
StripPass IN_KERNEL(mask_liquid), IN_KERNEL(move_down), IN_KERNEL(move_up), IN_KERNEL(conduct),
    IN_KERNEL(react);

// One cell a lane. A comparison gives a Mask: -1 in the lanes where it holds, 0 elsewhere.
typedef uint8_t Bytes __attribute__((vector_size(LANES)));
typedef int8_t Mask __attribute__((vector_size(LANES)));
typedef Mask Speeds;
// Half as many lanes, twice as wide.
typedef int16_t Words __attribute__((vector_size(LANES)));
typedef uint16_t Pairs __attribute__((vector_size(LANES)));

// The first lane of each vector in a word of 64 cells.
#define EACH_VECTOR(lane)                                                                          \
    _Pragma("GCC unroll 4") for (int(lane) = 0; (lane) < WIDEST_VECTOR; (lane) += LANES)

static inline Bytes load(const uint8_t *at) {
    Bytes lanes;
    memcpy(&lanes, at, sizeof lanes);
    return lanes;
}

static inline void store(uint8_t *at, Bytes lanes) {
    memcpy(at, &lanes, sizeof lanes);
}

// The low byte of a value, in every lane.
static inline Bytes all_bytes(int value) {
    if (__builtin_constant_p(value) && (value == 0 || value == -1))
        return (Bytes){0} + (uint8_t)value;
    const uint8_t *row = repeated_bytes[(uint8_t)value]; // an array here would crash clang 14
    return load(__builtin_assume_aligned(row, LANES));
}

static inline Speeds all(int value) {
    return (Speeds)all_bytes(value);
}

// Takes a line from any other core that has it, so that a store need not wait.
static inline void prefetch_to_write(const uint8_t *at) {
#if defined(__AVX2__)
    __asm__("prefetchw %0"
            :
            : "m"(*(const char *)at)); // the builtin would need a flag that AVX2 does not imply
#else
    __builtin_prefetch(at, 1);
#endif
}

// Bit i is set if lane i is.
static inline uint64_t lane_bits(Mask mask) {
#if LANES == 64 && defined(__AVX512BW__)
    return _mm512_movepi8_mask((__m512i)mask);
#elif LANES == 32 && defined(__AVX2__)
    return (uint32_t)_mm256_movemask_epi8((__m256i)mask);
#elif LANES == 16 && defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)mask);
#elif LANES == 16 && defined(__aarch64__)
    // Each lane keeps its own bit. Pairs are then summed until a byte holds eight of them.
    uint8x16_t bits = (uint8x16_t)mask & (uint8x16_t)vdupq_n_u64(0x8040201008040201U);
    for (int halving = 0; halving < 3; halving++) bits = vpaddq_u8(bits, bits);
    return vgetq_lane_u16((uint16x8_t)bits, 0);
#else
    uint64_t words[LANES / 8], bits = 0;
    memcpy(words, &mask, sizeof words);
    for (int i = 0; i < LANES / 8; i++) // the product gathers one bit of each byte in the top byte
        bits |= (words[i] & 0x8040201008040201U) * EACH_BYTE(1) >> 56 << 8 * i;
    return bits;
#endif
}

// Does any lane differ from zero?
static inline bool any_set(Bytes lanes) {
#if LANES == 16 && defined(__aarch64__)
    return vgetq_lane_u64((uint64x2_t)vpmaxq_u32((uint32x4_t)lanes, (uint32x4_t)lanes), 0);
#elif LANES == 64 && defined(__AVX512BW__)
    return _mm512_test_epi64_mask((__m512i)lanes, (__m512i)lanes);
#elif LANES == 32 && defined(__AVX2__)
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
#else
    return lane_bits(lanes == 0) != UINT64_MAX >> (64 - LANES);
#endif
}

static inline bool any(Mask mask) {
#if LANES == 16 && defined(__aarch64__)
    return any_set((Bytes)mask);
#else
    return lane_bits(mask) != 0;
#endif
}

static inline Mask choose(Mask mask, Mask chosen, Mask otherwise) {
#if LANES == 32 && defined(__AVX2__)
    return (Mask)_mm256_blendv_epi8((__m256i)otherwise, (__m256i)chosen, (__m256i)mask);
#else
    return (mask & chosen) | (~mask & otherwise);
#endif
}

static inline Speeds min_speeds(Speeds a, Speeds b) {
#if defined(X86) && LANES > 16
    return (Speeds)X86(min_epi8, a, b);
#else
    return choose(a < b, a, b);
#endif
}

static inline Speeds max_speeds(Speeds a, Speeds b) {
#if defined(X86) && LANES > 16
    return (Speeds)X86(max_epi8, a, b);
#else
    return choose(a > b, a, b);
#endif
}

static inline Bytes min_lanes(Bytes a, Bytes b) {
#ifdef X86
    return (Bytes)X86(min_epu8, a, b);
#else
    return (Bytes)choose(a < b, (Mask)a, (Mask)b);
#endif
}

static inline Bytes max_lanes(Bytes a, Bytes b) {
#ifdef X86
    return (Bytes)X86(max_epu8, a, b);
#else
    return (Bytes)choose(a > b, (Mask)a, (Mask)b);
#endif
}

// From `low` up to `end`. Only signed bytes can be compared in one step, so `low` is made the
// least.
static inline Mask in_range(Bytes lanes, int low, int end) {
    return (Speeds)(lanes + all_bytes(INT8_MIN - low)) < all(INT8_MIN + end - low);
}

static inline uint8_t highest_lane(Bytes lanes) {
    typedef uint64_t Longs __attribute__((vector_size(LANES)));
#pragma GCC unroll 4
    for (int bits = 32; bits >= 8; bits /= 2)
        lanes = max_lanes(lanes, (Bytes)((Longs)lanes >> bits));
    int highest = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane += 8) highest = max_int(highest, lanes[lane]);
    return (uint8_t)highest;
}

// 0, 1, 2...
static inline Bytes lane_numbers(void) {
    uint64_t words[LANES / 8];
    for (int i = 0; i < LANES / 8; i++) words[i] = 0x0706050403020100U + 0x0808080808080808U * i;
    return load((const uint8_t *)words);
}

// A random byte for each cell from x on, which depends on its place and not on its lane. The key
// picks a stretch of the world's noise, and adds to it, so that every byte is as likely.
static inline Bytes random_lanes(const World *world, uint32_t key, int x) {
    return load(world->noise + (key + (uint32_t)x) % NOISE_PERIOD) + all_bytes((int)(key >> 24));
}

// Whole vectors that cover a span.
static inline Span span_in_vectors(Span span) {
    return (Span){span.from / LANES * LANES, round_up(span.to, LANES)};
}

// Marks the runs in which any of these bits is set, of so many cells from x, which starts a vector.
static inline void mark_cells(World *world, int x, int y, uint64_t cells, int count, uint8_t bits) {
    for (int first = 0; first < count; first += RUN)
        if ((uint32_t)(cells >> first)) marks_add(&world->marks, x + first, y, bits);
}

// The same for the lanes of one vector.
static inline void mark_lanes(World *world, int x, int y, uint64_t lanes, uint8_t bits) {
    mark_cells(world, x, y, lanes, LANES, bits);
}
