// Bytes through zlib's raw deflate, a piece at a time. After a failure every call does nothing.
#pragma once

#define ZLIB_CONST
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <zlib.h>

// Keeps the CRC-32 of all that it writes.
typedef struct {
    z_stream zlib;
    FILE *stream;
    uint32_t checksum;
    bool failed; // memory ran out
} Deflater;

// `head` goes first, uncompressed.
void deflater_begin(Deflater *deflater, FILE *stream, const void *head, size_t size);
void deflater_put(Deflater *deflater, const void *bytes, size_t size);
// False if anything failed.
bool deflater_end(Deflater *deflater);

typedef struct {
    z_stream zlib;
    bool failed;
} Inflater;

void inflater_begin(Inflater *inflater, const void *bytes, size_t size);
// False unless there were that many more.
bool inflater_get(Inflater *inflater, void *bytes, size_t size);
// Takes all that is left. The caller frees it. NULL if that is damaged, or more than `limit`.
uint8_t *inflater_get_rest(Inflater *inflater, size_t limit, size_t *size);
void inflater_end(Inflater *inflater);
