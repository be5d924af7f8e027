#include "io/keys.h"
#include "support/test.h"

TEST(every_key_comes_back_from_its_name) {
    for (Key key = 0; key <= K_SHIFT_TAB; key += key > 0x3000 && key < 0x10ff00 ? 251 : 1) {
        if (!key_is_text(key) && key > 0x7f && key < K_UP) continue;
        Key parsed = -1;
        if (!key_parse(key_name(key).text, &parsed) || parsed != key) ck_abort_msg("key %#x", key);
    }
}
END_TEST

static const struct {
    const char *name;
    Key key; // -1 if it is none
} chords[] = {
    {"ctrl+r", K_CTRL('r')},
    {"Ctrl+Shift+O", K_CTRL('o') | K_SHIFT},
    {"SHIFT+TAB", K_SHIFT_TAB},
    {"Shift+a", 'A'},
    {"Ctrl+Left", K_LEFT | K_CONTROL},
    {"Shift+1", '!'},
    {"alt-x", 'x' | K_ALT},
    {"+", '+'},
    {"Ctrl+", -1},
    {"ab", -1},
    {"\xc0\xaf", -1},
    {"\xed\xa0\x80", -1},
    {"\xe2\x82", -1},
    {"", -1},
};

TEST_EACH(a_chord_is_one_key, COUNT_OF(chords)) {
    Key key;
    ck_assert_int_eq(key_parse(chords[_i].name, &key) ? key : -1, chords[_i].key);
}
END_TEST
