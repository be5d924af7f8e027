#include "io/puzzle/builtin.h"

#include "io/catalogue.h"
#include "io/file.h"
#include "io/puzzle/descent.h"

#include <stdlib.h>
#include <unistd.h>

static Puzzle *make_descent(const Document *beginning, uint64_t seed, Error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) return fail(error, "out of memory"), NULL;
    fputs(beginning->bytes, stream);
    bool written = descent_write(seed, stream, error);
    if (fclose(stream) != 0) written = fail(error, "out of memory");
    Puzzle *puzzle = written ? puzzle_read(&(Document){beginning->name, text, size}, error) : NULL;
    free(text);
    return puzzle;
}

Puzzle *puzzle_builtin(const char *name, uint64_t seed, Error *error) {
    CatalogueEntry entry;
    if (!catalogue_find(CATALOGUE_PUZZLES, name, &entry, error)) return NULL;
    Puzzle *puzzle = strcmp(entry.name, "descent") == 0 ? make_descent(&entry.document, seed, error)
                                                        : puzzle_read(&entry.document, error);
    if (puzzle) snprintf(puzzle->id, sizeof puzzle->id, "%s", entry.name);
    return puzzle;
}

Puzzle *puzzle_open(const char *name, uint64_t seed, Error *error) {
    CatalogueEntry entry;
    const bool is_path = strpbrk(name, "./") || strcmp(name, "-") == 0 || access(name, F_OK) == 0;
    if (catalogue_find(CATALOGUE_PUZZLES, name, &entry, error))
        return puzzle_builtin(name, seed, error);
    Document document;
    if (!is_path || !file_read(name, PUZZLE_MAX_BYTES, &document, error)) return NULL;
    Puzzle *puzzle = puzzle_read(&document, error);
    document_free(&document);
    return puzzle;
}
