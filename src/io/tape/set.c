#include "io/tape/set.h"

#include "io/numbers.h"
#include "io/suggest.h"
#include "io/tape/set_film.h"
#include "io/tape/set_value.h"

#include <stdlib.h>
#include <strings.h>

typedef enum {
    // How the run starts.
    SET_SEED,
    SET_SCREEN,
    SET_SIZE,
    SET_SCENE,
    SET_GENERATE,
    SET_WORLD,
    SET_PUZZLE,
    SET_MATERIALS,
    SET_VIEWPOINT,
    SET_TICK_RATE,
    SET_GLYPHS,
    SET_PAUSED,
    SET_SKIP_FILES,
    SET_RESTRICTED,
    // These may come anywhere.
    SET_TYPING_SPEED,
    SET_WAIT_TIMEOUT,
    SET_WAIT_PATTERN,
    SET_PLAYBACK_SPEED,
    SET_SHOW_KEYS,
    SET_SHOW_POINTER,
    SET_COUNT,
} TapeSetting;

static const char *const names[] = {
    [SET_SEED] = "Seed",
    [SET_SCREEN] = "Screen",
    [SET_SIZE] = "Size",
    [SET_SCENE] = "Scene",
    [SET_GENERATE] = "Generate",
    [SET_WORLD] = "World",
    [SET_PUZZLE] = "Puzzle",
    [SET_MATERIALS] = "Materials",
    [SET_VIEWPOINT] = "Viewpoint",
    [SET_TICK_RATE] = "TickRate",
    [SET_GLYPHS] = "Glyphs",
    [SET_PAUSED] = "Paused",
    [SET_SKIP_FILES] = "SkipFiles",
    [SET_RESTRICTED] = "Restricted",
    [SET_TYPING_SPEED] = "TypingSpeed",
    [SET_WAIT_TIMEOUT] = "WaitTimeout",
    [SET_WAIT_PATTERN] = "WaitPattern",
    [SET_PLAYBACK_SPEED] = "PlaybackSpeed",
    [SET_SHOW_KEYS] = "ShowKeys",
    [SET_SHOW_POINTER] = "ShowPointer",
    NULL,
};

static bool parse_glyphs(TapeParser *parser) {
    int mode;
    if (!scan_choice(&parser->scanner, glyphs_names, &mode)) return false;
    parser->tape->glyphs = (Glyphs)mode;
    return true;
}

static bool parse_playback_speed(TapeParser *parser) {
    Step step = {.type = STEP_SPEED};
    return scan_decimal(&parser->scanner, 0.01, 1000, "", &step.speed) && parser_add(parser, step);
}

static bool parse_setting(TapeParser *parser, TapeSetting setting) {
    Tape *tape = parser->tape;
    TapeParseState *state = parser->state;
    TapeScanner *scanner = &parser->scanner;
    Error *error = parser->error;
    TapeWord value;
    switch (setting) {
    case SET_SEED:
        tape->seeded = true;
        return scan_value(scanner, value.text, sizeof value.text) &&
               parse_whole(value.text, 0, UINT64_MAX, &tape->seed, error);
    case SET_SCREEN:
        return scan_value(scanner, value.text, sizeof value.text) &&
               parse_screen(value.text, &tape->cols, &tape->rows, error);
    case SET_SIZE:
        return scan_value(scanner, value.text, sizeof value.text) &&
               parse_world_size(value.text, &tape->width, &tape->height, error);
    case SET_SCENE: return parser_add_text(parser, STEP_SCENE, scan_text(scanner));
    case SET_GENERATE: return parser_add_text(parser, STEP_GENERATE, scan_text(scanner));
    case SET_WORLD: return parser_add_text(parser, STEP_WORLD, scan_block(scanner));
    case SET_PUZZLE:
        return scan_peek(scanner) ? parser_add_text(parser, STEP_PUZZLE_NAME, scan_text(scanner))
                                  : parser_add_text(parser, STEP_PUZZLE_TEXT, scan_block(scanner));
    case SET_MATERIALS: return parser_add_text(parser, STEP_MATERIALS, scan_block(scanner));
    case SET_VIEWPOINT: return parser_add_text(parser, STEP_VIEWPOINT, scan_text(scanner));
    case SET_TICK_RATE: return scan_int(scanner, 1, MAX_TICK_RATE, &tape->tick_rate);
    case SET_GLYPHS: return parse_glyphs(parser);
    case SET_PAUSED: return scan_switch(scanner, &tape->paused);
    case SET_RESTRICTED: return scan_switch(scanner, &tape->restricted);
    case SET_SKIP_FILES: return scan_switch(scanner, &tape->skip_files);
    case SET_TYPING_SPEED: return scan_time(scanner, &state->typing_speed);
    case SET_WAIT_TIMEOUT: return scan_time(scanner, &state->wait_timeout);
    case SET_WAIT_PATTERN:
        free(state->wait_pattern);
        state->wait_pattern = parser_pattern(parser);
        return state->wait_pattern != NULL;
    case SET_PLAYBACK_SPEED: return parse_playback_speed(parser);
    case SET_SHOW_KEYS: return scan_switch(scanner, &tape->show_keys);
    case SET_SHOW_POINTER: return scan_switch(scanner, &tape->show_pointer);
    default: return false;
    }
}

const char *tape_setting_name(int index) {
    return index < SET_COUNT ? names[index] : film_setting_name(index - SET_COUNT);
}

bool parse_set(TapeParser *parser) {
    const TapeWord name = scan_word(&parser->scanner);
    Suggestion suggestion = {.typed = name.text};
    const char *known;
    for (int i = 0; (known = tape_setting_name(i)); i++) {
        if (strcasecmp(known, name.text) != 0) continue;
        if (i < SET_TYPING_SPEED && parser->state->begun)
            return fail(parser->error, "%s must come before the first key, click or pause", known);
        return (i < SET_COUNT
                    ? parse_setting(parser, (TapeSetting)i)
                    : film_setting_parse(&parser->scanner, i - SET_COUNT, &parser->tape->film)) ||
               fail(parser->error, "%s: %s", known, parser->error->text);
    }
    for (int i = 0; tape_setting_name(i); i++) suggest_offer(&suggestion, tape_setting_name(i));
    return fail(parser->error, "unknown setting '%s'%s", name.text, suggest_hint(&suggestion));
}
