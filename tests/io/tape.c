#include "io/file.h"
#include "io/keys.h"
#include "io/tape/pattern.h"
#include "script/tape_cursor.h"
#include "support/picture.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void describe_event(Event event, FILE *out) {
    static const char *const names[] = {"",        "paste", "press", "move",
                                        "release", "up",    "down",  "resize"};
    fputs(names[event.type], out);
    if (event.type == EVENT_KEY || event.type == EVENT_PASTE)
        fprintf(out, "%s ", key_name(event.key).text);
    else if (event.exact)
        fprintf(out, "%g,%g ", event.col + event.part_col / 256.0,
                event.row + event.part_row / 256.0);
    else
        fprintf(out, "%s%d,%d ", event.button == BUTTON_RIGHT ? "R" : "", event.col, event.row);
}

// What the tape does, with pauses in beats and other steps as their text; or its error.
static const char *played(const char *text) {
    static char result[1024];
    FILE *out = fmemopen(result, sizeof result, "w");
    *result = '\0';
    Tape tape = {0};
    Error error;
    TapeCursor cursor = {.tape = &tape};
    if (!tape_read(&tape, &(Document){"t", text, strlen(text)}, file_read, &error))
        fputs(error.text, out);
    else
        for (TapeItem item; (item = tape_cursor_next(&cursor)).type != TAPE_ITEM_END;) {
            if (item.type == TAPE_ITEM_EVENT) describe_event(item.event, out);
            if (item.type == TAPE_ITEM_PAUSE) fprintf(out, "+%d ", (int)item.beats);
            if (item.type == TAPE_ITEM_STEP)
                fprintf(out, "<%s> ", item.step->text ? item.step->text : "");
        }
    fclose(out);
    tape_free(&tape);
    return result;
}

static const struct {
    const char *tape, *result;
} cases[] = {
    {"Type \"w#\" # comment", "w +3 # +3 "},
    {"Type@0 'a\"' `b`\nType@0 bare word Enter", "a \" Space b b a r e Space w o r d Enter +3 "},
    {"\xef\xbb\xbf\r\n\tTYPE@1T \"\xc3\xa9\"  \r\nsleep 1 S\r\n", "\xc3\xa9 +1 +60 "},
    {"Sleep 1 Sleep .5 Sleep 500ms Sleep 90t Sleep 1m Sleep 50 ms", "+60 +30 +30 +90 +3600 +3 "},
    {"Right@10ms 5", "Right +1 Right Right +1 Right Right +1 "},
    {"Set TypingSpeed .1 Tab 2 Shift+Tab Ctrl+@ Alt+x",
     "Tab +6 Tab +6 Shift+Tab +6 Ctrl+@ +6 Alt+x +6 "},
    {"Click 4 3 RightClick@1s 1 2", "press4,3 release4,3 +3 pressR1,2 +60 releaseR1,2 "},
    {"Drag@1s 0 0 2 1", "press0,0 +30 move1,1 +30 move2,1 release2,1 "},
    {"Drag@2t 0 0 70 0", "press0,0 +1 move35,0 +1 move70,0 release70,0 "},
    {"MouseDown 1 1 MouseMove 5 5 ScrollUp@0 2 MouseUp 6 6",
     "press1,1 move5,5 up5,5 up5,5 release6,6 "},
    {"Click@1t 40.5 3.25", "press40.5,3.25 +1 release40.5,3.25 "},
    {"Drag@2t 1.0 2.0 1.5 3.0", "press1,2 +1 move1.25,2.5 +1 move1.5,3 release1.5,3 "},
    {"Copy \"ab\" Paste Paste 'c' Resize 100X30", "pastea pasteb pastec resize100,30 "},
    {"Paste@1t 'ab'", "pastea +1 pasteb +1 "},
    {"Repeat 2 Up@0 Repeat 0 Repeat 3 Left EndRepeat EndRepeat Repeat 2 End@0 EndRepeat EndRepeat",
     "Up End End Up End End "},
    {"Wait Wait Still Wait+Screen@1s /a\\/b/ Set WaitPattern /x/ Wait", "<> <> <a\\/b> <x> "},
    {"Require git Env A \"b\" Set Theme {\n\"a\": \"#fff\"\n} Set LoopOffset 20 % Set Shell fish",
     ""},
    {"Set World\n| #:#\n|\n\n|  ~\nUp@0", "<#:#\n\n ~\n> Up "},

    {"Sleep\u00a01s\u202f\n\u00a0\u200bUp@0\u30002", "+60 Up Up "},

    {"\n\nSlep 1s", "t:3: unknown command 'Slep'; did you mean 'Sleep'?"},
    {"Type \"w\" Entre", "t:1: unknown command 'Entre'; did you mean 'Enter'?"},
    {"w", "t:1: unknown command 'w'"},
    {"Set Sed 3", "t:1: Set: unknown setting 'Sed'; did you mean 'Seed'?"},
    {"Type \"w\nEnter", "t:1: Type: a quote is not closed"},
    {"Type \xe2\x80\x9cw\xe2\x80\x9d", "t:1: Type: these quotes are curly; use straight ones"},
    {"Type \"\xe9\"", "t:1: Type: this text is not UTF-8"},
    {"Sleep 1,5s", "t:1: Sleep: expected a time such as 2s, 500ms or 90t, not '1,5s'"},
    {"Sleep 99999999999999999999", "t:1: Sleep: a time is at most 10000 hours"},
    {"Click 4", "t:1: Click: a number is missing"},
    {"Left -1", "t:1: Left: expected a whole number from 0 to 100000000, not '-1'"},
    {"Wait Stil", "t:1: Wait: expected Still or a /pattern/, not 'Stil'; did you mean 'Still'?"},
    {"Up\nSet Seed 1", "t:2: Set: Seed must come before the first key, click or pause"},
    {"Up\nRepeat 2\nUp", "t:2: this Repeat has no EndRepeat"},
    {"EndRepeat", "t:1: EndRepeat: there is no Repeat to end"},
    {"Repeat 99999\nRepeat 99999\nEndRepeat EndRepeat",
     "t:3: EndRepeat: the tape has more than 100000000 actions, counting its repeats"},
    {"Wait /((a{99}){99}){99}/", "t:1: Wait: the pattern is too complex"},
    {"Source no.tape", "t:1: Source: no.tape: No such file or directory"},
    {"\033[2J", "t:1: unknown command '?[2J'"},
};

