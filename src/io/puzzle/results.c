#include "io/puzzle/results.h"

#include "io/file.h"

#include <stdlib.h>

enum { MAX_RESULTS = 10000, MAX_FILE_BYTES = 1 << 20 };

static const char file_name[] = "puzzles.txt";

static PuzzleResult *find(const PuzzleResults *results, const char *id) {
    for (int i = 0; i < results->count; i++)
        if (strcmp(results->items[i].id, id) == 0) return &results->items[i];
    return NULL;
}

int puzzle_results_find(const PuzzleResults *results, const char *id) {
    const PuzzleResult *result = find(results, id);
    return result ? result->cells : -1;
}

bool puzzle_results_note(PuzzleResults *results, const char *id, int cells) {
    PuzzleResult *known = find(results, id), added = {.cells = cells};
    if (known && known->cells <= cells) return false;
    snprintf(added.id, sizeof added.id, "%s", id);
    if (known) *known = added;
    return known || (results->count < MAX_RESULTS && LIST_ADD(*results, added));
}

// Each line is "CELLS ID". One that is not costs only itself.
void puzzle_results_load(PuzzleResults *results) {
    Path path;
    Document document;
    Lines lines;
    Error unused;
    if (!path_in_folder(&path, FOLDER_STATE, file_name, &unused) ||
        !file_read(path.text, MAX_FILE_BYTES, &document, &unused))
        return;
    const bool is_text = lines_begin(&lines, &document, &unused);
    for (Line line; is_text && lines_next(&lines, &line);) {
        char text[PUZZLE_ID_SIZE + 16], *id;
        snprintf(text, sizeof text, "%.*s", (int)line.length, line.text);
        const long cells = strtol(text, &id, 10);
        if (id > text && *id == ' ' && cells >= 0 && cells <= INT32_MAX)
            puzzle_results_note(results, id + 1, (int)cells);
    }
    document_free(&document);
}

bool puzzle_results_save(PuzzleResults *results, Error *error) {
    Path path;
    AtomicFile file;
    puzzle_results_load(results);
    if (!path_in_folder(&path, FOLDER_STATE, file_name, error) ||
        !path_make_folders(path.text, error) || !atomic_file_begin(&file, path.text, error))
        return false;
    for (int i = 0; i < results->count; i++)
        fprintf(file.stream, "%d %s\n", results->items[i].cells, results->items[i].id);
    return atomic_file_commit(&file, error);
}
