// Any text, as a drawing and as letters to pour.
#include "io/drawing.h"
#include "fuzz.h"
#include "io/sand_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Document document = fuzz_document(data, size);
    Error error;
    check_reading(drawing_read(&document, fuzz_import_options(), &error), &error);
    World *poured = sand_text_read(&document, fuzz_import_options(), &error);
    if (!poured) check_refusal(&error);
    world_free(poured);
    return 0;
}
