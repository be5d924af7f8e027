// The frame of the parser: documents, Source, Repeat, and the limits on them.
#include "io/tape/pattern.h"
#include "io/tape/reading.h"

#include "io/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FILES = 10000, MAX_STEPS = 1 << 24 };

static bool begins_play(StepType type) {
    return type < STEP_OUTPUT && type != STEP_HIDE && type != STEP_SHOW && type != STEP_CAPTION;
}

// Adds up what the whole tape will do, with each Repeat written out.
static bool count_actions(Parser *parser, const Step *step) {
    TapeReading *reading = parser->reading;
    int64_t actions = step->type == STEP_EVENT  ? step->count
                      : step->type == STEP_TYPE ? (int64_t)strlen(step->text)
                                                : 1;
    if (actions < 1) actions = 1;
    for (int i = 0; i < reading->depth && actions <= TAPE_MAX_ACTIONS; i++)
        actions *= reading->repeats[i];
    reading->actions += actions;
    if (step->type <= STEP_SLEEP) parser->tape->length += (double)actions * (double)step->time;
    if (reading->actions <= TAPE_MAX_ACTIONS) return true;
    return fail(parser->error, "the tape would do more than %d things", TAPE_MAX_ACTIONS);
}

static bool store(Tape *tape, const Step *step, Error *error) {
    if (tape->steps.count >= MAX_STEPS)
        return fail(error, "a tape has at most %d steps", MAX_STEPS);
    return LIST_ADD(tape->steps, *step) || fail(error, "out of memory");
}

bool parser_add(Parser *parser, Step step) {
    step.file = parser->file;
    step.line = parser->line;
    if (begins_play(step.type)) parser->reading->begun = true;
    if (count_actions(parser, &step) && store(parser->tape, &step, parser->error)) return true;
    free(step.text);
    return false;
}

bool parser_add_text(Parser *parser, StepType type, char *text) {
    return text && parser_add(parser, (Step){.type = type, .text = text});
}

char *parser_pattern(Parser *parser) {
    char *source = scan_pattern(&parser->scanner);
    Pattern *pattern = source ? pattern_new(source, parser->error) : NULL;
    if (!pattern) {
        free(source);
        return NULL;
    }
    pattern_free(pattern);
    return source;
}

bool parse_repeat(Parser *parser) {
    TapeReading *reading = parser->reading;
    Step step = {.type = STEP_REPEAT};
    if (reading->depth == TAPE_MAX_DEPTH)
        return fail(parser->error, "nested more than %d deep", TAPE_MAX_DEPTH);
    if (!scan_int(&parser->scanner, 0, TAPE_MAX_ACTIONS, &step.count)) return false;
    if (!parser_add(parser, step)) return false;
    parser->repeat_lines[reading->depth] = parser->line;
    reading->repeats[reading->depth++] = step.count ? step.count : 1;
    return true;
}

bool parse_end_repeat(Parser *parser) {
    if (parser->reading->depth == parser->outer_repeats)
        return fail(parser->error, "there is no Repeat to end");
    if (!parser_add(parser, (Step){.type = STEP_END_REPEAT})) return false;
    parser->reading->depth--;
    return true;
}

static const char *keep_name(Tape *tape, const char *name) {
    char *copy = strdup(name);
    if (copy && LIST_ADD(tape->files, copy)) return copy;
    free(copy);
    return NULL;
}

static bool parse_document(Parser *parser, const Document *document) {
    TapeReading *reading = parser->reading;
    parser->file = keep_name(parser->tape, document->name);
    if (!parser->file) return fail(parser->error, "out of memory");
    parser->outer_repeats = reading->depth;
    parser->scanner = (Scanner){.at = document->bytes, .end = document->bytes, parser->error};
    if (!lines_begin(&parser->scanner.lines, document, parser->error)) return false;
    reading->bytes += document->size;

    while (scan_next(&parser->scanner)) {
        parser->line = (int)parser->scanner.lines.number;
        if (parse_command(parser)) continue;
        if (parser->placed) return false;
        return fail_at(parser->error, parser->file, parser->line, "%s", parser->error->text);
    }
    if (reading->depth == parser->outer_repeats) return true;
    return fail_at(parser->error, parser->file, parser->repeat_lines[reading->depth - 1],
                   "this Repeat has no EndRepeat");
}

// As in VHS a path starts from the current directory. Failing that, it is beside the tape.
static bool find_source(Parser *parser, Path *path) {
    char *name = scan_text(&parser->scanner);
    if (!name) return false;
    const int folder = (int)(path_name(parser->file) - parser->file);
    const bool beside = parser->loader && folder && access(name, F_OK) != 0 &&
                        path_format(path, "%.*s%s", folder, parser->file, name) &&
                        access(path->text, F_OK) == 0;
    const bool found = beside || path_format(path, "%s%s", strcmp(name, "-") ? "" : "./", name);
    free(name);
    return found || fail(parser->error, "the path is too long");
}

static bool may_source(const Parser *parser, const char *path) {
    if (!parser->loader) return fail(parser->error, "files are turned off");
    if (parser->tape->files.count >= MAX_FILES || parser->reading->bytes >= TAPE_MAX_BYTES)
        return fail(parser->error, "a tape sources at most %d files and %d MB", MAX_FILES,
                    TAPE_MAX_BYTES >> 20);
    int depth = 0;
    for (const Parser *open = parser; open; open = open->sourced_by, depth++)
        if (strcmp(open->file, path) == 0 || path_is_same_file(open->file, path))
            return fail(parser->error, "a loop: %.200s is already being read", path);
    return depth < TAPE_MAX_DEPTH ||
           fail(parser->error, "nested more than %d deep", TAPE_MAX_DEPTH);
}

bool parse_source(Parser *parser) {
    Path path;
    Document document;
    if (!find_source(parser, &path) || !may_source(parser, path.text) ||
        !parser->loader(path.text, TAPE_MAX_BYTES, &document, parser->error))
        return false;
    Parser inner = *parser;
    inner.sourced_by = parser;
    parser->placed = !parse_document(&inner, &document);
    document_free(&document);
    return !parser->placed;
}

bool tape_read(Tape *tape, const Document *document, TapeLoader *loader, Error *error) {
    if (!tape->reading) {
        tape->reading = malloc(sizeof *tape->reading);
        if (!tape->reading) return fail(error, "out of memory");
        *tape->reading =
            (TapeReading){.typing_speed = TAPE_SECOND / 20, .wait_timeout = 15LL * TAPE_SECOND};
    }
    Parser parser = {.tape = tape, .reading = tape->reading, .error = error, .loader = loader};
    return parse_document(&parser, document);
}

void tape_free(Tape *tape) {
    EACH_STEP (tape, step) free(step->text);
    free(tape->steps.items);
    for (int i = 0; i < tape->files.count; i++) free(tape->files.items[i]);
    free(tape->files.items);
    if (tape->reading) {
        free(tape->reading->wait_pattern);
        free(tape->reading->copied);
        free(tape->reading);
    }
    *tape = (Tape){0};
}

bool tape_locate_error(const Step *step, Error *error) {
    return fail_at(error, step->file, step->line, "%s", error->text);
}
