#include "tui/decoder.h"

#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PAUSE "\1" // in a case's bytes: silence, for as long as the decoder cares

static void describe(void *context, TerminalInput input) {
    static const char *const inputs[] = {"",         "interrupt", "suspend", "status",
                                         "identity", "dark",      "light",   "palette"};
    static const char *const events[] = {"key",     "paste",    "press",     "move",
                                         "release", "wheel-up", "wheel-down"};
    static const char *const named[] = {"up",   "down", "left", "right", "home",     "end",
                                        "pgup", "pgdn", "ins",  "del",   "shift-tab"};
    const Event event = input.event;
    if (input.type != INPUT_EVENT)
        fprintf(context, "%s ", inputs[input.type]);
    else if (event.type > EVENT_PASTE)
        fprintf(context, "%s%d@%d,%d ", events[event.type], event.button, event.col, event.row);
    else if (event.key >= K_UP)
        fprintf(context, "%s ", named[event.key - K_UP]);
    else
        fprintf(context, event.key > ' ' && event.key < 0x7f ? "%s%c " : "%s#%x ",
                event.type == EVENT_PASTE ? "paste:" : "", event.key);
}

// Feeds it in pieces of at most `step` bytes.
static char *decode(const char *bytes, size_t step) {
    char *text;
    size_t size;
    Decoder decoder = {.take = describe, .context = open_memstream(&text, &size)};
    while (*bytes) {
        size_t piece = strcspn(bytes, PAUSE);
        if (piece > step) piece = step;
        if (!piece && isfinite(decoder_timeout(&decoder))) decoder_expire(&decoder);
        decoder_feed(&decoder, bytes, piece);
        bytes += piece ? piece : 1;
    }
    fclose(decoder.context);
    if (size) text[size - 1] = '\0';
    return text;
}

static const char *const cases[][2] = {
    {"w q", "w #20 q"},
    {"a\r\nb\n\r\r\b\x7f\t", "a #d b #d #d #d #7f #7f #9"},
    {"\3\32\23", "interrupt suspend #13"},
    {"é€😀", "#e9 #20ac #1f600"},
    {"\xff\xc3x\x80\xc0\x80\xc2\x9b\xed\xa0\x80y", "x y"},
    {"\033[A\033OB\033[1;5C\033[D\033[Z", "up down right left shift-tab"},
    {"\033[H\033[4~\033[3~\033[5;2~\033OM", "home end del pgup #d"},
    {"\033OP\033[15~\033[[A\033[99;7u\033[3$\033[Ix", "x"},
    {"\033" PAUSE "q", "#1b q"},
    {"\033q\033\033[A", "#1b q #1b up"},
    {"\033]]", "#1b ] ]"},
    {"\033" PAUSE "]" PAUSE "\033" PAUSE "[" PAUSE, "#1b ] #1b ["},
    {"\033" PAUSE "[[w", "#1b [ [ w"},
    {"\033" PAUSE "[w\033" PAUSE "O", "#1b [ w #1b O"},
    {"\033[\3", "interrupt"},
    {"\033[<0;300;5M\033[<32;301;6M\033[<0;301;6m", "press1@299,4 move1@300,5 release1@300,5"},
    {"\033[<2;1;1M\033[<18;2;1m", "press3@0,0 release3@1,0"},
    {"\033[<64;2;3M\033[<65;2;3M\033[<66;2;3M\033[<128;1;1M", "wheel-up0@1,2 wheel-down0@1,2"},
    {"\033[M !!\033[M@\xff!\033[M#\xff!", "press1@0,0 move1@222,0 release1@222,0"},
    {"\033[<0;5;5M\033[<2;9;9M", "press1@4,4 release1@4,4 press3@8,8"},
    {"\033[<0;5;5M\033[O\033[<0;7;7m", "press1@4,4 release1@4,4"},
    {"\033[<0;-3;99999999999999999999M", "press1@0,9998"},
    {"\033[<0;5" PAUSE ";5M\033[" PAUSE "<0;5;5" PAUSE "m", "press1@4,4 release1@4,4"},
    {"\033" PAUSE "[<0;5" PAUSE ";5M\033" PAUSE "[0n", "#1b press1@4,4 #1b status"},
    {"\033[<0;5\033[A\033[<0m", "up"},
    {"\033[0n\033[?62;22c", "status identity"},
    {"\033]11;rgb:ffff/ffff/dddd\033\\\033]11;rgb:1/1/f\a", "light dark"},
    {"\033]4;255;rgb:ee/ee/ee\033\\\033]4;25;rgb:0/0/0\a", "palette"},
    {"\033]11;rgb:ff\a\033]10;rgb:f/f/f\a\033]11;rg\033[A", "up"},
    {"\033[200~q\r\3\033[A\033[201~w", "paste:q paste:#d paste:#3 w"},
    {"\033[200~\033[<0;1;1M\033\033[201~w", "w"},
    {"\033[200~q" PAUSE "q", "paste:q q"},
};

TEST_EACH(decodes_however_the_bytes_are_split, COUNT_OF(cases)) {
    for (size_t step = 1; step <= 64; step++) {
        char *text = decode(cases[_i][0], step);
        ck_assert_str_eq(text, cases[_i][1]);
        free(text);
    }
}

TEST(a_paste_that_the_link_holds_up_stays_a_paste) {
    char *text = decode("\033[200~a" PAUSE "q\033[201~w", 64);
    ck_assert_str_eq(text, "paste:a paste:q w");
    free(text);
}

TEST(an_endless_sequence_runs_no_command) {
    char bytes[1000] = "\033[";
    memset(bytes + 2, '1', 900);
    stpcpy(bytes + 902, "mw");
    char *text = decode(bytes, 7);
    ck_assert_str_eq(text, "w");
    free(text);
}

TEST_EACH(recovers_from_any_noise, 20) {
    static const char alphabet[] = "\033\033\033[[]O<;;0123Mm~n\\\a\xc3\xa9" PAUSE;
    char bytes[4100];
    unsigned seed = _i;
    for (int i = 0; i < 4000; i++) bytes[i] = alphabet[rand_r(&seed) % (sizeof alphabet - 1)];
    stpcpy(bytes + 4000, "xxxx\033[201~\033[D");
    char *whole = decode(bytes, sizeof bytes), *split = decode(bytes, 1);
    ck_assert(strcmp(whole, split) == 0);
    ck_assert_str_eq(strrchr(whole, ' '), " left");
    free(whole);
    free(split);
}
