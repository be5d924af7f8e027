#include "tui/decoder.h"

#include "io/keys.h"
#include "io/utf8.h"

#include <math.h>
#include <string.h>

enum { ESC = 0x1b, MAX_PLACE = 9999, KEYBOARD_RELEASES = 2 };
// The bits of a mouse report's first number.
enum { MOUSE_BUTTON = 3, MOUSE_MOTION = 32, MOUSE_WHEEL = 64, MOUSE_EXTRA = 128 | 256 };

static const double ESCAPE_SECONDS = 0.1, LATE_BRACKET_SECONDS = 1, PASTE_SECONDS = 2;

// What the held bytes are.
typedef enum { UNFINISHED, FINISHED, MALFORMED } ParseResult;

// An Escape that no key has followed was the key itself.
static void settle_alt(Decoder *decoder) {
    if (!decoder->alt) return;
    decoder->alt = false;
    decoder->take(decoder->context, (TerminalInput){.event = {.type = EVENT_KEY, .key = K_ESCAPE}});
}

static void give(Decoder *decoder, InputType type) {
    settle_alt(decoder);
    decoder->take(decoder->context, (TerminalInput){.type = type, .reply = decoder->held + 1});
}

static void give_event(Decoder *decoder, Event event) {
    settle_alt(decoder);
    decoder->take(decoder->context, (TerminalInput){.event = event});
}

static void give_key(Decoder *decoder, Key key, bool held) {
    if (decoder->pasting) return;
    if (decoder->alt && !(key & K_ALT) && !held) key |= K_ALT, decoder->alt = false;
    give_event(decoder, (Event){.type = EVENT_KEY, .key = key, .held = held});
}

static void give_character(Decoder *decoder, Key key) {
    const bool second_of_crlf = key == '\n' && decoder->after_return;
    decoder->after_return = key == '\r';
    if (second_of_crlf) return;
    if (decoder->pasting)
        give_event(decoder, (Event){.type = EVENT_PASTE, .key = key_simplify(key)});
    else
        give_key(decoder, key, false);
}

static void release_key(Decoder *decoder, int index) {
    give_event(decoder, (Event){.type = EVENT_KEY_UP, .key = decoder->down[index].key});
    decoder->down[index] = decoder->down[--decoder->down_count];
}

static void release_keys(Decoder *decoder) {
    while (decoder->down_count) release_key(decoder, 0);
}

// Only the named keys, such as the arrows, are sure to tell of their release.
static void give_report(Decoder *decoder, KeyReport report) {
    int index = 0;
    while (index < decoder->down_count && decoder->down[index].place != report.place) index++;
    if (index < decoder->down_count) {
        if (report.released)
            release_key(decoder, index);
        else
            give_key(decoder, decoder->down[index].key, true);
    } else if (!report.released) {
        const bool held = decoder->releases && !decoder->pasting && index < MAX_HELD_KEYS &&
                          report.place >= K_UP && report.place != K_SHIFT_TAB;
        if (held) decoder->down[decoder->down_count++] = report;
        give_key(decoder, report.key, held);
    }
}

static void end_stroke(Decoder *decoder) {
    if (decoder->pointer.button == BUTTON_NONE) return;
    decoder->pointer.type = EVENT_RELEASE;
    give_event(decoder, decoder->pointer);
    decoder->pointer.button = BUTTON_NONE;
}

// `place` counts from 1, and there are `size` of its units to a character.
static int locate(int place, int size, uint8_t *part) {
    place = place < 1 ? 0 : place - 1;
    *part = (uint8_t)(size > 1 ? (place % size * 256 + 128) / size : 0);
    return place / size < MAX_PLACE ? place / size : MAX_PLACE - 1;
}

static void give_mouse(Decoder *decoder, int code, int col, int row, bool released) {
    static const Button buttons[] = {BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT, BUTTON_NONE};
    const Button button = buttons[code & MOUSE_BUTTON];
    Event event = {.exact = decoder->pixel_mouse && decoder->cell_width && decoder->cell_height};
    event.col = locate(col, event.exact ? decoder->cell_width : 1, &event.part_col);
    event.row = locate(row, event.exact ? decoder->cell_height : 1, &event.part_row);
    if (decoder->pasting || code & MOUSE_EXTRA) return;
    if (code & MOUSE_WHEEL) {
        event.type = button == BUTTON_LEFT ? EVENT_WHEEL_UP : EVENT_WHEEL_DOWN;
        const bool sideways = code & 2;
        if (!sideways && !released) give_event(decoder, event);
        return;
    }
    // A release outside the window may never be reported.
    if (!released && !(code & MOUSE_MOTION) && button != BUTTON_NONE) end_stroke(decoder);
    event.button = decoder->pointer.button;
    decoder->pointer = event;
    if (released || button == BUTTON_NONE) {
        end_stroke(decoder);
        return;
    }
    if (!(code & MOUSE_MOTION)) decoder->pointer.button = button;
    decoder->pointer.type = code & MOUSE_MOTION ? EVENT_MOVE : EVENT_PRESS;
    give_event(decoder, decoder->pointer);
}

