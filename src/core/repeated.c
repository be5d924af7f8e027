#include "core/repeated.h"

#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define ROW(n)                                                                                     \
    { FOUR(FOUR(FOUR(n))) }
#define ROWS_4(n) ROW(n), ROW((n) + 1), ROW((n) + 2), ROW((n) + 3)
#define ROWS_16(n) ROWS_4(n), ROWS_4((n) + 4), ROWS_4((n) + 8), ROWS_4((n) + 12)
#define ROWS_64(n) ROWS_16(n), ROWS_16((n) + 16), ROWS_16((n) + 32), ROWS_16((n) + 48)

const _Alignas(WIDEST_VECTOR) uint8_t repeated_bytes[UINT8_MAX + 1][WIDEST_VECTOR] = {
    ROWS_64(0), ROWS_64(64), ROWS_64(128), ROWS_64(192)};
