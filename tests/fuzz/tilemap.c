#include "io/tilemap.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Document document = fuzz_document(data, size);
    Error error;
    if (tilemap_recognise(&document))
        check_reading(tilemap_read(&document, fuzz_import_options(), &error), &error);
    return 0;
}
