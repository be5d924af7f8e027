#include "io/puzzle.h"

#include "io/materials.h"
#include "io/save.h"
#include "io/tape/embedded_world.h"
#include "io/tape/tape.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <zlib.h>

// The world and the solution are not INI text, so the file is first cut at their headings.
typedef enum { PART_RULES, PART_WORLD, PART_SOLUTION, PARTS } PuzzlePart;

static const char *const headings[PARTS] = {"[puzzle]", "[world]", "[solution]"};

// Each text has an empty line for each line of the file before it, so its lines keep their numbers.
typedef struct {
    char *texts[PARTS];
    long heading_lines[PARTS];
} PuzzleParts;

static bool is_heading(Line line, const char *heading) {
    const char *end = line.text + line.length, *at = text_skip_blanks(line.text, end);
    const size_t length = strlen(heading);
    if ((size_t)(end - at) < length || strncasecmp(at, heading, length) != 0) return false;
    at = text_skip_blanks(at + length, end);
    return at == end || *at == ';' || *at == '#';
}

static PuzzlePart part_begun_by(Line line) {
    PuzzlePart part = PART_RULES;
    while (part < PARTS && !is_heading(line, headings[part])) part++;
    return part;
}

static bool split_parts(const Document *document, PuzzleParts *parts, Error *error) {
    Lines lines;
    if (!lines_begin(&lines, document, error)) return false;
    char *ends[PARTS];
    long written[PARTS] = {0}; // lines
    for (int part = 0; part < PARTS; part++)
        if (!(ends[part] = parts->texts[part] = calloc(document->size + 2, 1)))
            return fail_at(error, document->name, 0, "out of memory");
    PuzzlePart current = PART_RULES;
    for (Line line; lines_next(&lines, &line);) {
        const PuzzlePart begun = part_begun_by(line);
        if (begun < PARTS && parts->heading_lines[begun])
            return fail_at(error, document->name, lines.number, "a second %s", headings[begun]);
        if (begun < PARTS) parts->heading_lines[current = begun] = lines.number;
        while (++written[current] < lines.number) *ends[current]++ = '\n';
        if (begun == PARTS || begun == PART_RULES) {
            memcpy(ends[current], line.text, line.length);
            ends[current] += line.length;
        }
        *ends[current]++ = '\n';
    }
    for (int part = PART_RULES; part <= PART_WORLD; part++)
        if (!parts->heading_lines[part])
            return fail_at(error, document->name, lines.number ? lines.number : 1,
                           "the file ends with no %s section", headings[part]);
    return true;
}

// A drawing's empty lines are rows of air, so it is read without those that number it.
static World *read_world(const char *name, const PuzzleParts *parts, Error *error) {
    const long heading = parts->heading_lines[PART_WORLD];
    const ImportOptions own_size = {.materials = materials_shipped(error), .seed = 1};
    if (!own_size.materials) return NULL;
    World *world = embedded_world_read(parts->texts[PART_WORLD] + heading, &own_size, error);
    if (world) return world;
    // The message begins "its world:LINE: " or "its world: ".
    char *cause = error->text + strcspn(error->text, ":");
    const long line = *cause ? strtol(cause + 1, &cause, 10) : 0;
    fail_at(error, name, heading + line, "%s", *cause ? cause + strspn(cause, ": ") : error->text);
    return NULL;
}

static bool check_solution(const char *name, const char *text, Error *error) {
    Tape tape = {0};
    const bool valid = tape_read(&tape, &(Document){name, text, strlen(text)}, NULL, error);
    tape_free(&tape);
    return valid;
}

// Two files are the same puzzle if they differ only in their line endings or their solutions.
static void identify(Puzzle *puzzle, const PuzzleParts *parts) {
    unsigned long sum = 0;
    for (int part = PART_RULES; part <= PART_WORLD; part++) {
        const char *text = parts->texts[part] + strspn(parts->texts[part], "\n");
        sum = crc32_z(sum, (const uint8_t *)text, strlen(text));
    }
    snprintf(puzzle->id, sizeof puzzle->id, "%s %08lx", puzzle->title, sum);
}

static bool read_parts(Puzzle *puzzle, const Document *document, PuzzleParts *parts, Error *error) {
    const char *name = document->name, *rules = parts->texts[PART_RULES];
    puzzle->text = strndup(document->bytes, document->size);
    if (!puzzle->text) return fail_at(error, name, 0, "out of memory");
    puzzle->world = read_world(name, parts, error);
    if (!puzzle->world ||
        !puzzle_read_rules(puzzle, &(Document){name, rules, strlen(rules)}, error))
        return false;
    identify(puzzle, parts);
    if (!parts->heading_lines[PART_SOLUTION]) return true;
    puzzle->solution = parts->texts[PART_SOLUTION];
    parts->texts[PART_SOLUTION] = NULL;
    return check_solution(name, puzzle->solution, error);
}

Puzzle *puzzle_read(const Document *document, Error *error) {
    PuzzleParts parts = {0};
    Puzzle *puzzle = calloc(1, sizeof *puzzle);
    const bool read =
        puzzle ? split_parts(document, &parts, error) && read_parts(puzzle, document, &parts, error)
               : fail_at(error, document->name, 0, "out of memory");
    for (int part = 0; part < PARTS; part++) free(parts.texts[part]);
    if (read) return puzzle;
    puzzle_free(puzzle);
    return NULL;
}

void puzzle_free(Puzzle *puzzle) {
    if (!puzzle) return;
    world_free(puzzle->world);
    free(puzzle->solution);
    free(puzzle->text);
    free(puzzle);
}

World *puzzle_new_world(const Puzzle *puzzle) {
    return save_copy(puzzle->world, world_materials(puzzle->world), &(Error){0});
}
