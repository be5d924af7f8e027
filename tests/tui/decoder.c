#include "tui/decoder.h"

#include "io/keys.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PAUSE "\1" // in a case's bytes: silence, for as long as the decoder cares

static void describe(void *context, TerminalInput input) {
    static const char *const inputs[] = {"", "focus", "status", "identity"};
    static const char *const events[] = {"key",     "paste",    "press",     "move",
                                         "release", "wheel-up", "wheel-down"};
    const Event event = input.event;
    if (input.type == INPUT_REPLY)
        fprintf(context, "<%s> ", input.reply);
    else if (input.type != INPUT_EVENT)
        fprintf(context, "%s ", inputs[input.type]);
    else if (event.type == EVENT_KEY || event.type == EVENT_PASTE || event.type == EVENT_KEY_UP)
        fprintf(context, "%s%s ",
                event.type == EVENT_PASTE    ? "paste:"
                : event.type == EVENT_KEY_UP ? "up:"
                : event.held                 ? "down:"
                                             : "",
                key_name(event.key).text);
    else if (event.exact)
        fprintf(context, "%s%d@%.2f,%.2f ", events[event.type], event.button,
                event.col + event.part_col / 256.0, event.row + event.part_row / 256.0);
    else
        fprintf(context, "%s%d@%d,%d ", events[event.type], event.button, event.col, event.row);
}

// Feeds it in pieces of at most `step` bytes.
static char *decode(const char *bytes, size_t step) {
    char *text;
    size_t size;
    Decoder decoder = {.take = describe,
                       .context = open_memstream(&text, &size),
                       .cell_width = 10,
                       .cell_height = 20};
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
    {"w q", "w Space q"},
    {"a\r\nb\n\r\r\b\x7f\t", "a Enter b Ctrl+J Enter Enter Ctrl+H Backspace Tab"},
    {"\3\32\23", "Ctrl+C Ctrl+Z Ctrl+S"},
    {"é€😀", "é € 😀"},
    {"\xff\xc3x\x80\xc0\x80\xc2\x9b\xed\xa0\x80y", "x y"},
    {"\033[A\033OB\033[1;5C\033[D\033[Z", "Up Down Ctrl+Right Left Shift+Tab"},
    {"\033[H\033[4~\033[3~\033[5;2~\033OM", "Home End Delete Shift+PageUp Enter"},
    {"\033OP\033[15~\033[[A\033[57441u\033[99;9u\033[Ix", "focus x"},
    {"\033[d\033Oa\033[3$\033[5^\033[7@",
     "Shift+Left Ctrl+Up Shift+Delete Ctrl+PageUp Ctrl+Shift+Home"},
    {"\033Oq\033Ok\033[57400u\033[57417;2u", "1 + 1 Shift+Left"},
    {"\033[13;2u\033[105;5u\033[97:65;6u\033[27u", "Shift+Enter Ctrl+I Ctrl+Shift+A Escape"},
    {"\033[1099;5u\033[55:47;4u\033[49;133u", "Ctrl+S Alt+/ Ctrl+1"},
    {"\033[27;5;13~\033[27;2;65~\033[27;2;47~\033[27;2;9~", "Ctrl+Enter A / Shift+Tab"},
    {"\033[?7u\033[C\033[1;1:2C\033[1;2:3C\033[120;1:3u", "<[?7u> down:Right down:Right up:Right"},
    {"\033[?7u\033[C\033[O\033[A\033[?0u\033[A",
     "<[?7u> down:Right up:Right down:Up up:Up <[?0u> Up"},
    {"\033[?31u\033[13u\033[13;1:3u\033[127u\033[127;1:3u\033[9u", "<[?31u> Enter Backspace Tab"},
    {"\033[97;;97u\033[97;1:3u\033[57441;2u\033[50:64;2;64u\033[113;;64u\033[97;65;65u\033[0;;233u",
     "a @ @ A é"},
    {"\033" PAUSE "q", "Escape q"},
    {"\033q\033\033[A\033é", "Alt+q Alt+Up Alt+é"},
    {"\033\033[0n\033\xff", "Escape status Escape"},
    {"\033]]\033Pq\033_w\033O" PAUSE, "Alt+] ] Alt+P q Alt+_ w Alt+O"},
    {"\033" PAUSE "]" PAUSE "\033" PAUSE "[" PAUSE, "Escape ] Escape ["},
    {"\033" PAUSE "[[w", "Escape [ [ w"},
    {"\033" PAUSE "[w\033" PAUSE "O", "Escape [ w Escape O"},
    {"\033[\3", "Ctrl+C"},
    {"\033[?1016;1$y\033[<0;26;51M\033[?1016;2$y\033[<32;26;51M",
     "<[?1016;1$y> press1@2.55,2.52 <[?1016;2$y> move1@25,50"},
    {"\033[<0;300;5M\033[<32;301;6M\033[<0;301;6m", "press1@299,4 move1@300,5 release1@300,5"},
    {"\033[<2;1;1M\033[<18;2;1m", "press3@0,0 release3@1,0"},
    {"\033[<64;2;3M\033[<65;2;3M\033[<66;2;3M\033[<128;1;1M", "wheel-up0@1,2 wheel-down0@1,2"},
    {"\033[M !!\033[M@\xff!\033[M#\xff!", "press1@0,0 move1@222,0 release1@222,0"},
    {"\033[<0;5;5M\033[<2;9;9M", "press1@4,4 release1@4,4 press3@8,8"},
    {"\033[<0;5;5M\033[O\033[<0;7;7m", "press1@4,4 release1@4,4"},
    {"\033[<0;-3;99999999999999999999M", "press1@0,9998"},
    {"\033[<0;5" PAUSE ";5M\033[" PAUSE "<0;5;5" PAUSE "m", "press1@4,4 release1@4,4"},
    {"\033" PAUSE "[<0;5" PAUSE ";5M\033" PAUSE "[0n", "Escape press1@4,4 Escape status"},
    {"\033[<0;5\033[A\033[<0m", "Up"},
    {"\033[0n\033[?62;22c", "status identity"},
    {"\033]11;rgb:f/f/d\033\\\033]4;255;x\a", "<]11;rgb:f/f/d> <]4;255;x>"},
    {"\033P>|foot(1.13)\033\\\033_Gi=31;OK\033\\\033[6;20;10t",
     "<P>|foot(1.13)> <_Gi=31;OK> <[6;20;10t>"},
    {"\033]11;rg\033[A\033P1$rq\033[B", "Up Down"},
    {"\033[200~q\r\3\033[A\033[201~w", "paste:q paste:Enter paste:Ctrl+C w"},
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
    static const char alphabet[] = "\033\033\033[[]OP_G>|?<;;:0123Mmu~n\\\a\xc3\xa9" PAUSE;
    char bytes[4100];
    unsigned seed = _i;
    for (int i = 0; i < 4000; i++) bytes[i] = alphabet[rand_r(&seed) % (sizeof alphabet - 1)];
    stpcpy(bytes + 4000, "xxxx\a\033[201~\033[?0u\033[D");
    char *whole = decode(bytes, sizeof bytes), *split = decode(bytes, 1);
    ck_assert(strcmp(whole, split) == 0);
    ck_assert_str_eq(strrchr(whole, ' '), " Left");
    free(whole);
    free(split);
}
