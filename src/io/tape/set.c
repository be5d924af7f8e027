#include "io/tape/set.h"

#include "io/numbers.h"
#include "io/suggest.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

// A value may be in quotes or bare.
static bool scan_value(TapeParser *parser, TapeWord *value) {
    if (!scan_peek(&parser->scanner)) return fail(parser->error, "its value is missing");
    char *text = scan_text(&parser->scanner);
    if (!text) return false;
    snprintf(value->text, sizeof value->text, "%s", text);
    free(text);
    return true;
}

static bool scan_switch(TapeParser *parser, bool *on) {
    TapeWord value;
    if (!scan_value(parser, &value)) return false;
    *on = strcasecmp(value.text, "true") == 0 || strcasecmp(value.text, "on") == 0;
    if (*on || strcasecmp(value.text, "false") == 0 || strcasecmp(value.text, "off") == 0)
        return true;
    return fail(parser->error, "expected true or false, not '%s'", value.text);
}

static bool scan_decimal(TapeParser *parser, double least, double most, double *number) {
    TapeWord value;
    if (!scan_value(parser, &value)) return false;
    const char *rest = parse_decimal(value.text, number);
    if (rest && !*rest && *number >= least && *number <= most) return true;
    return fail(parser->error, "expected a number from %g to %g, not '%s'", least, most,
                value.text);
}

static bool scan_glyphs(TapeParser *parser, Glyphs *glyphs) {
    TapeWord value;
    if (!scan_value(parser, &value)) return false;
    if (glyphs_find(value.text, glyphs)) return true;
    return fail(parser->error, "expected ascii, blocks, fine or pixels, not '%s'", value.text);
}

// VHS's looks and shell mean nothing here.
static bool skip_value(TapeParser *parser) {
    if (scan_peek(&parser->scanner) == '{') return scan_braces(&parser->scanner);
    TapeWord value;
    if (!scan_value(parser, &value)) return false;
    scan_take(&parser->scanner, '%');
    return true;
}

typedef enum {
    // How the run starts.
    SET_SEED,
    SET_SCREEN,
    SET_SIZE,
    SET_SCENE,
    SET_GENERATE,
    SET_WORLD,
    SET_MATERIALS,
    SET_VIEWPOINT,
    SET_TICK_RATE,
    SET_GLYPHS,
    SET_PAUSED,
    SET_SKIP_FILES,
    // These may come anywhere.
    SET_TYPING_SPEED,
    SET_WAIT_TIMEOUT,
    SET_WAIT_PATTERN,
    SET_FRAMERATE,
    SET_PLAYBACK_SPEED,
    SET_SHOW_KEYS,
    SET_SHOW_POINTER,
    SET_IGNORED,
} TapeSetting;

static const char *const names[] = {
    [SET_SEED] = "Seed",
    [SET_SCREEN] = "Screen",
    [SET_SIZE] = "Size",
    [SET_SCENE] = "Scene",
    [SET_GENERATE] = "Generate",
    [SET_WORLD] = "World",
    [SET_MATERIALS] = "Materials",
    [SET_VIEWPOINT] = "Viewpoint",
    [SET_TICK_RATE] = "TickRate",
    [SET_GLYPHS] = "Glyphs",
    [SET_PAUSED] = "Paused",
    [SET_SKIP_FILES] = "SkipFiles",
    [SET_TYPING_SPEED] = "TypingSpeed",
    [SET_WAIT_TIMEOUT] = "WaitTimeout",
    [SET_WAIT_PATTERN] = "WaitPattern",
    [SET_FRAMERATE] = "Framerate",
    [SET_PLAYBACK_SPEED] = "PlaybackSpeed",
    [SET_SHOW_KEYS] = "ShowKeys",
    [SET_SHOW_POINTER] = "ShowPointer",
    [SET_IGNORED] = "Shell",
    "FontFamily",
    "FontSize",
    "LetterSpacing",
    "LineHeight",
    "Theme",
    "Width",
    "Height",
    "Padding",
    "Margin",
    "MarginFill",
    "WindowBar",
    "WindowBarSize",
    "BorderRadius",
    "LoopOffset",
    "CursorBlink",
    NULL,
};

static bool parse_setting(TapeParser *parser, TapeSetting setting) {
    Tape *tape = parser->tape;
    TapeParseState *state = parser->state;
    TapeScanner *scanner = &parser->scanner;
    Error *error = parser->error;
    TapeWord value;
    switch (setting) {
    case SET_SEED:
        tape->seeded = true;
        return scan_value(parser, &value) &&
               parse_whole(value.text, 0, UINT64_MAX, &tape->seed, error);
    case SET_SCREEN:
        return scan_value(parser, &value) &&
               parse_screen(value.text, &tape->cols, &tape->rows, error);
    case SET_SIZE:
        return scan_value(parser, &value) &&
               parse_world_size(value.text, &tape->width, &tape->height, error);
    case SET_SCENE: return parser_add_text(parser, STEP_SCENE, scan_text(scanner));
    case SET_GENERATE: return parser_add_text(parser, STEP_GENERATE, scan_text(scanner));
    case SET_WORLD: return parser_add_text(parser, STEP_WORLD, scan_block(scanner));
    case SET_MATERIALS: return parser_add_text(parser, STEP_MATERIALS, scan_block(scanner));
    case SET_VIEWPOINT: return parser_add_text(parser, STEP_VIEWPOINT, scan_text(scanner));
    case SET_TICK_RATE: return scan_int(scanner, 1, MAX_TICK_RATE, &tape->tick_rate);
    case SET_GLYPHS: return scan_glyphs(parser, &tape->glyphs);
    case SET_PAUSED: return scan_switch(parser, &tape->paused);
    case SET_SKIP_FILES: return scan_switch(parser, &tape->skip_files);
    case SET_TYPING_SPEED: return scan_time(scanner, &state->typing_speed);
    case SET_WAIT_TIMEOUT: return scan_time(scanner, &state->wait_timeout);
    case SET_WAIT_PATTERN:
        free(state->wait_pattern);
        state->wait_pattern = parser_pattern(parser);
        return state->wait_pattern != NULL;
    case SET_FRAMERATE: return scan_decimal(parser, 0.1, 1000, &tape->framerate);
    case SET_PLAYBACK_SPEED: return scan_decimal(parser, 0.01, 1000, &tape->playback_speed);
    case SET_SHOW_KEYS: return scan_switch(parser, &tape->show_keys);
    case SET_SHOW_POINTER: return scan_switch(parser, &tape->show_pointer);
    default: return skip_value(parser);
    }
}

const char *tape_setting_name(int index) {
    return names[index];
}

bool parse_set(TapeParser *parser) {
    const TapeWord name = scan_word(&parser->scanner);
    Suggestion suggestion = {.typed = name.text};
    for (int i = 0; names[i]; i++) {
        if (strcasecmp(names[i], name.text) != 0) continue;
        if (i < SET_TYPING_SPEED && parser->state->begun)
            return fail(parser->error, "%s must come before the first key, click or pause",
                        names[i]);
        return parse_setting(parser, i < SET_IGNORED ? (TapeSetting)i : SET_IGNORED) ||
               fail(parser->error, "%s: %s", names[i], parser->error->text);
    }
    for (int i = 0; tape_setting_name(i); i++) suggest_offer(&suggestion, tape_setting_name(i));
    return fail(parser->error, "unknown setting '%s'%s", name.text, suggest_hint(&suggestion));
}
