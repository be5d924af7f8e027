// Chunks are sealed again after each change, or none would pass its checksum.
#include "fuzz.h"
#include "io/image.h"

#include <png.h>
#include <zlib.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

enum { SIGNATURE = 8, WORD = 4, CHUNK_FRAME = 3 * WORD };

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    // Most changes keep the length, and so the chunks' own.
    size = LLVMFuzzerMutate(data, size, seed % 8 && size ? size : max_size);
    for (size_t at = SIGNATURE; at + CHUNK_FRAME <= size;) {
        const size_t length = png_get_uint_32(data + at);
        if (length > size - at - CHUNK_FRAME) break;
        png_save_uint_32(data + at + CHUNK_FRAME - WORD + length,
                         (uint32_t)crc32_z(0, data + at + WORD, WORD + length));
        at += CHUNK_FRAME + length;
    }
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Document document = fuzz_document(data, size);
    if (!image_recognise(&document)) return 0;
    const uint64_t pixels = image_pixel_count(&document);
    if (pixels > FUZZ_MAX_CELLS && pixels <= IMAGE_MAX_PIXELS) return 0; // lawful, but slow
    Error error;
    check_reading(image_read(&document, fuzz_import_options(), &error), &error);
    return 0;
}
