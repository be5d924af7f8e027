#include "player/puzzle_bar.h"

#include "player/command.h"

#include <stdio.h>

enum { LEAST_ROWS = 8, GAP = 2 };

static int heading_cols(const Puzzle *puzzle) {
    return (int)(strlen(puzzle->title) + strlen(puzzle->purpose)) + GAP + 1;
}

int puzzle_bar_rows(const Player *player) {
    const Puzzle *puzzle = player_puzzle(player);
    if (!puzzle) return 0;
    if (player->rows < LEAST_ROWS) return 1;
    return heading_cols(puzzle) > player->cols ? 3 : 2;
}

static Chip goal_chip(const Goal *goal, const World *world) {
    const GoalProgress progress = judge_goal(goal, world);
    const bool met = progress.met;
    Chip chip = {.role = met ? CHIP_MET : goal->type == GOAL_SPARE ? CHIP_FAILED : CHIP_UNMET};
    char state[32];
    if (goal->type == GOAL_FILL)
        snprintf(state, sizeof state, "%d/%d", progress.cells, goal->cells);
    else if (goal->type == GOAL_CLEAR)
        snprintf(state, sizeof state, met ? "gone" : "%d left", progress.cells - goal->cells);
    else
        snprintf(state, sizeof state, "%s",
                 goal->type == GOAL_SPARE   ? (met ? "safe" : "lost")
                 : goal->type == GOAL_LIGHT ? (met ? "lit" : "dark")
                                            : (met ? "there" : "not there"));
    snprintf(chip.text, sizeof chip.text, "[%c] %s %s",
             met                        ? 'x'
             : chip.role == CHIP_FAILED ? '!'
                                        : ' ',
             goal->label, state);
    return chip;
}

static void add_button(PuzzleBar *bar, const Player *player, bool urged, const char *line,
                       const char *label) {
    Chip *chip = &bar->chips[bar->count++];
    *chip = (Chip){.role = urged ? CHIP_URGED : CHIP_BUTTON, .line = line};
    const KeyText key = command_key(player, line);
    snprintf(chip->text, sizeof chip->text, "%s%s%s", key.text, *key.text ? " " : "", label);
}

// The goals go at the left, and as many buttons as then fit at the right.
static void place_chips(PuzzleBar *bar, int goals) {
    const int row = bar->box.rows - 1;
    int left = 1, right = bar->box.cols - 1;
    for (int i = 0; i < bar->count; i++) {
        const int cols = (int)strlen(bar->chips[i].text);
        if (i < goals) {
            bar->chips[i].box = (Box){left, row, cols, 1};
            left += cols + GAP;
        } else if (right - cols >= left) {
            bar->chips[i].box = (Box){right - cols, row, cols, 1};
            right -= cols + GAP;
        }
    }
}

static void describe_result(const Player *player, const Attempt *attempt, PuzzleBar *bar) {
    const int spent = attempt->budget.peak;
    const int best = puzzle_results_find(&player->puzzles.results, attempt->puzzle->id);
    const int length = snprintf(bar->message, sizeof bar->message, "Solved, with %d %s.", spent,
                                spent == 1 ? "cell" : "cells");
    if (best >= 0 && best < spent)
        snprintf(bar->message + length, sizeof bar->message - (size_t)length, " Your best is %d.",
                 best);
}

void puzzle_bar_lay_out(const Player *player, PuzzleBar *bar) {
    const Attempt *attempt = room_attempt(player->room);
    const Puzzle *puzzle = attempt->puzzle;
    const int rows = puzzle_bar_rows(player);
    *bar = (PuzzleBar){.box = {0, 0, player->cols, rows},
                       .heading = {1, 0, player->cols - 1, rows - 1},
                       .solved = attempt->verdict.solved};
    if (!puzzle) return;
    snprintf(bar->title, sizeof bar->title, "%s", puzzle->title);
    snprintf(bar->message, sizeof bar->message, "%s", puzzle->purpose);
    if (bar->solved) describe_result(player, attempt, bar);
    bool failed = false;
    for (; bar->count < puzzle->goal_count; bar->count++) {
        bar->chips[bar->count] = goal_chip(&puzzle->goals[bar->count], player_world(player));
        failed |= bar->chips[bar->count].role == CHIP_FAILED;
    }
    if (attempt->verdict.held && !bar->solved) {
        Chip *chip = &bar->chips[bar->count++];
        snprintf(chip->text, sizeof chip->text, "%d s more",
                 div_up(puzzle->hold_ticks - attempt->verdict.held, BEATS_PER_SECOND));
    }
    const int goals = bar->count;
    if (bar->solved)
        add_button(bar, player, true, "puzzle next", "next puzzle");
    else if (player_clock(player)->paused)
        add_button(bar, player, true, "pause", "play");
    add_button(bar, player, failed && !bar->solved, "reset", "restart");
    if (*puzzle->hint && !bar->solved) add_button(bar, player, false, "hint", "hint");
    add_button(bar, player, false, "undo", "undo");
    add_button(bar, player, false, "puzzle", "puzzles");
    place_chips(bar, goals);
}
