#include "tui/key_codes.h"

#include "io/keys.h"
#include "io/layouts.h"

#include <stdlib.h>
#include <string.h>

enum { NO_KEY = -1, MOST_VALUE = 0x10ffff };
// A report's modifiers, less one.
enum { HAS_SHIFT = 1, HAS_ALT = 2, HAS_CONTROL = 4, HAS_SUPER = 8 };
enum { OTHER_KEY = 27, RELEASE = 3 };
enum { FIRST_FUNCTION = 0xe000, KEYPAD_0 = 57399, LAST_FUNCTION = 0xf8ff }; // kitty's

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static int read_value(const char **text) {
    char *end;
    const long value = strtol(*text, &end, 10);
    *text = end;
    return value < 0 ? 0 : value > MOST_VALUE ? MOST_VALUE : (int)value;
}

ControlParameters control_parameters(const char *text) {
    ControlParameters parameters = {0};
    while (parameters.count < MAX_PARAMETERS) {
        const char *start = text;
        parameters.first[parameters.count] = read_value(&text);
        if (text == start && !(parameters.count && *text == ';')) break;
        if (*text == ':') text++, parameters.second[parameters.count] = read_value(&text);
        parameters.count++;
        text += strspn(text, ":0123456789");
        if (*text++ != ';') break;
    }
    return parameters;
}

static Key lettered_key(char final) {
    static const char finals[] = "ABCDHFMZ";
    static const Key keys[] = {K_UP, K_DOWN, K_RIGHT, K_LEFT, K_HOME, K_END, K_ENTER, K_SHIFT_TAB};
    const char *found = strchr(finals, final);
    return found ? keys[found - finals] : NO_KEY;
}

static Key numbered_key(int number) {
    static const Key keys[] = {NO_KEY,    K_HOME,      K_INSERT, K_DELETE, K_END,
                               K_PAGE_UP, K_PAGE_DOWN, K_HOME,   K_END};
    return number < COUNT(keys) ? keys[number] : NO_KEY;
}

static Key coded_key(int code) {
    static const Key keypad[] = {
        '0',  '1',    '2',       '3',         '4',    '5',     '6',      '7',     '8',    '9',
        '.',  '/',    '*',       '-',         '+',    K_ENTER, '=',      ',',     K_LEFT, K_RIGHT,
        K_UP, K_DOWN, K_PAGE_UP, K_PAGE_DOWN, K_HOME, K_END,   K_INSERT, K_DELETE};
    if (code >= KEYPAD_0 && code < KEYPAD_0 + COUNT(keypad)) return keypad[code - KEYPAD_0];
    if (code == '\b') return K_BACKSPACE;
    if (code == K_TAB || code == K_ENTER || code == K_ESCAPE || code == K_BACKSPACE) return code;
    return key_is_text(code) && (code < FIRST_FUNCTION || code > LAST_FUNCTION) ? code : NO_KEY;
}

// A character that the terminal has already shifted. Only a letter still needs the modifier.
static Key shifted_key(int code, Key *modifiers) {
    const bool letter = (code | ('a' - 'A')) >= 'a' && (code | ('a' - 'A')) <= 'z';
    if (code > ' ' && code != K_BACKSPACE && !letter) *modifiers &= ~K_SHIFT;
    return coded_key(code);
}

static Key find_key(char introducer, const ControlParameters *parameters, char final,
                    Key *modifiers) {
    const int number = parameters->first[0];
    if (final >= 'a' && final <= 'd') { // rxvt's arrows
        *modifiers = introducer == 'O' ? K_CONTROL : K_SHIFT;
        return lettered_key((char)(final - 'a' + 'A'));
    }
    if (introducer == 'O') { // the keypad sends its characters 64 too high
        if ((final >= 'j' && final <= 'y') || final == 'X') return final == 'X' ? '=' : final - 64;
        return lettered_key(final);
    }
    if (final == '$' || final == '^' || final == '@') { // rxvt's other keys
        *modifiers = (final != '^' ? K_SHIFT : 0) | (final != '$' ? K_CONTROL : 0);
        return numbered_key(number);
    }
    if (final == '~')
        return number == OTHER_KEY ? shifted_key(parameters->first[2], modifiers)
                                   : numbered_key(number);
    if (final != 'u') return lettered_key(final);
    if (parameters->first[2]) { // the text that it types, whatever the layout, shifts and locks
        *modifiers &= ~K_SHIFT;
        return coded_key(parameters->first[2]);
    }
    return parameters->second[0] ? shifted_key(parameters->second[0], modifiers)
                                 : coded_key(number);
}

bool key_report(char introducer, const ControlParameters *parameters, char final,
                KeyReport *report) {
    const int has = parameters->first[1] ? parameters->first[1] - 1 : 0;
    Key modifiers = (has & HAS_SHIFT ? K_SHIFT : 0) | (has & HAS_ALT ? K_ALT : 0) |
                    (has & HAS_CONTROL ? K_CONTROL : 0);
    Key key = find_key(introducer, parameters, final, &modifiers);
    report->released = parameters->second[1] == RELEASE;
    if (key == NO_KEY || (has & HAS_SUPER && final == 'u' && !report->released)) return false;
    report->place = final == 'u' ? -parameters->first[0] : key;
    if (modifiers & K_CONTROL) key = layout_to_latin(key);
    report->key = key_chord(key, modifiers);
    return true;
}
