#include "io/tape/commands.h"

#include "io/keys.h"
#include "io/numbers.h"
#include "io/tape/set.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DRAG_TIME = TAPE_SECOND / 2, HASH_DIGITS = 16 };

typedef struct {
    const char *name;
    bool (*parse)(TapeParser *parser);
    int variant; // for a function that reads several commands: a StepType, EventType or Button
} TapeKeyword;

static const TapeKeyword *find_keyword(const char *name);

static bool add_event(TapeParser *parser, Event event) {
    return parser_add(parser, (Step){.type = STEP_EVENT, .count = 1, .event = event});
}

// Keys

static bool scan_repeats(TapeParser *parser, Step *step) {
    *step = (Step){.type = STEP_EVENT, .count = 1, .time = parser->state->typing_speed};
    if (!scan_pace(&parser->scanner, &step->time)) return false;
    return !scan_at_number(&parser->scanner) ||
           scan_int(&parser->scanner, 0, TAPE_MAX_ACTIONS, &step->count);
}

static bool parse_key(TapeParser *parser, Key key) {
    Step step;
    if (!scan_repeats(parser, &step)) return false;
    step.event = (Event){.type = EVENT_KEY, .key = key};
    return parser_add(parser, step);
}

// KeyDown and KeyUp take no time.
static bool parse_key_change(TapeParser *parser) {
    Event event = {.type = (EventType)parser->variant, .held = parser->variant == EVENT_KEY};
    char *name = scan_text(&parser->scanner);
    if (!name) return false;
    const bool known =
        key_parse(name, &event.key) || fail(parser->error, "unknown key '%.40s'", name);
    free(name);
    return known && add_event(parser, event);
}

// A lone character is no command: it needs Type.
static bool find_key(TapeWord word, Key *key) {
    return word.text[utf8_decode(word.text, key)] && key_parse(word.text, key);
}

static bool at_bare_text(const TapeParser *parser) {
    TapeScanner ahead = parser->scanner;
    const TapeWord word = scan_word(&ahead);
    Key key;
    return *word.text && !find_keyword(word.text) && !find_key(word, &key);
}

// Several texts are joined by spaces. A bare word after a quoted text is a misspelt command.
static char *scan_texts(TapeParser *parser) {
    char *joined = NULL;
    size_t size;
    FILE *stream = open_memstream(&joined, &size);
    if (!stream) return fail(parser->error, "out of memory"), NULL;
    const bool bare = !scan_at_quote(&parser->scanner);
    bool good;
    for (const char *gap = "";; gap = " ") {
        char *text = scan_text(&parser->scanner);
        good = text != NULL;
        if (good) fprintf(stream, "%s%s", gap, text);
        free(text);
        if (!good || !(scan_at_quote(&parser->scanner) || (bare && at_bare_text(parser)))) break;
    }
    if (fclose(stream) != 0) good = fail(parser->error, "out of memory");
    if (good) return joined;
    free(joined);
    return NULL;
}

static bool parse_type(TapeParser *parser) {
    Step step = {.type = STEP_TYPE, .event.type = (EventType)parser->variant};
    if (step.event.type == EVENT_KEY) step.time = parser->state->typing_speed;
    if (!scan_pace(&parser->scanner, &step.time)) return false;
    step.text = scan_texts(parser);
    return step.text && parser_add(parser, step);
}

static bool parse_copy(TapeParser *parser) {
    free(parser->state->copied);
    parser->state->copied = scan_texts(parser);
    return parser->state->copied != NULL;
}

static bool parse_paste(TapeParser *parser) {
    if (scan_at_quote(&parser->scanner) || scan_peek(&parser->scanner) == '@')
        return parse_type(parser);
    const char *copied = parser->state->copied;
    if (!copied)
        return fail(parser->error, "there is nothing to paste: give a text, or use Copy first");
    const Step step = {.type = STEP_TYPE, .event.type = EVENT_PASTE, .text = strdup(copied)};
    return step.text ? parser_add(parser, step) : fail(parser->error, "out of memory");
}

// The mouse