// The old form of report: three bytes, each 32 too high. A place past 223 comes as 0.
static void give_short_mouse(Decoder *decoder, const unsigned char *bytes) {
    give_mouse(decoder, (bytes[0] - 32) & 0xff, (bytes[1] ? bytes[1] : 255) - 32,
               (bytes[2] ? bytes[2] : 255) - 32, false);
}

static void give_reply(Decoder *decoder, const char *body, char final) {
    const ControlParameters parameters = control_parameters(body + 1);
    if (final == 'y' && parameters.first[0] == 1016)
        decoder->pixel_mouse = parameters.first[1] == 1;
    if (final == 'u') decoder->releases = parameters.first[0] & KEYBOARD_RELEASES;
    if (!decoder->releases) release_keys(decoder);
    give(decoder, *body == '?' && final == 'c' ? INPUT_IDENTITY : INPUT_REPLY);
}

// Acts on what follows "ESC [" or "ESC O". False if it means nothing here.
static bool give_control(Decoder *decoder, const char *body, char final) {
    const ControlParameters parameters = control_parameters(body + (*body == '<'));
    const int *numbers = parameters.first;
    KeyReport report;
    if (*body == '<') {
        if (parameters.count != 3 || (final != 'M' && final != 'm')) return false;
        give_mouse(decoder, numbers[0], numbers[1], numbers[2], final == 'm');
    } else if (*body == '?' || *body == '>' || (parameters.count == 3 && final == 't')) {
        give_reply(decoder, body, final);
    } else if (parameters.count == 1 && final == 'n') {
        give(decoder, INPUT_STATUS);
    } else if (final == '~' && (numbers[0] == 200 || numbers[0] == 201)) {
        settle_alt(decoder);
        decoder->pasting = numbers[0] == 200;
    } else if (*body == 'O') { // the window lost the focus
        end_stroke(decoder);
        release_keys(decoder);
    } else if (*body == 'I') {
        give(decoder, INPUT_FOCUS);
    } else if (*body != '[' && (!decoder->escape_given || parameters.count || final < 'a') &&
               key_report(decoder->held[1], &parameters, final, &report)) {
        give_report(decoder, report);
    } else {
        return false;
    }
    return true;
}

static ParseResult read_control(Decoder *decoder) {
    const char *body = decoder->held + 2;
    const int size = decoder->length - 2;
    const char last = body[size - 1];
    if (decoder->held[1] == '[' && *body == 'M' && !decoder->pasting) {
        if (size < 4) return UNFINISHED;
        give_short_mouse(decoder, (const unsigned char *)body + 1);
        return FINISHED;
    }
    if (last < ' ' || last > '~') return MALFORMED;
    if (size == 1 && last == '[' && !decoder->escape_given) return UNFINISHED; // Linux's F1 to F5
    if (last < '@' && (last != '$' || *body == '?')) return UNFINISHED; // rxvt ends keys with '$'
    return give_control(decoder, body, last) || !decoder->escape_given ? FINISHED : MALFORMED;
}

// Could these bytes begin one of the replies that are strings? Any others were typed.
static bool may_be_reply(const char *text) {
    static const char *const starts[] = {"P>|", "P0$r", "P1$r", "_G"};
    if (*text == ']') return !text[1] || (text[1] >= '0' && text[1] <= '9');
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(text, starts[i], strnlen(text, strlen(starts[i]))) == 0) return true;
    return false;
}

static ParseResult read_string(Decoder *decoder) {
    char *last = decoder->held + decoder->length - 1;
    if (!may_be_reply(decoder->held + 1)) return MALFORMED;
    const bool closing = last[-1] == ESC;
    if (closing ? *last == '\\' : *last == '\a') {
        last[-closing] = '\0';
        if (!decoder->pasting) give(decoder, INPUT_REPLY);
        return FINISHED;
    }
    return !closing && (*last == ESC || (*last >= ' ' && *last <= '~')) ? UNFINISHED : MALFORMED;
}

