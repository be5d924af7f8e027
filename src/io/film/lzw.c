#include "io/film/lzw.h"

#include "core/scree.h"

static void flush_block(Lzw *lzw) {
    if (!lzw->block_size) return;
    fputc(lzw->block_size, lzw->stream);
    fwrite(lzw->block, 1, (size_t)lzw->block_size, lzw->stream);
    lzw->written += 1 + lzw->block_size;
    lzw->block_size = 0;
}

static void put_bits(Lzw *lzw, int value, int count) {
    lzw->bits |= (uint32_t)value << lzw->bit_count;
    for (lzw->bit_count += count; lzw->bit_count >= 8; lzw->bit_count -= 8, lzw->bits >>= 8) {
        lzw->block[lzw->block_size++] = (uint8_t)lzw->bits;
        if (lzw->block_size == LZW_BLOCK) flush_block(lzw);
    }
}

// A decoder widens its codes once its table has reached the next power of two.
static void put_code(Lzw *lzw, int code) {
    put_bits(lzw, code, lzw->code_bits);
    if (lzw->next_code >= 1 << lzw->code_bits && lzw->next_code < LZW_CODES) lzw->code_bits++;
}

static int clear_code(const Lzw *lzw) {
    return 1 << lzw->symbol_bits;
}

static void clear_table(Lzw *lzw) {
    put_bits(lzw, clear_code(lzw), lzw->code_bits);
    lzw->code_bits = lzw->symbol_bits + 1;
    lzw->next_code = clear_code(lzw) + 2;
    for (int code = 0; code < lzw->next_code; code++) lzw->zeros[code] = code == 0;
    lzw->zero_code[1] = 0;
    lzw->longest_zeros = 1;
}

void lzw_begin(Lzw *lzw, FILE *stream, int symbol_bits) {
    lzw->stream = stream;
    lzw->symbol_bits = symbol_bits;
    lzw->code_bits = symbol_bits + 1;
    lzw->current = -1;
    lzw->bits = 0;
    lzw->written = 0;
    lzw->bit_count = lzw->block_size = 0;
    fputc(symbol_bits, stream);
    clear_table(lzw);
}

static void add_code(Lzw *lzw, uint8_t symbol) {
    const int code = lzw->next_code++, parent = lzw->current;
    lzw->child[parent][symbol] = (uint16_t)code;
    lzw->parent[code] = (uint16_t)parent;
    lzw->symbol[code] = symbol;
    lzw->zeros[code] = !symbol && lzw->zeros[parent] ? lzw->zeros[parent] + 1 : 0;
    if (lzw->zeros[code]) lzw->zero_code[lzw->longest_zeros = lzw->zeros[code]] = (uint16_t)code;
}

static void put_symbol(Lzw *lzw, uint8_t symbol) {
    const int child = lzw->child[lzw->current][symbol];
    if (child > clear_code(lzw) + 1 && child < lzw->next_code &&
        lzw->parent[child] == lzw->current && lzw->symbol[child] == symbol) {
        lzw->current = child;
        return;
    }
    put_code(lzw, lzw->current);
    if (lzw->next_code < LZW_CODES)
        add_code(lzw, symbol);
    else
        clear_table(lzw);
    lzw->current = symbol;
}

void lzw_put_run(Lzw *lzw, uint8_t symbol, int count) {
    if (lzw->current < 0 && count) {
        lzw->current = symbol;
        count--;
    }
    while (count) {
        const int matched = symbol ? 0 : lzw->zeros[lzw->current];
        const int jump = matched ? min_int(count, lzw->longest_zeros - matched) : 0;
        if (jump)
            lzw->current = lzw->zero_code[matched + jump];
        else
            put_symbol(lzw, symbol);
        count -= jump ? jump : 1;
    }
}

void lzw_end(Lzw *lzw) {
    put_code(lzw, lzw->current);
    put_bits(lzw, clear_code(lzw) + 1, lzw->code_bits);
    put_bits(lzw, 0, 7);
    flush_block(lzw);
    fputc(0, lzw->stream);
}
