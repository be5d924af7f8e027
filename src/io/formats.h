// The files that hold a world: read by their content, written by their ending.
#pragma once

#include "io/file_kind.h"
#include "io/import.h"

#include <stdio.h>

typedef enum {
    FORMAT_SAVE,
    FORMAT_DRAWING,
    FORMAT_TILEMAP,
    FORMAT_PNG,
    FORMAT_GIF,
    FORMAT_MP4,
    FORMAT_WEBM,
    FORMAT_FRAMES, // a folder of PNGs, whose name ends in a slash
    FORMAT_CAST,
    FORMAT_ASCII, // the screen as text, after each command of a tape
    FORMAT_COUNT,
} Format;

// By the ending in any letter case; "-" is a drawing. The error names the endings that work.
bool format_of_path(const char *path, Format *format, Error *error);
// Has it the ending of a format that can be read?
bool format_may_hold_world(const char *name);
FileKind format_file_kind(Format format);
Format format_of_content(const Document *document);

// As file_read, within the limit of the format that the file turns out to be.
bool format_load(const char *path, Document *document, Error *error);
// Both give a world of the size that the opening asks for, if any, or NULL. "-" is standard input.
World *format_read(const Document *document, const ImportOptions *options, Error *error);
World *format_open(const char *path, const ImportOptions *options, Error *error);

// Is the format made from the world alone? The others need the view's pixels or glyphs.
bool format_is_plain(Format format);
// Both take only plain formats.
bool format_write(Format format, const World *world, FILE *stream, Error *error);
bool format_save(Format format, const World *world, const char *path, Error *error);

// True for a drawing or a tile map, and then the note says what the format drops of this world.
bool format_describe_loss(Format format, const World *world, const char *path, Error *note);
// Refuses an output that would replace the input with a lossy format. `input` may be NULL.
bool format_check_overwrite(const char *input, const char *output, Error *error);
