// Saves are changed beneath their compression and sealed again, or none would pass its checksum.
#include "fuzz.h"
#include "io/save/layout.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

enum { MAX_PLAIN = 1 << 17 };

// The head, then as much of the rest as inflates.
static size_t unpack(const uint8_t *save, size_t size, uint8_t *plain) {
    memcpy(plain, save, HEAD_SIZE);
    Inflater inflater;
    inflater_begin(&inflater, save + HEAD_SIZE, size - HEAD_SIZE);
    inflater_get(&inflater, plain + HEAD_SIZE, MAX_PLAIN - HEAD_SIZE);
    inflater_end(&inflater);
    return HEAD_SIZE + inflater.zlib.total_out;
}

// 0 if it does not fit.
static size_t pack(const uint8_t *plain, size_t size, uint8_t *save, size_t capacity) {
    FILE *stream = fmemopen(save, capacity, "w");
    require(stream, "there is memory");
    Deflater deflater;
    deflater_begin(&deflater, stream, plain, HEAD_SIZE);
    deflater_put(&deflater, plain + HEAD_SIZE, size - HEAD_SIZE);
    deflater_end(&deflater);
    const size_t packed = (size_t)ftell(stream);
    if (fclose(stream) != 0 || packed + WORD_SIZE > capacity) return 0;
    word_store(save + packed, deflater.checksum);
    return packed + WORD_SIZE;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    static uint8_t plain[MAX_PLAIN];
    if (size < HEAD_SIZE || rand_r(&seed) % 32 == 0) return LLVMFuzzerMutate(data, size, max_size);
    const size_t length = unpack(data, size, plain);
    // A few bytes change in place, which keeps the blocks' lengths true. Most are near the end,
    // where air and bodies are.
    const size_t reach = length >> rand_r(&seed) % 5;
    const size_t back = 1 + (size_t)rand_r(&seed) % reach;
    const size_t window = (size_t)min_int((int)back, 1 + rand_r(&seed) % 8);
    LLVMFuzzerMutate(plain + length - back, window, window);
    return pack(plain, length, data, max_size);
}

static bool is_lawful_but_large(const uint8_t *save, size_t size) {
    if (size < HEAD_SIZE) return false;
    const int64_t width = word_load(save + WIDTH_AT), height = word_load(save + HEIGHT_AT);
    return world_size_is_valid(width, height) && width * height > FUZZ_MAX_CELLS;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (is_lawful_but_large(data, size)) return 0;
    const Document document = fuzz_document(data, size);
    SaveSummary summary;
    Error error;
    check_reading(save_read(&document, fuzz_import_options(), &summary, &error), &error);
    world_free(save_read_thumbnail(&document, fuzz_import_options(), &summary, &error));
    return 0;
}
