#include "support/documents.h"
#include "support/program.h"

#include <unistd.h>

static const char drawing[] = "..::....\n#~~~#%%.\n#~~~#%%.\n########\n";
static const char *const names[] = {"a.scree", "a.txt", "a.json", "a.png"};
static const char *const copies[] = {"b.scree", "b.txt", "b.json", "b.png"};

static Outcome convert(const char *from, const char *to) {
    const Outcome outcome = SCREE("--headless", from, "-o", to);
    ck_assert_msg(outcome.status == 0, "%s", outcome.err);
    return outcome;
}

TEST_EACH(each_format_converts_to_each, COUNT_OF(names) * COUNT_OF(copies)) {
    const char *from = names[_i / COUNT_OF(copies)], *to = copies[_i % COUNT_OF(copies)];
    put_file("start", drawing);
    convert("start", from);
    convert(from, to);
    ck_assert_int_eq(rename(to, "known by content"), 0);
    ck_assert_str_eq(convert("known by content", "-").out, drawing);
}

TEST(a_lossy_format_says_what_it_drops_of_this_world) {
    put_file("start", "~......\n.......\n.......\n.......\n");
    HEADLESS("start", "--ticks", "40", "-o", "a.scree");
    assert_contains(convert("a.scree", "a.txt").err, "scree: a.txt: drops exact amounts, ");
    assert_contains(convert("a.scree", "a.png").err, "scree: a.png: drops all but the colours");
    put_file("start", "#~#\n");
    HEADLESS("start", "-o", "a.scree");
    ck_assert_str_eq(convert("a.scree", "a.json").err,
                     "scree: a.json: drops shades, seed and tick; .scree keeps everything\n");
}

TEST(a_lossy_format_never_replaces_the_input) {
    put_file("a.txt", drawing);
    ck_assert_int_eq(symlink("a.txt", "link.json"), 0);
    static const char *const outputs[] = {"a.txt", "./a.txt", "link.json"};
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        const Outcome outcome = SCREE("--headless", "a.txt", "--ticks", "9", "-o", outputs[i]);
        ck_assert_int_ne(outcome.status, 0);
        assert_contains(outcome.err, "will not overwrite the input");
    }
    ck_assert_str_eq(file_text("a.txt"), drawing);
}

TEST(a_save_may_replace_itself_and_goes_on_as_if_unbroken) {
    HEADLESS("--generate", "volcano", "-e", "Type \"w\" Enter Sleep 1s Enter", "-o", "a.scree");
    const char *straight = HEADLESS("a.scree", "--ticks", "200", "--stats", "-");
    HEADLESS("a.scree", "--ticks", "100", "-o", "a.scree");
    const char *broken = HEADLESS("a.scree", "--ticks", "100", "--stats", "-");
    ck_assert_str_eq(stats_hash(broken), stats_hash(straight));
    ck_assert_msg(count_files(".") == 1, "a headless run keeps no world");
}

TEST(a_shaded_picture_comes_back_as_its_materials) {
    const char *world =
        HEADLESS("--generate", "caves", "--size", "300x200", "-o", "a.png", "--stats", "-");
    const char *read = HEADLESS("a.png", "--stats", "-");
    static const char *const counts[] = {"width", "cells.stone", "cells.water", "cells.dirt"};
    for (int i = 0; i < COUNT_OF(counts); i++)
        ck_assert_int_eq(stats_number(read, counts[i]), stats_number(world, counts[i]));
}
