// Chords, and layouts that are not Latin.
#include "io/keys.h"
#include "io/utf8.h"
#include "player/input.h"
#include "player/solo.h"
#include "support/player.h"
#include "support/test.h"

#include <stdio.h>

static void press_named(Player *player, const char *name) {
    Event event = {.type = EVENT_KEY};
    ck_assert_msg(key_parse(name, &event.key), "no key %s", name);
    input_handle(player, &event);
}

static void type_text(Player *player, const char *text) {
    for (Event event = {.type = EVENT_KEY}; *text; input_handle(player, &event))
        text += utf8_decode(text, &event.key);
}

static const char *const bases[] = {
    "Left",      "Up", "Home", "PageDown", "Insert", "Delete", "Enter", "Tab", "Esc", "Space",
    "Backspace", "x",  "i",    "m",        "h",      "j",      "c",     "1",   "[",   "/"};
static const char *const modifiers[] = {"",     "Shift+",     "Ctrl+",     "Ctrl+Shift+",
                                        "Alt+", "Alt+Shift+", "Ctrl+Alt+", "Shift+Alt+Ctrl+"};

static const char *chord(int modifier, const char *base) {
    static char name[32];
    snprintf(name, sizeof name, "%s%s", modifiers[modifier], base);
    return name;
}

TEST_EACH(every_chord_is_bound_as_itself, COUNT_OF(modifiers)) {
    for (int base = 0; base < COUNT_OF(bases); base++) {
        Player *player = play_screen(20, 10);
        Key key, named;
        ck_assert(key_parse(chord(_i, bases[base]), &key));
        ck_assert(key_parse(key_name(key).text, &named) && named == key);
        ck_assert(bindings_set(&player->bindings, key, "tick-rate 7"));
        // With fewer modifiers it is another key, and so are Tab, Enter and the like.
        for (int other = 0; other < COUNT_OF(bases); other++)
            for (int fewer = 0; _i && fewer < (other == base ? _i : 1); fewer++)
                press_named(player, chord(fewer, bases[other]));
        ck_assert_msg(player_clock(player)->tick_rate == 60, "%s", chord(_i, bases[base]));
        press_named(player, "Escape");
        press_named(player, chord(_i, bases[base]));
        ck_assert_msg(player_clock(player)->tick_rate == 7, "%s", chord(_i, bases[base]));
        solo_free(player);
    }
}

TEST(an_unbound_chord_acts_as_its_plain_key) {
    Player *player = play_screen(80, 24);
    const int x = player->cursor.cell.x;
    press_named(player, "Ctrl+Shift+Left");
    ck_assert_int_eq(player->cursor.cell.x, x - 1);
    type_text(player, ":ab");
    press_named(player, "Ctrl+H");
    ck_assert_str_eq(player->prompt.text, "a");
    press_named(player, "Alt+q"); // or Escape, and then q
    ck_assert(!player->prompt.open && player->quit);
    solo_free(player);
}

TEST_EACH(letters_act_by_their_place, 3) {
    static const char *const layouts[][2] = {{"цз", "й"}, {"њз", "љ"}, {"ςπ", ";"}};
    Player *player = play_screen(80, 24);
    type_text(player, ";");
    type_text(player, layouts[_i][0]);
    ck_assert_str_eq(material_label(player_world(player), player->tool.material), "water");
    ck_assert(player_clock(player)->paused && !player->quit);
    type_text(player, layouts[_i][1]);
    ck_assert(player->quit);
    solo_free(player);
}

TEST(before_any_letter_a_second_semicolon_quits) {
    Player *player = play_screen(80, 24);
    type_text(player, ";");
    ck_assert(strstr(player->notice.text, "again quits") && !player->quit);
    type_text(player, "w;;");
    ck_assert(!player->quit);
    solo_free(player);
    player = play_screen(80, 24);
    type_text(player, ";;");
    ck_assert(player->quit);
    solo_free(player);
}

TEST(they_stay_themselves_in_a_prompt_or_if_bound) {
    Player *player = play_screen(80, 24);
    type_text(player, "Жsave дом");
    ck_assert_str_eq(player->prompt.text, "save дом");
    ck_assert(bindings_set(&player->bindings, 0x439, "pause"));
    type_text(player, "\033й");
    ck_assert(player_clock(player)->paused && !player->quit);
    solo_free(player);
}
