#include "io/save/deflate.h"

#include <stdlib.h>

static void emit(Deflater *deflater, const void *bytes, size_t size) {
    deflater->checksum = (uint32_t)crc32_z(deflater->checksum, bytes, size);
    fwrite(bytes, 1, size, deflater->stream);
}

// Planes of cells are runs and noise: looking for anything but runs only costs time.
void deflater_begin(Deflater *deflater, FILE *stream, const void *head, size_t size) {
    *deflater = (Deflater){.stream = stream};
    deflater->failed = deflateInit2(&deflater->zlib, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS,
                                    MAX_MEM_LEVEL, Z_RLE) != Z_OK;
    emit(deflater, head, size);
}

static void pump(Deflater *deflater, int flush) {
    if (deflater->failed) return;
    uint8_t packed[1 << 14];
    do {
        deflater->zlib.next_out = packed;
        deflater->zlib.avail_out = sizeof packed;
        deflate(&deflater->zlib, flush);
        emit(deflater, packed, sizeof packed - deflater->zlib.avail_out);
    } while (deflater->zlib.avail_out == 0);
    deflater->zlib.next_out = NULL;
}

void deflater_put(Deflater *deflater, const void *bytes, size_t size) {
    deflater->zlib.next_in = bytes;
    deflater->zlib.avail_in = (uInt)size;
    pump(deflater, Z_NO_FLUSH);
}

bool deflater_end(Deflater *deflater) {
    pump(deflater, Z_FINISH);
    deflateEnd(&deflater->zlib);
    return !deflater->failed;
}

void inflater_begin(Inflater *inflater, const void *bytes, size_t size) {
    *inflater = (Inflater){.zlib = {.next_in = bytes, .avail_in = (uInt)size}};
    inflater->failed = inflateInit2(&inflater->zlib, -MAX_WBITS) != Z_OK;
}

bool inflater_get(Inflater *inflater, void *bytes, size_t size) {
    if (inflater->failed || !size) return !inflater->failed;
    inflater->zlib.next_out = bytes;
    inflater->zlib.avail_out = (uInt)size;
    inflater->failed = inflate(&inflater->zlib, Z_NO_FLUSH) < 0 || inflater->zlib.avail_out;
    return !inflater->failed;
}

uint8_t *inflater_get_rest(Inflater *inflater, size_t limit, size_t *size) {
    uint8_t *bytes = NULL;
    *size = 0;
    for (size_t room = 1 << 16; !inflater->failed && *size <= limit; room = *size) {
        uint8_t *larger = realloc(bytes, *size + room);
        if (!larger) break;
        bytes = larger;
        inflater->zlib.next_out = bytes + *size;
        inflater->zlib.avail_out = (uInt)room;
        const int status = inflate(&inflater->zlib, Z_NO_FLUSH);
        *size += room - inflater->zlib.avail_out;
        if (status == Z_STREAM_END) return bytes;
        inflater->failed = status != Z_OK || inflater->zlib.avail_out;
    }
    free(bytes);
    return NULL;
}

void inflater_end(Inflater *inflater) {
    inflateEnd(&inflater->zlib);
}
