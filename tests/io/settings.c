#include "io/settings.h"
#include "support/documents.h"

static const char *const as_saved[] = {
    "[settings]\ncolor = 16\nbrush = 5\n[keys]\nCtrl+D = material dirt\nEquals = brush 9\nr =\n",
    ("\xef\xbb\xbf; mine\r\n[Settings]  \r\n  Colour: 16 \r\n\tBRUSH=5 ; wide\r\n\r\n[ KEYS ]\r\n"
     "  ctrl+d = :material dirt\r\n  equals = brush 9\r\n  r = none"),
    "color=\"16\"  # few\rbrush='5'\r[keys]\rCtrl+D=material dirt\rEquals=brush 9\rr=\r",
    "color = 16;few\nbrush = 5#wide\n[keys]\nCtrl+D = \"material dirt\";x\nEquals = brush 9 #x\nr = ;x",
    "color = 16\n\u00a0 brush\u00a0=\u00a05\n[keys]\nCtrl+D = material\u00a0dirt\nEquals = brush 9\nr =\u00a0",
};

TEST_EACH(settings_read_the_same_however_they_were_saved, COUNT_OF(as_saved)) {
    static const Setting expected[] = {
        {.kind = SETTING_OPTION, .value = "16"},
        {.kind = SETTING_COMMAND, .value = "brush 5"},
        {.kind = SETTING_KEY, .key = K_CTRL('d'), .value = "material dirt"},
        {.kind = SETTING_KEY, .key = '=', .value = "brush 9"},
        {.kind = SETTING_KEY, .key = 'r', .value = ""},
    };
    const Document document = text_document(as_saved[_i]);
    Settings settings;
    Error error;
    ck_assert_msg(settings_read(&settings, &document, &error), "%s", error.text);
    ck_assert_int_eq(settings.count, COUNT_OF(expected));
    ck_assert_str_eq(settings.items[0].name, "color");
    for (int i = 0; i < COUNT_OF(expected); i++) {
        ck_assert(settings.items[i].kind == expected[i].kind &&
                  settings.items[i].key == expected[i].key);
        ck_assert_str_eq(settings.items[i].value, expected[i].value);
    }
    settings_free(&settings);
}

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"brush = 5\n\f\n\vbrush\n", ":3: expected [section] or key = value"},
    {"\nglyps = blocks", "in:2: unknown setting 'glyps'; did you mean 'glyphs'?"},
    {"[key]\n", "in:1: unknown section [key]"},
    {"[keys\n", "in:1: a section's name is one word in brackets, such as [slime]"},
    {"brush\nmaterial = x", "in:1: expected [section] or key = value"},
    {"brush =", "in:1: brush needs a value"},
    {"[keys]\nSpcae = pause", "in:2: unknown key 'Spcae'; did you mean 'Space'?"},
    {"[keys]\n= = pause", "in:2: write the keys = and : as Equals and Colon"},
    {"\xff\xfe[", "UTF-16"},
};

TEST_EACH(a_mistake_is_named_with_its_line, COUNT_OF(mistakes)) {
    const Document document = text_document(mistakes[_i].text);
    Settings settings;
    Error error;
    ck_assert(!settings_read(&settings, &document, &error));
    assert_contains(error.text, mistakes[_i].message);
    settings_free(&settings);
}
