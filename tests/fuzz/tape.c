// Tapes are read and checked, with the worlds embedded in them. Playing one could write files.
#include "fuzz.h"
#include "io/tape/embedded_world.h"
#include "script/tape_check.h"

static void read_inlays(const Tape *tape) {
    for (int i = 0; i < tape->steps.count; i++) {
        const Step *step = &tape->steps.items[i];
        Error error;
        if (step->type == STEP_WORLD || step->type == STEP_OPEN || step->type == STEP_STAMP)
            world_free(embedded_world_read(step->text, fuzz_import_options(), &error));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Document document = fuzz_document(data, size);
    Tape tape = {0};
    Error error;
    if (!tape_read(&tape, &document, NULL, &error) || !tape_check_commands(&tape, &error))
        check_refusal(&error);
    else
        read_inlays(&tape);
    tape_free(&tape);
    return 0;
}
