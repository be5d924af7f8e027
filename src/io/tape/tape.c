// Reads a tape and the tapes that it sources.
#include "io/tape/tape.h"

#include "io/file.h"
#include "io/tape/count.h"
#include "io/tape/source.h"

#include <stdlib.h>
#include <string.h>

static const char *keep_name(Tape *tape, const char *name) {
    char *copy = strdup(name);
    if (copy && LIST_ADD(tape->files, copy)) return copy;
    free(copy);
    return NULL;
}

// A recording names its scree in its first line. Those of 1.0.0 give no version there.
static void note_version(Tape *tape, Lines lines) {
    Line line;
    char text[64];
    if (!lines_next(&lines, &line) || line.length < strlen(RECORDING_HEADING)) return;
    snprintf(text, sizeof text, "%.*s", (int)min_size(line.length, sizeof text), line.text);
    if (strncmp(text, RECORDING_HEADING, strlen(RECORDING_HEADING)) != 0) return;
    char *version = tape->recorded_by;
    if (sscanf(text + strlen(RECORDING_HEADING), "%*[ ]%15[^ ,]", version) != 1)
        memcpy(version, "1.0.0", 6);
    if (version[strlen(version) - 1] == '.') version[strlen(version) - 1] = '\0';
}

static bool parse_document(TapeParser *parser, const Document *document) {
    TapeParseState *state = parser->state;
    parser->file = keep_name(parser->tape, document->name);
    if (!parser->file) return fail(parser->error, "out of memory");
    parser->outer_repeats = state->depth;
    parser->scanner = (TapeScanner){.at = document->bytes, .end = document->bytes, parser->error};
    if (!lines_begin(&parser->scanner.lines, document, parser->error)) return false;
    state->bytes += document->size;

    note_version(parser->tape, parser->scanner.lines);
    while (scan_next(&parser->scanner)) {
        parser->line = (int)parser->scanner.lines.number;
        const int steps = parser->tape->steps.count;
        if (parse_command(parser)) {
            if (parser->tape->steps.count > steps)
                parser->tape->steps.items[parser->tape->steps.count - 1].ends_command = true;
            continue;
        }
        if (parser->placed) return false;
        return fail_at(parser->error, parser->file, parser->line, "%s", parser->error->text);
    }
    if (state->depth == parser->outer_repeats) return true;
    return fail_at(parser->error, parser->file, parser->repeat_lines[state->depth - 1],
                   "this Repeat has no EndRepeat");
}

static bool may_source(const TapeParser *parser, const char *path) {
    if (!parser->loader) return fail(parser->error, "this tape may not read other files");
    if (parser->tape->files.count >= TAPE_MAX_FILES || parser->state->bytes >= TAPE_MAX_BYTES)
        return fail(parser->error, "a tape sources at most %d files and %d MB", TAPE_MAX_FILES,
                    TAPE_MAX_BYTES >> 20);
    int depth = 0;
    for (const TapeParser *open = parser; open; open = open->sourced_by, depth++)
        if (strcmp(open->file, path) == 0 || path_is_same_file(open->file, path))
            return fail(parser->error, "%.200s is already being read, so this would never end",
                        path);
    return depth < TAPE_MAX_DEPTH ||
           fail(parser->error, "nested more than %d deep", TAPE_MAX_DEPTH);
}

static bool parse_source(TapeParser *parser) {
    Path path;
    Document document;
    if (!source_scan_path(&parser->scanner, parser->file, &path) ||
        !may_source(parser, path.text) ||
        !parser->loader(path.text, TAPE_MAX_BYTES, &document, parser->error))
        return false;
    TapeParser inner = *parser;
    inner.sourced_by = parser;
    parser->placed = !parse_document(&inner, &document);
    document_free(&document);
    return !parser->placed;
}

bool tape_read(Tape *tape, const Document *document, TapeLoader *loader, Error *error) {
    if (!tape_check_length(document, loader, error)) return false;
    if (!tape->state) {
        tape->state = malloc(sizeof *tape->state);
        if (!tape->state) return fail(error, "out of memory");
        *tape->state = (TapeParseState){
            .speed = 1, .typing_speed = TAPE_SECOND / 20, .wait_timeout = 120LL * TAPE_SECOND};
    }
    TapeParser parser = {.tape = tape,
                         .state = tape->state,
                         .error = error,
                         .loader = loader,
                         .parse_source = parse_source};
    return parse_document(&parser, document);
}

void tape_free(Tape *tape) {
    EACH_STEP (tape, step) free(step->text);
    free(tape->steps.items);
    for (int i = 0; i < tape->files.count; i++) free(tape->files.items[i]);
    free(tape->files.items);
    if (tape->state) {
        free(tape->state->wait_pattern);
        free(tape->state->copied);
        free(tape->state);
    }
    *tape = (Tape){0};
}

bool tape_locate_error(const Step *step, Error *error) {
    return fail_at(error, step->file, step->line, "%s", error->text);
}
