#include "room/attempt.h"

int puzzle_store_add(PuzzleStore *store, Puzzle *puzzle) {
    Puzzle **slot = &store->puzzles[++store->count % PUZZLES_KEPT];
    puzzle_free(*slot);
    *slot = puzzle;
    return store->count;
}

void puzzle_store_free(PuzzleStore *store) {
    for (int i = 0; i < PUZZLES_KEPT; i++) puzzle_free(store->puzzles[i]);
}

Attempt attempt_at(const PuzzleStore *store, int number, Budget budget) {
    if (!number || number <= store->count - PUZZLES_KEPT) return (Attempt){0};
    return (Attempt){
        .puzzle = store->puzzles[number % PUZZLES_KEPT], .number = number, .budget = budget};
}

bool attempt_needs_tick(const Attempt *attempt, const World *world) {
    return attempt->puzzle && !attempt->verdict.solved &&
           (!attempt->judged || !world_is_still(world));
}

bool attempt_judge(Attempt *attempt, const World *world) {
    if (!attempt->puzzle || attempt->verdict.solved) return false;
    attempt->judged = true;
    budget_note_peak(&attempt->budget);
    return judge_tick(&attempt->verdict, attempt->puzzle, world);
}
