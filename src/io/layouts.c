#include "io/layouts.h"

#include "io/utf8.h"

#include <stddef.h>

enum { FIRST_GREEK = 0x370, LAST_GREEK = 0x3ff, LAST_CYRILLIC = 0x4ff };

// Where layouts of one script disagree on a letter, Russian's place is taken.
static const struct {
    const char *own, *latin;
} layouts[] = {
    {"ёйцукенгшщзхъфывапролджэячсмитьбю", "`qwertyuiop[]asdfghjkl;'zxcvbnm,."},
    {"ЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ", "~QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>"},
    {"ієїґўІЄЇҐЎ", "s']\\oS\"}|O"},    // Ukrainian and Belarusian
    {"љњђјћџЉЊЂЈЋЏ", "qw]j'xQW}J\"X"}, // Serbian
    {"\u037eςερτυθιοπασδφγηξκλζχψωβνμ", "qwertyuiopasdfghjklzxcvbnm"},
    {"ΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ", "ERTYUIOPASDFGHJKLZXCVBNM"},
};

Key layout_to_latin(Key key) {
    for (size_t i = 0;
         key >= FIRST_GREEK && key <= LAST_CYRILLIC && i < sizeof layouts / sizeof *layouts; i++) {
        const char *own = layouts[i].own;
        for (const char *latin = layouts[i].latin; *latin; latin++) {
            Key its;
            own += utf8_decode(own, &its);
            if (its == key) return *latin;
        }
    }
    return key;
}

bool layout_is_greek(Key key) {
    return key >= FIRST_GREEK && key <= LAST_GREEK;
}
