// Whole files in, and out in one step: a write that fails or is killed leaves the old file.
#pragma once

#include "io/paths.h"
#include "io/text.h"

#include <stdio.h>

// Reads all of a file, or of standard input for "-", and adds a NUL that the size does not count.
// The document's name is `path` itself, not a copy.
bool file_read(const char *path, size_t limit, Document *document, Error *error);
// The same, with a limit that depends on the first few kilobytes.
typedef size_t LimitOf(const Document *beginning);
bool file_read_by_content(const char *path, LimitOf *limit_of, Document *document, Error *error);
void document_free(Document *document);

// A file that appears only once it is complete. Write to `stream` unchecked: the commit reports any
// failure.
typedef struct {
    FILE *stream;
    Path name, target;
    Path temporary; // empty for standard output, a pipe or a device, which are written in place
} AtomicFile;

// "-" is standard output. A symbolic link is followed, and an existing file keeps its mode.
bool atomic_file_begin(AtomicFile *file, const char *path, Error *error);
// Each of these closes the file. A commit flushes it to the disk, then puts it in place.
bool atomic_file_commit(AtomicFile *file, Error *error);
void atomic_file_abandon(AtomicFile *file);
// Commits the file if it is `whole`. Otherwise abandons it, and leaves the error as it is.
bool atomic_file_end(AtomicFile *file, bool whole, Error *error);
// Removes the temporary files that killed processes left in a folder, which ends in a slash.
void atomic_file_clear_leftovers(const char *folder);

// Renames a file that is in the way, as a.tape to a.1.tape. `moved` is empty if there was none.
bool file_move_aside(const char *path, Path *moved, Error *error);

bool file_write(const char *path, const void *bytes, size_t size, Error *error);