// A fraction gives the place within the character.
static bool scan_coordinate(TapeParser *parser, int limit, int *whole, uint8_t *part, bool *exact) {
    TapeScanner ahead = parser->scanner;
    const TapeWord word = scan_word(&ahead);
    if (!strchr(word.text, '.')) return scan_int(&parser->scanner, 0, limit - 1, whole);
    double number;
    const char *rest = parse_decimal(word.text, &number);
    if (!rest || *rest || number >= limit)
        return fail(parser->error, "expected a number below %d, not '%s'", limit, word.text);
    parser->scanner = ahead;
    *whole = (int)number;
    *part = (uint8_t)((number - *whole) * (UINT8_MAX + 1));
    *exact = true;
    return true;
}

static bool scan_place(TapeParser *parser, Event *event) {
    if (!scan_peek(&parser->scanner)) return fail(parser->error, "a column and row are missing");
    return scan_coordinate(parser, SCREEN_MAX_COLS, &event->col, &event->part_col, &event->exact) &&
           scan_coordinate(parser, SCREEN_MAX_ROWS, &event->row, &event->part_row, &event->exact);
}

static bool scan_optional_place(TapeParser *parser, Event *event) {
    event->col = event->row = AT_POINTER;
    return !scan_at_number(&parser->scanner) || scan_place(parser, event);
}

static bool parse_mouse_down(TapeParser *parser) {
    Event event = {.type = EVENT_PRESS, .button = (Button)parser->variant};
    return scan_place(parser, &event) && add_event(parser, event);
}

static bool parse_mouse_move(TapeParser *parser) {
    Step step = {.type = STEP_DRAG};
    return scan_pace(&parser->scanner, &step.time) && scan_place(parser, &step.event) &&
           parser_add(parser, step);
}

static bool parse_mouse_up(TapeParser *parser) {
    Event event = {.type = EVENT_RELEASE};
    return scan_optional_place(parser, &event) && add_event(parser, event);
}

static bool add_release(TapeParser *parser, int64_t pause) {
    const Event event = {.type = EVENT_RELEASE, .col = AT_POINTER, .row = AT_POINTER};
    return parser_add(parser,
                      (Step){.type = STEP_EVENT, .count = 1, .time = pause, .event = event});
}

static bool parse_click(TapeParser *parser) {
    Step hold = {.type = STEP_SLEEP};
    if (!scan_pace(&parser->scanner, &hold.time) || !parse_mouse_down(parser)) return false;
    if (!hold.time) return add_release(parser, parser->state->typing_speed);
    return parser_add(parser, hold) && add_release(parser, 0);
}

static bool parse_drag(TapeParser *parser) {
    Step move = {.type = STEP_DRAG, .time = DRAG_TIME};
    return scan_pace(&parser->scanner, &move.time) && parse_mouse_down(parser) &&
           scan_place(parser, &move.event) && parser_add(parser, move) && add_release(parser, 0);
}

static bool parse_scroll(TapeParser *parser) {
    Step step;
    if (!scan_repeats(parser, &step)) return false;
    step.event.type = (EventType)parser->variant;
    return scan_optional_place(parser, &step.event) && parser_add(parser, step);
}

static bool parse_resize(TapeParser *parser) {
    Event event = {.type = EVENT_RESIZE};
    return parse_screen(scan_word(&parser->scanner).text, &event.col, &event.row, parser->error) &&
           add_event(parser, event);
}

// The camera

static bool add_command(TapeParser *parser, const char *name, const char *argument) {
    char line[2 * sizeof(TapeWord)];
    snprintf(line, sizeof line, "%s %s", name, argument);
    char *text = strdup(line);
    return text ? parser_add_text(parser, STEP_COMMAND, text)
                : fail(parser->error, "out of memory");
}

static bool parse_centre(TapeParser *parser) {
    Point cell;
    if (!scan_int(&parser->scanner, 0, WORLD_MAX_SIDE - 1, &cell.x) ||
        !scan_int(&parser->scanner, 0, WORLD_MAX_SIDE - 1, &cell.y))
        return false;
    TapeWord place;
    snprintf(place.text, sizeof place.text, "%d %d", cell.x, cell.y);
    return add_command(parser, "pan", place.text);
}

