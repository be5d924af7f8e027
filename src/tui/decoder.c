#include "tui/decoder.h"

#include "io/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ESC = 0x1b, MAX_NUMBER = 9999 };
// The bits of a mouse report's first number.
enum { MOUSE_BUTTON = 3, MOUSE_MOTION = 32, MOUSE_WHEEL = 64, MOUSE_EXTRA = 128 };

static const double ESCAPE_SECONDS = 0.1, LATE_BRACKET_SECONDS = 1, PASTE_SECONDS = 2;

// What the held bytes are.
typedef enum { UNFINISHED, FINISHED, MALFORMED } ParseResult;

static void give(Decoder *decoder, InputType type) {
    if (!decoder->pasting) decoder->take(decoder->context, (TerminalInput){.type = type});
}

static void give_event(Decoder *decoder, Event event) {
    decoder->take(decoder->context, (TerminalInput){INPUT_EVENT, event});
}

static void give_key(Decoder *decoder, Key key) {
    if (!decoder->pasting) give_event(decoder, (Event){.type = EVENT_KEY, .key = key});
}

static void give_character(Decoder *decoder, Key key) {
    const bool second_of_crlf = key == '\n' && decoder->after_return;
    decoder->after_return = key == '\r';
    if (second_of_crlf) return;
    if (key == '\n') key = K_ENTER;
    if (key == '\b') key = K_BACKSPACE;
    if (decoder->pasting)
        give_event(decoder, (Event){.type = EVENT_PASTE, .key = key});
    else if (key == K_CTRL('c'))
        give(decoder, INPUT_INTERRUPT);
    else if (key == K_CTRL('z'))
        give(decoder, INPUT_SUSPEND);
    else
        give_key(decoder, key);
}

static void end_stroke(Decoder *decoder) {
    if (decoder->pointer.button == BUTTON_NONE) return;
    decoder->pointer.type = EVENT_RELEASE;
    give_event(decoder, decoder->pointer);
    decoder->pointer.button = BUTTON_NONE;
}

