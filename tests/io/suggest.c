#include "io/suggest.h"
#include "support/test.h"

static const struct {
    const char *typed, *hint;
} cases[] = {
    {"snad", "; did you mean 'sand'?"},
    {"WATTER", "; did you mean 'water'?"},
    {"gun", "; did you mean 'gunpowder'?"},
    {"stones", "; did you mean 'stone'?"},
    {"elephant", ""},
    {"x", ""},
    {"", ""},
};

TEST_EACH(only_a_near_word_is_suggested, COUNT_OF(cases)) {
    static const char *const known[] = {"salt", "sand", "water", "stone", "gunpowder", "w"};
    Suggestion suggestion = {.typed = cases[_i].typed};
    for (int i = 0; i < COUNT_OF(known); i++) suggest_offer(&suggestion, known[i]);
    ck_assert_str_eq(suggest_hint(&suggestion), cases[_i].hint);
}
END_TEST