static ParseResult read_sequence(Decoder *decoder) {
    const char kind = decoder->held[1];
    if (decoder->length == 1) return UNFINISHED;
    const bool string = !decoder->no_strings_due && may_be_reply((char[]){kind, 0}) && kind;
    if (kind != '[' && !string && (kind != 'O' || decoder->escape_given)) return MALFORMED;
    if (decoder->length == 2) return UNFINISHED;
    return string ? read_string(decoder) : read_control(decoder);
}

static ParseResult read_character(Decoder *decoder) {
    enum { FIRST_AFTER_CONTROLS = 0xa0 };
    Key key;
    if (utf8_decode(decoder->held, &key)) {
        if (decoder->length == 1 || key >= FIRST_AFTER_CONTROLS) give_character(decoder, key);
        return FINISHED;
    }
    if (utf8_is_incomplete(decoder->held, (size_t)decoder->length)) return UNFINISHED;
    return decoder->length == 1 ? FINISHED : MALFORMED;
}

static void forget(Decoder *decoder) {
    decoder->length = 0;
    decoder->escape_given = false;
}

// Reads again those held bytes that a person typed. The rest of a broken sequence is dropped, so
// that it runs no command.
static void recover(Decoder *decoder) {
    const Decoder was = *decoder;
    const bool after_escape = was.held[0] == ESC;
    const bool string = after_escape && was.held[1] != '[' && was.held[1] != 'O';
    const bool short_one = was.length <= 2 || (string && !may_be_reply(was.held + 1));
    const bool cut_by_escape = was.length > 2 && was.held[was.length - 1] == ESC && !short_one;
    const bool typed = after_escape && (short_one || (was.escape_given && !cut_by_escape));
    int from = typed ? 1 : was.length - 1;
    if (!typed && string && was.held[from - 1] == ESC) from--;
    forget(decoder);
    settle_alt(decoder);
    decoder->alt = typed && !was.escape_given && !was.pasting;
    decoder_feed(decoder, was.held + from, (size_t)(was.length - from));
}

void decoder_feed(Decoder *decoder, const char *bytes, size_t size) {
    if (size == 0) return;
    // If the end of a paste was lost, the keys must not stay dead. They come one at a time, while
    // the rest of a paste that the link held up comes in bulk.
    if (decoder->paste_stalled)
        decoder->pasting = size + (size_t)decoder->length >= strlen("\033[201~");
    decoder->paste_stalled = false;
    for (size_t i = 0; i < size; i++) {
        // An endless sequence loses its middle.
        if (decoder->length == sizeof decoder->held - 1) {
            decoder->held[decoder->length - 2] = decoder->held[decoder->length - 1];
            decoder->length--;
        }
        decoder->held[decoder->length++] = bytes[i];
        decoder->held[decoder->length] = '\0';
        const ParseResult progress =
            decoder->held[0] == ESC ? read_sequence(decoder) : read_character(decoder);
        if (progress == FINISHED) settle_alt(decoder), forget(decoder);
        if (progress == MALFORMED) recover(decoder);
    }
}

static bool holds_escape_and(const Decoder *decoder, int more) {
    return decoder->length == 1 + more && decoder->held[0] == ESC;
}

// A sequence that has begun is waited for without limit: a link may stall in the middle of one.
double decoder_timeout(const Decoder *decoder) {
    if (decoder->pasting) return decoder->paste_stalled ? INFINITY : PASTE_SECONDS;
    if (decoder->escape_given)
        return holds_escape_and(decoder, 1) ? LATE_BRACKET_SECONDS : INFINITY;
    if (holds_escape_and(decoder, 1) && decoder->held[1] != '[' && decoder->held[1] != ']')
        return LATE_BRACKET_SECONDS;
    return holds_escape_and(decoder, 0) ? ESCAPE_SECONDS : INFINITY;
}

void decoder_expire(Decoder *decoder) {
    if (isinf(decoder_timeout(decoder))) return;
    if (decoder->pasting) {
        decoder->paste_stalled = true;
    } else if (decoder->escape_given || decoder->length > 1) {
        recover(decoder);
    } else {
        decoder->escape_given = true;
        give_key(decoder, K_ESCAPE, false);
    }
}

void decoder_reset(Decoder *decoder) {
    end_stroke(decoder);
    release_keys(decoder);
    *decoder = (Decoder){.take = decoder->take, .context = decoder->context};
}