// `col` and `row` count from 1.
static void give_mouse(Decoder *decoder, int code, int col, int row, bool released) {
    static const Button buttons[] = {BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT, BUTTON_NONE};
    const Button button = buttons[code & MOUSE_BUTTON];
    Event event = {.col = col > 0 ? col - 1 : 0, .row = row > 0 ? row - 1 : 0};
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

// Reads "1;2;3" into at most three numbers, and returns how many.
static int read_numbers(const char *text, int numbers[3]) {
    for (int count = 0; count < 3; count++) {
        char *end;
        const long number = strtol(text, &end, 10);
        if (end == text) return count;
        numbers[count] = number < 0 ? 0 : number > MAX_NUMBER ? MAX_NUMBER : (int)number;
        if (*end != ';') return count + 1;
        text = end + 1;
    }
    return 3;
}

// Returns 0 for a key that the game has no name for. Modifiers are dropped.
static Key named_key(char final, int number) {
    static const Key numbered[] = {0,         K_HOME,      K_INSERT, K_DELETE, K_END,
                                   K_PAGE_UP, K_PAGE_DOWN, K_HOME,   K_END};
    switch (final) {
    case 'A': return K_UP;
    case 'B': return K_DOWN;
    case 'C': return K_RIGHT;
    case 'D': return K_LEFT;
    case 'H': return K_HOME;
    case 'F': return K_END;
    case 'M': return K_ENTER;
    case 'Z': return K_SHIFT_TAB;
    case '~': return number < (int)(sizeof numbered / sizeof *numbered) ? numbered[number] : 0;
    default: return 0;
    }
}

// Acts on what follows "ESC [" or "ESC O". False if it means nothing here.
static bool give_control(Decoder *decoder, const char *body, char final) {
    int numbers[3] = {0};
    const int count = read_numbers(body + (*body == '<'), numbers);
    if (*body == '<') {
        if (count != 3 || (final != 'M' && final != 'm')) return false;
        give_mouse(decoder, numbers[0], numbers[1], numbers[2], final == 'm');
    } else if (*body == '?' && final == 'c') {
        decoder->take(decoder->context, (TerminalInput){.type = INPUT_IDENTITY});
    } else if (count == 1 && final == 'n') {
        decoder->take(decoder->context, (TerminalInput){.type = INPUT_STATUS});
    } else if (final == '~' && (numbers[0] == 200 || numbers[0] == 201)) {
        decoder->pasting = numbers[0] == 200;
    } else if (*body == 'O') {
        end_stroke(decoder); // the window lost the focus
    } else if (*body != '[' && named_key(final, numbers[0])) {
        give_key(decoder, named_key(final, numbers[0]));
    } else {
        return *body == 'I';
    }
    return true;
}

// The reply is "11;rgb:RRRR/GGGG/BBBB", with one to four digits in each part.
static void give_background(Decoder *decoder, const char *body) {
    static const double weights[] = {0.3, 0.59, 0.11};
    const char *at = strchr(body, ':');
    if (strncmp(body, "11;rgb", 6) != 0 || !at) return;
    double brightness = 0;
    for (int i = 0; i < 3; i++) {
        char *end;
        const unsigned long part = strtoul(++at, &end, 16);
        if (end == at || end - at > 4 || (i < 2 && *end != '/')) return;
        brightness += weights[i] * (double)part / (1 << 4 * (end - at));
        at = end;
    }
    give(decoder, brightness > 0.5 ? INPUT_LIGHT : INPUT_DARK);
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
    if (last < '@' && last != '$') return UNFINISHED; // rxvt ends shifted keys with '$'
    return give_control(decoder, body, last) || !decoder->escape_given ? FINISHED : MALFORMED;
}

static ParseResult read_string(Decoder *decoder) {
    const char *body = decoder->held + 2;
    const int size = decoder->length - 2;
    const char last = body[size - 1];
    if (*body < '0' || *body > '9') return MALFORMED;
    const bool closing = size > 1 && body[size - 2] == ESC;
    if (closing ? last == '\\' : last == '\a') {
        if (strncmp(body, "4;255;rgb:", 10) == 0) give(decoder, INPUT_PALETTE);
        give_background(decoder, body);
        return FINISHED;
    }
    return !closing && (last == ESC || (last >= ' ' && last <= '~')) ? UNFINISHED : MALFORMED;
}

static ParseResult read_sequence(Decoder *decoder) {
    const char kind = decoder->held[1];
    if (decoder->length == 1) return UNFINISHED;
    if (kind != '[' && kind != ']' && (kind != 'O' || decoder->escape_given)) return MALFORMED;
    if (decoder->length == 2) return UNFINISHED;
    return kind == ']' ? read_string(decoder) : read_control(decoder);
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
    const bool short_one = was.length <= (was.held[1] == ']' ? 3 : 2);
    const bool cut_by_escape = was.length > 2 && was.held[was.length - 1] == ESC && !short_one;
    const bool typed = after_escape && (short_one || (was.escape_given && !cut_by_escape));
    int from = typed ? 1 : was.length - 1;
    if (!typed && after_escape && was.held[1] == ']' && was.held[from - 1] == ESC) from--;
    forget(decoder);
    if (typed && !was.escape_given) give_key(decoder, K_ESCAPE);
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
        if (progress == FINISHED) forget(decoder);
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
    return holds_escape_and(decoder, 0) ? ESCAPE_SECONDS : INFINITY;
}

void decoder_expire(Decoder *decoder) {
    if (isinf(decoder_timeout(decoder))) return;
    if (decoder->pasting) {
        decoder->paste_stalled = true;
    } else if (decoder->escape_given) {
        recover(decoder);
    } else {
        decoder->escape_given = true;
        give_key(decoder, K_ESCAPE);
    }
}

void decoder_reset(Decoder *decoder) {
    end_stroke(decoder);
    *decoder = (Decoder){.take = decoder->take, .context = decoder->context};
}
