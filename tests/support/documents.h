// Worlds to and from the bytes of their files, in memory.
#pragma once

#include "io/file.h"
#include "io/formats.h"
#include "support/picture.h"

// Named "in".
Document text_document(const char *text);
// The caller frees it.
Document world_document(Format format, const World *world);
// With the built-in materials and seed 1.
ImportOptions plain_import_options(void);

World *must_read(Document document);
World *must_open(const char *path);
// The message must contain `part`.
void assert_refused(Document document, const char *part);
void assert_contains(const char *text, const char *part);

// Every material that a player can paint, in motion.
World *busy_world(uint64_t seed);
// A hero is no cell, but a drawing has one where it stands.
Cell cell_as_drawn(const World *world, int x, int y);
// Hidden ones too.
int count_files(const char *folder);
// Writes past this size fail from now on, as on a full disk. A negative size lifts the limit.
void limit_file_size(long bytes);
