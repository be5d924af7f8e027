// The command line. One table gives the parser and --help.
#pragma once

#include "core/scree.h"
#include "io/error.h"

#include <stdint.h>
#include <stdio.h>

typedef LIST(const char *) StringList;

typedef struct {
    int width, height;
} OptionSize;

typedef struct {
    bool given;
    uint64_t value;
} OptionalNumber;

typedef struct {
    const char *program; // as it was called
    const char *file, *scene, *generate, *pour, *puzzle;
    bool resume;
    OptionSize size;
    OptionalNumber seed;
    StringList materials;

    int tick_rate, fps, threads;
    int glyphs, color; // Glyphs and ColorChoice
    long bandwidth;
    bool paused, restricted;

    const char *host, *join, *name, *invite, *close;
    StringList allowed;
    bool watch, rooms;

    const char *script, *record, *demo;
    StringList lines;
    bool lines_first; // -e came before --script or --demo
    bool solution, screensaver, show_keys;

    bool headless;
    OptionSize screen;
    OptionalNumber ticks;
    StringList outputs;
    const char *stats;

    bool list_scenes, list_demos, list_puzzles, list_materials, help, version;
} Options;

#define NO_OPTIONS ((Options){.glyphs = -1, .color = -1})
#define TOUR "tour"

typedef struct {
    const char *name; // NULL for a heading, and for an option that is only a letter
    char letter;
    const char *argument; // such as "FILE", or "[NAME]" if optional; NULL if it takes none
    const char *help;     // NULL after the last
    bool (*parse)(const char *text, void *field, Error *error);
    size_t offset; // of the field in Options
} Option;

enum { MAX_OPTIONS = 64 };

extern const Option option_table[];

// False on wrong usage. Free the options either way.
bool options_parse(Options *options, int argc, char **argv, Error *error);
void options_free(Options *options);
// Sets one option by its long name. The error holds the cause alone.
bool options_set(Options *options, const char *name, const char *value, Error *error);
// Refuses options that contradict each other, or that would lose a file.
bool options_check(const Options *options, Error *error);
// Fails if to write there would replace the script, the poured text or a materials file.
bool options_check_not_an_input(const Options *options, const char *written, Error *error);
bool options_have_tape(const Options *options);
// Do they give a world to start from, in place of an empty one?
bool options_name_world(const Options *options);
bool options_read_stdin(const Options *options);