// Pan and Zoom are the commands of those names, and a pause over which the picture catches up.
static bool parse_glide(TapeParser *parser) {
    const bool zooms = parser->variant;
    Step step = {.type = STEP_GLIDE, .time = TAPE_SECOND};
    if (!scan_pace(&parser->scanner, &step.time) || !parser_add(parser, step)) return false;
    if (zooms && !scan_peek(&parser->scanner))
        return fail(parser->error, "a scale is missing, such as 4, 1/2 or fit");
    if (zooms && !add_command(parser, "zoom", scan_word(&parser->scanner).text)) return false;
    step.type = STEP_SLEEP;
    return ((zooms && !scan_at_number(&parser->scanner)) || parse_centre(parser)) &&
           parser_add(parser, step);
}

// Time

enum { MAX_LIMIT_TICKS = 1000000 };

static bool parse_limit(TapeParser *parser) {
    Step step = {.type = STEP_LIMIT};
    return scan_int(&parser->scanner, 1, MAX_LIMIT_TICKS, &step.count) && parser_add(parser, step);
}

static bool parse_sleep(TapeParser *parser) {
    Step step = {.type = (StepType)parser->variant};
    return scan_time(&parser->scanner, &step.time) && parser_add(parser, step);
}

static bool take_still(TapeParser *parser) {
    TapeScanner ahead = parser->scanner;
    if (strcasecmp(scan_word(&ahead).text, "Still") != 0) return false;
    parser->scanner = ahead;
    return true;
}

// With no pattern VHS waits for the shell's prompt, which here means a world at rest.
static bool parse_wait(TapeParser *parser) {
    Step step = {.type = (StepType)parser->variant, .time = parser->state->wait_timeout};
    if (!scan_pace(&parser->scanner, &step.time)) return false;
    if (take_still(parser)) step.type = STEP_WAIT_STILL;
    if (!scan_pace(&parser->scanner, &step.time)) return false;
    if (step.type == STEP_WAIT_STILL) return parser_add(parser, step);

    if (scan_peek(&parser->scanner) == '/' || scan_at_quote(&parser->scanner)) {
        step.text = parser_pattern(parser);
        if (!step.text) return false;
    } else if (at_bare_text(parser)) {
        const TapeWord word = scan_word(&parser->scanner);
        Suggestion suggestion = {.typed = word.text};
        suggest_offer(&suggestion, "Still");
        return fail(parser->error, "expected Still or a /pattern/, not '%s'%s", word.text,
                    suggest_hint(&suggestion));
    } else if (parser->state->wait_pattern) {
        step.text = strdup(parser->state->wait_pattern);
        if (!step.text) return fail(parser->error, "out of memory");
    } else {
        step.type = STEP_WAIT_STILL;
    }
    return parser_add(parser, step);
}

// The rest

static bool parse_plain(TapeParser *parser) {
    return parser_add(parser, (Step){.type = (StepType)parser->variant});
}

static bool parse_text(TapeParser *parser) {
    return parser_add_text(parser, (StepType)parser->variant, scan_text(&parser->scanner));
}

static bool parse_bind(TapeParser *parser) {
    Step step = {.type = STEP_BIND};
    char *name = scan_text(&parser->scanner);
    if (!name) return false;
    const bool known =
        key_parse(name, &step.event.key) || fail(parser->error, "unknown key '%.40s'", name);
    free(name);
    step.text = known ? scan_text(&parser->scanner) : NULL;
    return step.text && parser_add(parser, step);
}

static bool parse_block(TapeParser *parser) {
    return parser_add_text(parser, (StepType)parser->variant, scan_block(&parser->scanner));
}

static bool skip_text(TapeParser *parser) {
    char *text = scan_text(&parser->scanner);
    if (!text) return false;
    free(text);
    return true;
}

static bool skip_name_and_text(TapeParser *parser) {
    scan_word(&parser->scanner);
    return skip_text(parser);
}

// As in VHS, the outputs of a tape that is sourced are not written.
static bool parse_output(TapeParser *parser) {
    return parser->sourced_by ? skip_text(parser) : parse_text(parser);
}

static bool parse_source(TapeParser *parser) {
    return parser->parse_source(parser);
}

static bool parse_expect(TapeParser *parser) {
    if (!parse_text(parser)) return false;
    const char *hash = parser->tape->steps.items[parser->tape->steps.count - 1].text;
    if (strlen(hash) == HASH_DIGITS && !hash[strspn(hash, "0123456789abcdefABCDEF")]) return true;
    return fail(parser->error, "expected a hash as --stats gives it, not '%.40s'", hash);
}