TEST_EACH(a_tape_plays_or_names_its_fault, COUNT_OF(cases)) {
    ck_assert_str_eq(played(cases[_i].tape), cases[_i].result);
}
END_TEST

TEST(a_sourced_tape_plays_in_place_without_its_outputs) {
    ck_assert_int_eq(mkdir("lib", 0700), 0);
    put_file("lib/a.tape", "Output a.gif Set TypingSpeed 1t Source b.tape");
    put_file("lib/b.tape", "Up");
    ck_assert_str_eq(played("Source lib/a.tape Down"), "Up +1 Down +1 ");
    put_file("lib/b.tape", "\nUp x");
    ck_assert_str_eq(played("Source lib/a.tape"), "lib/b.tape:2: unknown command 'x'");
    put_file("lib/b.tape", "Source ./lib/a.tape");
    ck_assert_str_eq(
        played("Source lib/a.tape"),
        "lib/b.tape:1: Source: ./lib/a.tape is already being read, so this would never end");
}
END_TEST

TEST(sources_that_multiply_are_refused) {
    for (int i = 0; i < 12; i++) {
        char name[16], text[128];
        snprintf(name, sizeof name, "%d", i);
        snprintf(text, sizeof text, "Source %d Source %d Source %d Source %d", i + 1, i + 1, i + 1,
                 i + 1);
        put_file(name, i < 11 ? text : "");
    }
    ck_assert_ptr_nonnull(strstr(played("Source 0"), "sources at most 10000 files"));
}
END_TEST

// It is refused before its first command, which is wrong, is parsed.
TEST(a_tape_past_the_limit_is_refused_unparsed) {
    FILE *part = fopen("part.tape", "w");
    for (int i = 0; i < 60000; i++) fputs("Drag Drag 'Drag' Drag # Drag\n", part);
    fclose(part);
    char text[1024] = "", *end = text;
    for (int i = 0; i < 31; i++) end = stpcpy(end, "Source part.tape\n");
    ck_assert_ptr_nonnull(strstr(played(text), "part.tape:1: Drag:"));
    stpcpy(end, "Source part.tape\n");
    ck_assert_ptr_nonnull(strstr(played(text), "a tape has at most 16 million commands"));
}
END_TEST

TEST(repeats_nest_only_so_deep) {
    char text[512] = "", *end = text;
    for (int i = 0; i <= TAPE_MAX_DEPTH; i++) end = stpcpy(end, "Repeat 1\n");
    ck_assert_str_eq(played(text), "t:17: Repeat: nested more than 16 deep");
}
END_TEST

static const struct {
    const char *pattern;
    bool matches;
} patterns[] = {
    {"^sand", true},        {"brush \\d+$", true},        {"(?i)PAUSED", true},
    {"PAUSED", false},      {"[\\d\\]]\\n", true},        {"(?:a|b)+?nd", true},
    {"d.*s.n", false},      {"(?s)d.*s.n", true},         {"\\[x\\]", true},
    {"\\/", false},         {"\\bsand\\s\\w", true},      {"(?s)^sand", true},
    {"[a\\-z]", true},      {"^[b\\-z]", false},          {"s(?i:AND)", true},
    {"[^\\W\\d]{6}", true}, {"(\\w*\\s*)*\\]\\]", false}, {"\\Apaused", true},
    {"\\x{73}and", true},
};

TEST_EACH(patterns_work_as_in_vhs, COUNT_OF(patterns)) {
    Error error;
    Pattern *pattern = pattern_new(patterns[_i].pattern, &error);
    ck_assert_msg(pattern, "%s", error.text);
    ck_assert_int_eq(pattern_matches(pattern, "paused [x]\nsand brush 12"), patterns[_i].matches);
    pattern_free(pattern);
}
END_TEST

TEST_EACH(a_mangled_tape_is_read_or_refused_with_its_line, 4) {
    uint64_t random = (uint64_t)_i;
    for (int round = 0; round < 500; round++) {
        char text[256];
        const int size = snprintf(text, sizeof text, "%s\n%s",
                                  cases[random_below(&random, COUNT_OF(cases))].tape,
                                  cases[random_below(&random, COUNT_OF(cases))].tape);
        text[random_below(&random, size)] = text[random_below(&random, size)];
        Tape tape = {0};
        Error error;
        if (!tape_read(&tape, &(Document){"t", text, (size_t)random_below(&random, size)}, NULL,
                       &error))
            ck_assert_msg(strncmp(error.text, "t:", 2) == 0 && error.text[2] != ' ', "%s",
                          error.text);
        tape_free(&tape);
    }
}
END_TEST
