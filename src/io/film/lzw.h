// GIF's compression. A frame is mostly long runs of one index, for the pixels that have not
// changed, and this takes such a run in one step where a general library takes it pixel by pixel.
#pragma once

#include <stdint.h>
#include <stdio.h>

enum { LZW_CODES = 1 << 12, LZW_SYMBOLS = 256, LZW_BLOCK = 255 };

// It is large: keep it on the heap.
typedef struct {
    FILE *stream;
    int symbol_bits, code_bits, next_code;
    int current;                            // the code of what is matched so far, or -1
    uint16_t child[LZW_CODES][LZW_SYMBOLS]; // may be stale: `parent` and `symbol` confirm it
    uint16_t parent[LZW_CODES];
    uint8_t symbol[LZW_CODES];
    uint16_t zeros[LZW_CODES];     // the length of a code that stands for a run of 0; else 0
    uint16_t zero_code[LZW_CODES]; // the code for each length of such a run
    int longest_zeros;
    long written; // bytes, since it began
    uint32_t bits;
    int bit_count, block_size;
    uint8_t block[LZW_BLOCK];
} Lzw;

// Every symbol must be below 2 to the power of `symbol_bits`, which is from 2 to 8.
void lzw_begin(Lzw *lzw, FILE *stream, int symbol_bits);
void lzw_put_run(Lzw *lzw, uint8_t symbol, int count);
void lzw_end(Lzw *lzw);
