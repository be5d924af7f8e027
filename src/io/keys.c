#include "io/keys.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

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

KeyText key_name(Key key) {
    KeyText name = {"?"};
    if (key_is_text(key)) snprintf(name.text, sizeof name.text, "%s", utf8_encode(key).text);
    if (key >= 0 && key < ' ') snprintf(name.text, sizeof name.text, "Ctrl+%c", key + '@');
    for (int i = NAME_COUNT - 1; i >= 0; i--)
        if (names[i].key == key) snprintf(name.text, sizeof name.text, "%s", names[i].name);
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
    bool control = take_modifier(&name, "Ctrl");
    const bool shift = take_modifier(&name, "Shift");
    control = control || take_modifier(&name, "Ctrl");
    if (!parse_plain(name, key)) return false;
    // As on a terminal, a modifier that makes no other key is dropped.
    if ((control || shift) && *key >= 'a' && *key <= 'z') *key += 'A' - 'a';
    if (shift && *key == K_TAB) *key = K_SHIFT_TAB;
    if (control && *key == '-') *key = '_';
    if (control && (*key == ' ' || (*key >= '@' && *key <= '_'))) *key = K_CTRL(*key);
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
