#include "app/preferences.h"
#include "support/documents.h"
#include "support/player.h"

static bool configure(Game *game, const char *text, Error *error) {
    const Document document = text_document(text);
    Settings settings;
    const bool applied =
        settings_read(&settings, &document, error) && preferences_apply(game, &settings, error);
    settings_free(&settings);
    return applied;
}

static const char *const as_saved[] = {
    "[settings]\nmaterial = water\nbrush = 5\n[keys]\nCtrl+D = material dirt\nEquals = brush 9\nr =\n",
    "\xef\xbb\xbf; mine\r\n[Settings]  \r\n  Material: Water \r\n\tBRUSH=5 ; wide\r\n\r\n[ KEYS ]\r\n"
    "  ctrl+d = :material dirt\r\n  equals = brush 9\r\n  r = none",
    "material=water\rbrush=5\r[keys]\rCtrl+D=material dirt\rEquals=brush 9\rr=\r",
};

TEST_EACH(settings_work_the_same_however_they_were_saved, COUNT_OF(as_saved)) {
    Game *game = play_screen(40, 12);
    Error error;
    ck_assert_msg(configure(game, as_saved[_i], &error), "%s", error.text);
    ck_assert_str_eq(material_in_hand(game), "water");
    ck_assert_int_eq(game->hand.size, 5);
    type(game, "\004= r");
    ck_assert_int_eq(game->hand.size, 9);
    ck_assert_int_gt(cells_of(game->world, "dirt"), 0);
    game_free(game);
}

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"\nglyps = blocks", "in:2: unknown setting 'glyps'; did you mean 'glyphs'?"},
    {"[key]\n", "in:1: unknown section [key]"},
    {"[keys\n", "in:1: expected one word in brackets"},
    {"brush\nmaterial = x", "in:1: expected [section] or key = value"},
    {"brush =", "in:1: brush needs a value"},
    {"\n\nmaterial = watr", "in:3: unknown material 'watr'"},
    {"[keys]\nSpcae = pause", "in:2: unknown key 'Spcae'; did you mean 'Space'?"},
    {"[keys]\nx = puase", "in:2: unknown command 'puase'"},
    {"[keys]\n= = pause", "in:2: write the keys = and : as Equals and Colon"},
    {"\xff\xfe[", "UTF-16"},
};

TEST_EACH(a_mistake_is_named_with_its_line, COUNT_OF(mistakes)) {
    Game *game = play_screen(40, 12);
    Error error;
    ck_assert(!configure(game, mistakes[_i].text, &error));
    assert_contains(error.text, mistakes[_i].message);
    game_free(game);
}
