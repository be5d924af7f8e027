// A puzzle that is read is then painted all over, and judged.
#include "io/puzzle.h"
#include "fuzz.h"
#include "room/attempt.h"
#include "room/geometry.h"

static void play(const Puzzle *puzzle) {
    World *world = puzzle_new_world(puzzle);
    require(world, "a puzzle starts");
    Attempt attempt = {.puzzle = puzzle};
    Edit edit = rect_as_edit(rect_of_world(world), SHAPE_BLOCK);
    for (int i = 0; i < puzzle->allowance_count; i++) {
        edit.kind = puzzle->allowances[i].kind;
        budget_edit(&attempt.budget, puzzle, world, &edit, &attempt.refusal);
        require(attempt.budget.spent[i] <= puzzle->allowances[i].cells, "nothing is overspent");
    }
    check_world(world);
    attempt_judge(&attempt, world);
    world_free(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Document document = fuzz_document(data, size);
    Error error;
    Puzzle *puzzle = puzzle_read(&document, &error);
    if (!puzzle)
        check_refusal(&error);
    else if (world_width(puzzle->world) * world_height(puzzle->world) <= FUZZ_MAX_CELLS)
        play(puzzle);
    puzzle_free(puzzle);
    return 0;
}
