#include "io/tape/parser.h"

#include "io/tape/pattern.h"

#include <stdlib.h>
#include <string.h>

static bool begins_play(StepType type) {
    return type < STEP_OUTPUT && type != STEP_HIDE && type != STEP_SHOW && type != STEP_CAPTION &&
           type != STEP_SPEED;
}

static void add_length(TapeParser *parser, const Step *step, int64_t times) {
    TapeParseState *state = parser->state;
    if (step->type == STEP_SPEED) state->speed = step->speed;
    if (step->type == STEP_HIDE || step->type == STEP_SHOW) state->hidden = step->type == STEP_HIDE;
    if (step->type > STEP_SLEEP) return;
    const double length = (double)times * (double)step->time;
    parser->tape->length += length;
    if (!state->hidden) parser->tape->shown_length += length / state->speed;
}

// Adds up what the whole tape will do, with each Repeat written out.
static bool count_actions(TapeParser *parser, const Step *step) {
    TapeParseState *state = parser->state;
    int64_t actions = step->type == STEP_EVENT  ? step->count
                      : step->type == STEP_TYPE ? (int64_t)strlen(step->text)
                                                : 1;
    if (actions < 1) actions = 1;
    for (int i = 0; i < state->depth && actions <= TAPE_MAX_ACTIONS; i++)
        actions *= state->repeats[i];
    state->actions += actions;
    add_length(parser, step, actions);
    if (state->actions <= TAPE_MAX_ACTIONS) return true;
    return fail(parser->error, "the tape has more than %d actions, counting its repeats",
                TAPE_MAX_ACTIONS);
}

static bool store(Tape *tape, const Step *step, Error *error) {
    if (tape->steps.count >= TAPE_MAX_STEPS)
        return fail(error, "a tape has at most 16 million commands");
    return LIST_ADD(tape->steps, *step) || fail(error, "out of memory");
}

bool parser_add(TapeParser *parser, Step step) {
    step.file = parser->file;
    step.line = parser->line;
    if (begins_play(step.type)) parser->state->begun = true;
    if (count_actions(parser, &step) && store(parser->tape, &step, parser->error)) return true;
    free(step.text);
    return false;
}

bool parser_add_text(TapeParser *parser, StepType type, char *text) {
    return text && parser_add(parser, (Step){.type = type, .text = text});
}

char *parser_pattern(TapeParser *parser) {
    char *source = scan_pattern(&parser->scanner);
    Pattern *pattern = source ? pattern_new(source, parser->error) : NULL;
    if (!pattern) {
        free(source);
        return NULL;
    }
    pattern_free(pattern);
    return source;
}

bool parse_repeat(TapeParser *parser) {
    TapeParseState *state = parser->state;
    Step step = {.type = STEP_REPEAT};
    if (state->depth == TAPE_MAX_DEPTH)
        return fail(parser->error, "nested more than %d deep", TAPE_MAX_DEPTH);
    if (!scan_int(&parser->scanner, 0, TAPE_MAX_ACTIONS, &step.count)) return false;
    if (!parser_add(parser, step)) return false;
    parser->repeat_lines[state->depth] = parser->line;
    state->repeats[state->depth++] = step.count ? step.count : 1;
    return true;
}

bool parse_end_repeat(TapeParser *parser) {
    if (parser->state->depth == parser->outer_repeats)
        return fail(parser->error, "there is no Repeat to end");
    if (!parser_add(parser, (Step){.type = STEP_END_REPEAT})) return false;
    parser->state->depth--;
    return true;
}