static const TapeKeyword keywords[] = {
    {"Type", parse_type, EVENT_KEY},
    {"KeyDown", parse_key_change, EVENT_KEY},
    {"KeyUp", parse_key_change, EVENT_KEY_UP},
    {"Sleep", parse_sleep, STEP_SLEEP},
    {"MouseMove", parse_mouse_move, 0},
    {"MouseDown", parse_mouse_down, BUTTON_LEFT},
    {"RightMouseDown", parse_mouse_down, BUTTON_RIGHT},
    {"MiddleMouseDown", parse_mouse_down, BUTTON_MIDDLE},
    {"MouseUp", parse_mouse_up, 0},
    {"Click", parse_click, BUTTON_LEFT},
    {"RightClick", parse_click, BUTTON_RIGHT},
    {"MiddleClick", parse_click, BUTTON_MIDDLE},
    {"Drag", parse_drag, BUTTON_LEFT},
    {"RightDrag", parse_drag, BUTTON_RIGHT},
    {"MiddleDrag", parse_drag, BUTTON_MIDDLE},
    {"ScrollUp", parse_scroll, EVENT_WHEEL_UP},
    {"ScrollDown", parse_scroll, EVENT_WHEEL_DOWN},
    {"Resize", parse_resize, 0},
    {"Pan", parse_glide, false},
    {"Zoom", parse_glide, true},
    {"Copy", parse_copy, 0},
    {"Paste", parse_paste, EVENT_PASTE},
    {"Command", parse_text, STEP_COMMAND},
    {"Bind", parse_bind, 0},
    {"Caption", parse_text, STEP_CAPTION},
    {"Wait", parse_wait, STEP_WAIT_LINE},
    {"Wait+Line", parse_wait, STEP_WAIT_LINE},
    {"Wait+Screen", parse_wait, STEP_WAIT_SCREEN},
    {"Wait+Still", parse_wait, STEP_WAIT_STILL},
    {"Screenshot", parse_text, STEP_SCREENSHOT},
    {"Output", parse_output, STEP_OUTPUT},
    {"Hide", parse_plain, STEP_HIDE},
    {"Show", parse_plain, STEP_SHOW},
    {"Open", parse_block, STEP_OPEN},
    {"Stamp", parse_block, STEP_STAMP},
    {"Limit", parse_limit, 0},
    {"Action", parse_text, STEP_ACTION},
    {"Expect", parse_expect, STEP_EXPECT},
    {"Set", parse_set, 0},
    {"Source", parse_source, 0},
    {"Repeat", parse_repeat, 0},
    {"EndRepeat", parse_end_repeat, 0},
    {"Require", skip_text, 0},
    {"Env", skip_name_and_text, 0},
    {NULL, NULL, 0},
};

static const TapeKeyword *find_keyword(const char *name) {
    for (const TapeKeyword *keyword = keywords; keyword->name; keyword++)
        if (strcasecmp(keyword->name, name) == 0) return keyword;
    return NULL;
}

const char *tape_command_name(int index) {
    return keywords[index].name;
}

int command_steps(TapeWord word) {
    const TapeKeyword *keyword = find_keyword(word.text);
    Key key;
    if (!keyword) return find_key(word, &key);
    return keyword->parse == parse_drag ? 3 : keyword->parse == parse_click ? 2 : 1;
}

bool parse_command(TapeParser *parser) {
    const TapeWord word = scan_word(&parser->scanner);
    const TapeKeyword *keyword = find_keyword(word.text);
    Key key;
    if (keyword || find_key(word, &key)) {
        parser->variant = keyword ? keyword->variant : 0;
        if (keyword ? keyword->parse(parser) : parse_key(parser, key)) return true;
        return !parser->placed && fail(parser->error, "%s: %s", word.text, parser->error->text);
    }
    Suggestion suggestion = {.typed = word.text};
    for (int i = 0; tape_command_name(i); i++) suggest_offer(&suggestion, tape_command_name(i));
    key_suggest(&suggestion);
    return fail(parser->error, "unknown command '%s'%s", word.text, suggest_hint(&suggestion));
}
