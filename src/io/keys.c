#include "io/keys.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

// A key is written by the first of its names.
static const struct {
    const char *name;
    Key key;
} names[] = {
    {"Space", ' '},
    {"Enter", K_ENTER},
    {"Tab", K_TAB},
    {"Escape", K_ESCAPE},
    {"Backspace", K_BACKSPACE},
    {"Up", K_UP},
    {"Down", K_DOWN},
    {"Left", K_LEFT},
    {"Right", K_RIGHT},
    {"Home", K_HOME},
    {"End", K_END},
    {"PageUp", K_PAGE_UP},
    {"PageDown", K_PAGE_DOWN},
    {"Insert", K_INSERT},
    {"Delete", K_DELETE},
    {"Shift+Tab", K_SHIFT_TAB},
    {"Esc", K_ESCAPE},
    {"Return", K_ENTER},
};

enum { NAME_COUNT = sizeof names / sizeof *names };

bool key_is_text(Key key) {
    return utf8_is_printable(key);
}

static Key key_base(Key key) {
    return key & ~(K_SHIFT | K_ALT | K_CONTROL);
}

// As on a US keyboard.
static Key shifted(Key key) {
    static const char plain[] = "`1234567890-=[]\\;',./", upper[] = "~!@#$%^&*()_+{}|:\"<>?";
    const char *found = key > ' ' && key <= '~' ? strchr(plain, key) : NULL;
    if (found) return upper[found - plain];
    return key == K_TAB ? K_SHIFT_TAB : key_is_text(key) ? utf8proc_toupper(key) : key;
}

// Their control characters have keys of their own.
static bool is_ambiguous(Key key) {
    return key == 'I' || key == 'M' || key == '[';
}

Key key_chord(Key key, Key modifiers) {
    const bool control = modifiers & K_CONTROL;
    if (control && key >= 'a' && key <= 'z') key += 'A' - 'a';
    if (modifiers & K_SHIFT && !(control && key >= 'A' && key <= 'Z')) {
        key = shifted(key);
        if (key == K_SHIFT_TAB || (key != ' ' && key_is_text(key))) modifiers &= ~K_SHIFT;
    }
    if (control && key == '-') key = '_';
    if (control && !is_ambiguous(key) && (key == ' ' || (key >= '@' && key <= '_')))
        return K_CTRL(key) | (modifiers & ~K_CONTROL);
    return key | modifiers;
}

Key key_simplify(Key key) {
    const Key base = key_base(key), alt = key & K_ALT;
    if (key & K_SHIFT) return key & ~K_SHIFT;
    if (key & K_CONTROL) return (is_ambiguous(base) ? K_CTRL(base) : base) | alt;
    return (base == '\b' ? K_BACKSPACE : base == '\n' ? K_ENTER : base) | alt;
}

unsigned key_needs(Key key) {
    const Key base = key_base(key);
    const bool chord = (key & (K_SHIFT | K_CONTROL) && (base < K_UP || base == K_SHIFT_TAB)) ||
                       (key & K_ALT && (base == '[' || base == 'O' || base < ' '));
    return (chord ? NEEDS_CHORDS : 0) | (key == K_CTRL('c') ? NEEDS_CTRL_C : 0) |
           (key == K_CTRL('z') ? NEEDS_CTRL_Z : 0) |
           (key == K_CTRL('\\') ? NEEDS_CTRL_BACKSLASH : 0);
}

KeyText key_name(Key key) {
    const Key base = key_base(key);
    const char *named = NULL;
    for (int i = NAME_COUNT - 1; i >= 0; i--)
        if (names[i].key == base) named = names[i].name;
    const bool control_character = !named && base >= 0 && base < ' ';
    if (!base && key & K_SHIFT) named = "Space"; // Shift+@ would be plain @
    const Utf8Char character = utf8_encode(control_character   ? base + '@'
                                           : key_is_text(base) ? base
                                                               : '?');
    KeyText name;
    snprintf(name.text, sizeof name.text, "%s%s%s%s",
             key & K_CONTROL || control_character ? "Ctrl+" : "", key & K_ALT ? "Alt+" : "",
             key & K_SHIFT ? "Shift+" : "", named ? named : character.text);
    return name;
}

static bool take_modifier(const char **name, const char *modifier) {
    const size_t length = strlen(modifier);
    if (strncasecmp(*name, modifier, length) != 0) return false;
    if ((*name)[length] != '+' && (*name)[length] != '-') return false;
    *name += length + 1;
    return true;
}

static bool parse_plain(const char *name, Key *key) {
    for (int i = 0; i < NAME_COUNT; i++)
        if (strcasecmp(name, names[i].name) == 0) {
            *key = names[i].key;
            return true;
        }
    const size_t length = utf8_decode(name, key);
    return length && !name[length] && key_is_text(*key);
}

bool key_parse(const char *name, Key *key) {
    Key modifiers = 0;
    for (Key last = -1; modifiers != last;) {
        last = modifiers;
        if (!(modifiers & K_CONTROL) && take_modifier(&name, "Ctrl")) modifiers |= K_CONTROL;
        if (!(modifiers & K_ALT) && take_modifier(&name, "Alt")) modifiers |= K_ALT;
        if (!(modifiers & K_SHIFT) && take_modifier(&name, "Shift")) modifiers |= K_SHIFT;
    }
    if (!parse_plain(name, key)) return false;
    *key = key_chord(*key, modifiers);
    return true;
}

static void suggest_chords(Suggestion *suggestion, const char *key) {
    static const char *const modifiers[] = {"Ctrl", "Shift", "Alt"};
    for (size_t i = 0; i < sizeof modifiers / sizeof *modifiers; i++) {
        char chord[32];
        snprintf(chord, sizeof chord, "%s+%s", modifiers[i], key);
        suggest_offer(suggestion, chord);
    }
}

void key_suggest(Suggestion *suggestion) {
    for (int i = 0; i < NAME_COUNT; i++) suggest_offer(suggestion, names[i].name);
    const char *plus = strchr(suggestion->typed, '+');
    Key key;
    if (plus && parse_plain(plus + 1, &key)) suggest_chords(suggestion, plus + 1);
    for (int i = 0; plus && i < NAME_COUNT; i++) {
        Suggestion rest = {.typed = plus + 1};
        suggest_offer(&rest, names[i].name);
        if (*suggest_hint(&rest)) suggest_chords(suggestion, names[i].name);
    }
}
