// A tape once it is parsed: its settings, and a flat list of steps.
#pragma once

#include "core/scree.h"
#include "io/event.h"
#include "io/film/style.h"
#include "io/glyphs.h"
#include "io/text.h"

enum {
    // A tape's times are exact both in milliseconds and in beats.
    TAPE_SECOND = 60000,
    TAPE_BEAT = TAPE_SECOND / 60,

    TAPE_MAX_BYTES = 1 << 28, // with all that it sources
    TAPE_MAX_DEPTH = 16,      // of Source, and of Repeat
    TAPE_MAX_FILES = 10000,
    TAPE_MAX_STEPS = 1 << 24,
    TAPE_MAX_ACTIONS = 100000000,
};

#define RECORDING_HEADING "# Recorded by scree"

typedef enum {
    STEP_EVENT,   // `event`, `count` times, each followed by `time`
    STEP_TYPE,    // each character of `text` as an event of that type, followed by `time`
    STEP_DRAG,    // the pointer to `event`'s place, over `time`
    STEP_SLEEP,   // for `time`
    STEP_COMMAND, // `text` as a line of the prompt
    STEP_BIND,    // the same, whenever `event`'s key is pressed
    STEP_ACTION,  // of a player in a shared room, in `text`
    STEP_CAPTION,
    STEP_WAIT_STILL, // these three give up after `time`
    STEP_WAIT_LINE,  // for the pattern in `text`
    STEP_WAIT_SCREEN,
    STEP_GLIDE, // what the next steps do to the camera is shown gradually, over `time`
    STEP_SPEED, // of playback
    STEP_SCREENSHOT,
    STEP_HIDE,
    STEP_SHOW,
    STEP_REPEAT, // `count` times
    STEP_END_REPEAT,
    STEP_OPEN,   // the world in `text`
    STEP_STAMP,  // the same, to the clipboard
    STEP_LIMIT,  // to `count` ticks
    STEP_EXPECT, // the hash in `text`

    // These say how the run starts and ends, and playing passes over them.
    STEP_OUTPUT,
    STEP_SCENE,
    STEP_GENERATE,
    STEP_WORLD,
    STEP_PUZZLE_NAME,
    STEP_PUZZLE_TEXT,
    STEP_MATERIALS,
    STEP_VIEWPOINT,
} StepType;

// An event's col and row are AT_POINTER where the tape gives no place.
enum { AT_POINTER = -1 };

typedef struct {
    StepType type;
    int count;
    union {
        int64_t time;
        double speed;
    };
    Event event;
    int line;
    bool ends_command; // it is the last step that its command made
    const char *file;
    char *text; // or NULL
} Step;

// All zeros is an empty tape. A number that the tape does not set stays 0.
typedef struct {
    LIST(Step) steps;
    LIST(char *) files;  // the name of each document that was read
    double length;       // of time, but for its waits
    double shown_length; // the same as a film has it: after PlaybackSpeed, and with nothing hidden

    bool seeded;
    uint64_t seed;
    int cols, rows, width, height, tick_rate;
    Glyphs glyphs;
    FilmStyle film;
    char recorded_by[16]; // the version of scree that recorded it, or ""
    bool show_keys, show_pointer, paused, skip_files, restricted;

    struct TapeParseState *state;
} Tape;

#define EACH_STEP(tape, step)                                                                      \
    for (const Step *(step) = (tape)->steps.items;                                                 \
         (step) && (step) < (tape)->steps.items + (tape)->steps.count; (step)++)

// How Source gets a tape: file_read will do.
typedef bool TapeLoader(const char *path, size_t limit, Document *document, Error *error);
