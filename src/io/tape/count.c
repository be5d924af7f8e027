#include "io/tape/count.h"

#include "io/file.h"
#include "io/tape/commands.h"
#include "io/tape/source.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { CACHE_SIZE = 1 << 10, IS_SOURCE = -1 };

// A long tape repeats a few words.
typedef struct {
    uint64_t hash;
    int steps;
} KnownWord;

typedef struct {
    TapeLoader *loader;
    Error *error;
    int64_t steps;
    size_t bytes;
    int files, depth;
    KnownWord known[CACHE_SIZE];
} TapeCounter;

static bool count_document(TapeCounter *counter, const Document *document);

// A pipe could not be read a second time.
static bool count_source(TapeCounter *counter, const char *from, Line rest) {
    Error ignored;
    TapeScanner scanner = {.at = rest.text, .end = rest.text + rest.length, .error = &ignored};
    Path path;
    struct stat status;
    Document document;
    if (!counter->loader || counter->depth == TAPE_MAX_DEPTH || ++counter->files > TAPE_MAX_FILES ||
        counter->bytes > TAPE_MAX_BYTES || !source_scan_path(&scanner, from, &path) ||
        stat(path.text, &status) != 0 || !S_ISREG(status.st_mode) ||
        !counter->loader(path.text, TAPE_MAX_BYTES, &document, &ignored))
        return true;
    counter->depth++;
    const bool within = count_document(counter, &document);
    counter->depth--;
    document_free(&document);
    return within;
}

static bool ends_word(char character) {
    return character <= ' ' || character == '@' || character == '"' || character == '#';
}

// Steps over a word, and gives the steps that it makes if it is a command.
static int take_word(TapeCounter *counter, const char **at, const char *end) {
    const char *start = *at, *stop = start;
    uint64_t hash = 1;
    do hash = (hash ^ (uint8_t)*stop++) * 0x100000001b3U;
    while (stop < end && !ends_word(*stop));
    *at = stop;
    if (*start < 'A') return 0;
    KnownWord *known = &counter->known[(hash >> 20) % CACHE_SIZE];
    if (known->hash == hash) return known->steps;
    TapeWord word = {""};
    memcpy(word.text, start, min_size((size_t)(stop - start), sizeof word.text - 1));
    *known = (KnownWord){hash, strcasecmp(word.text, "Source") ? command_steps(word) : IS_SOURCE};
    return known->steps;
}

static bool count_line(TapeCounter *counter, const char *file, Line line) {
    const char *end = line.text + line.length;
    for (const char *at = line.text; at < end && *at != '#' && *at != '|';) {
        if (*at == ' ') {
            at++;
        } else if (*at == '"' || *at == '\'' || *at == '`' || *at == '/') {
            const char *close = memchr(at + 1, *at, (size_t)(end - at - 1));
            at = close ? close + 1 : end;
        } else if (text_blank(at, end)) {
            at += text_blank(at, end);
        } else {
            const int steps = take_word(counter, &at, end);
            if (steps != IS_SOURCE)
                counter->steps += steps;
            else if (!count_source(counter, file, (Line){at, (size_t)(end - at)}))
                return false;
        }
    }
    return true;
}

static bool count_document(TapeCounter *counter, const Document *document) {
    Lines lines;
    Error ignored;
    if (!lines_begin(&lines, document, &ignored)) return true;
    counter->bytes += document->size;
    for (Line line; lines_next(&lines, &line);) {
        if (!count_line(counter, document->name, line)) return false;
        if (counter->steps > TAPE_MAX_STEPS)
            return fail_at(counter->error, document->name, lines.number,
                           "a tape has at most 16 million commands");
    }
    return true;
}

bool tape_check_length(const Document *document, TapeLoader *loader, Error *error) {
    return count_document(&(TapeCounter){.loader = loader, .error = error}, document);
}
