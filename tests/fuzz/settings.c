#include "io/settings.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Document document = fuzz_document(data, size);
    Settings settings;
    Error error;
    if (!settings_read(&settings, &document, &error)) check_refusal(&error);
    settings_free(&settings);
    return 0;
}
