// What films and screenshots show, and VHS's settings for it.
#include "support/documents.h"
#include "support/films.h"
#include "support/program.h"
#include "support/pty.h"
#include "view/raster/font.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-suspicious-missing-comma): tapes are joined from these
#define SMALL "Set Screen 40x12 "
#define POUR SMALL "Type 'w' Drag@1s 5 2 30 2 "

static void require_font(void) {
    Font *font = font_open("");
    if (!font) test_skip("no font is installed");
    font_close(font);
}

static Bitmap shot(const char *tape) {
    require_font();
    HEADLESS("-e", SMALL, "-e", tape, "-e", "Screenshot a.png");
    return must_load_png("a.png");
}

// Each pair must look different.
static const char *const looks[][2] = {
    {"", "Caption 'hello'"},
    {"Type 'w'", "Set ShowKeys true Type 'w'"},
    {"MouseMove 9 5", "Set ShowPointer true MouseMove 9 5"},
    {"", "Type '?'"},
    {"Set Scene dam", "Set Scene dam Command 'view heat'"},
    {"Set Scene dam", "Set Scene dam Command 'zoom 2'"},
    {"Set Scene dam", "Set Scene dam Command 'light off'"},
    {"Set Scene dam", "Set Scene dam Set Glyphs blocks"},
    {"Set Scene dam Set Glyphs fine", "Set Scene dam Set Glyphs pixels"},
    {"", "Set Film world"},
    {"", "Set FontSize 9"},
    {"", "Set LineHeight 1.5"},
    {"", "Set LetterSpacing 3"},
    {"", "Set Padding 40"},
    {"", "Set Margin 20"},
    {"", "Set BorderRadius 20"},
    {"", "Set Theme 'catppuccin-mocha'"},
    {"Set WindowBar Colorful", "Set WindowBar ColorfulRight"},
    {"Set WindowBar Rings", "Set WindowBar Rings Set WindowBarSize 50"},
};

TEST_EACH(a_picture_shows_the_screen_as_the_tape_sets_it, COUNT_OF(looks)) {
    Bitmap pictures[2];
    for (int i = 0; i < 2; i++) {
        char tape[200];
        snprintf(tape, sizeof tape, "Set Width 501 Set Height 300 %s", looks[_i][i]);
        pictures[i] = shot(tape);
        ck_assert(pictures[i].width == 501 && pictures[i].height == 300);
    }
    ck_assert_int_gt(count_differences(&pictures[0], &pictures[1]), 0);
    bitmap_free(&pictures[0]);
    bitmap_free(&pictures[1]);
}

TEST(margin_padding_and_theme_have_their_places) {
    Bitmap picture =
        shot("Set Margin 10 Set MarginFill '#6b50ff' Set Padding 20 Set BorderRadius 8\n"
             "Set Theme { \"background\": \"#102030\",\n\"foreground\": \"#fed\" }");
    const int width = picture.width;
    ck_assert_int_eq(count_pixels(&picture, (Rect){0, 0, width, 10}, 0x6b50ff), 10 * width);
    ck_assert_uint_eq(bitmap_row(&picture, 10)[10], 0x6b50ff);
    ck_assert_int_eq(count_pixels(&picture, (Rect){30, 10, 99, 20}, 0x102030), 99 * 20);
    bitmap_free(&picture);
}

// Without light a wall's cells take three colours, and the background is none of them.
TEST_EACH(blocks_have_no_seams, 3) {
    char tape[300];
    snprintf(tape, sizeof tape,
             "Set Glyphs %s Set FontSize 17 Set LineHeight 1.3 Set Padding 0 Set Theme Dracula "
             "Command 'light off' Command 'material wall' Command 'box 0 0 159 87 filled'",
             (const char *[]){"blocks", "fine", "pixels"}[_i]);
    Bitmap picture = shot(tape);
    const Rect world = {0, 0, picture.width, picture.height * 11 / 12};
    ck_assert_int_eq(count_pixels(&picture, world, 0x282a36), 0);
    bitmap_free(&picture);
}

TEST(the_look_of_a_film_changes_nothing_in_its_world) {
    const char *hash = stats_hash(HEADLESS("-e", POUR, "--stats", "-"));
    ck_assert_str_eq(
        stats_hash(HEADLESS("-e", "Set Width 300 Set Height 500 Set FontSize 8", "-e", POUR, "-o",
                            "a.gif", "-e", "Screenshot a.png", "--stats", "-")),
        hash);
    ck_assert_str_eq(stats_hash(HEADLESS("a.png", "--stats", "-")), hash);
}

TEST(with_no_font_it_films_the_bare_world_and_says_so) {
    put_file("fonts.conf", "<fontconfig></fontconfig>");
    char path[PATH_MAX];
    setenv("FONTCONFIG_FILE", realpath("fonts.conf", path), true);
    const Outcome outcome = SCREE("--headless", "-e", POUR "Screenshot a.png", "-o", "a.gif");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_ptr_null(strstr(strstr(outcome.err, "no font is installed") + 1, "no font"));
    HEADLESS("-e", "Set Film world " POUR, "-o", "b.gif");
    program_output(program_run(NULL, (const char *[]){"cmp", "a.gif", "b.gif", NULL}));
}

TEST(a_setting_with_no_effect_is_named_once) {
    require_font();
    const Outcome outcome =
        SCREE("--headless", "-e", "Set Shell zsh Set Shell fish Set Theme Nope Set Padding 9", "-e",
              "Set FontFamily 'No Such Font' Set WindowBarSize 9 Screenshot a.png", "-o", "a.gif");
    ck_assert_int_eq(outcome.status, 0);
    static const char *const names[] = {"Shell", "Theme", "FontFamily", "WindowBarSize"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_contains(outcome.err, names[i]);
        ck_assert_ptr_null(strstr(strstr(outcome.err, names[i]) + 1, names[i]));
    }
    ck_assert_ptr_null(strstr(outcome.err, "Padding"));
    assert_contains(SCREE("--headless", "-e", "Set Width 600", "-o", "a.cast").err,
                    "Set Width has no");
}

static int count_pictures(GifFilm *film) {
    Bitmap last = {0};
    int count = 0;
    for (int time = 0; time < film->length; time += 3) {
        gif_film_seek(film, time);
        count += !last.pixels || count_differences(&last, &film->shown);
        ck_assert(bitmap_copy(&last, &film->shown));
    }
    bitmap_free(&last);
    return count;
}

TEST_EACH(pan_and_zoom_are_gradual_and_end_where_their_commands_would, 2) {
    static const char *const moves[][2] = {{"Zoom 4 20 10", "Command 'zoom 4' Command 'pan 20 10'"},
                                           {"Pan@1s 150 40", "Command 'pan 150 40'"}};
    const char *start = SMALL "Set Glyphs blocks Set Size 200x60 Set Generate caves "
                              "Set Paused true";
    require_font();
    HEADLESS("-e", start, "-e", moves[_i][0], "-e", "Screenshot a.txt Set FontSize 6", "-o",
             "a.gif");
    HEADLESS("-e", start, "-e", moves[_i][1], "-e", "Screenshot b.txt");
    ck_assert_str_eq(file_text("a.txt"), file_text("b.txt"));
    GifFilm film = gif_film_open("a.gif");
    ck_assert_int_ge(count_pictures(&film), 20);
    gif_film_close(&film);
}

TEST(playback_speed_may_change_in_mid_tape) {
    HEADLESS("-e", POUR "Set PlaybackSpeed 4 Sleep 2s Set PlaybackSpeed 0.5 Sleep 1s", "-o",
             "a.gif");
    GifFilm film = gif_film_open("a.gif");
    ck_assert_int_le(abs(film.length - (105 + 50 + 200)), 2);
    gif_film_close(&film);
}

TEST(ctrl_c_ends_the_game_and_its_outputs_are_written) {
    const char *stats =
        HEADLESS("-e", "Output new/folder/a.gif Sleep 1s Ctrl+C Sleep 9s", "--stats", "-");
    ck_assert_int_eq(stats_number(stats, "ticks"), 60);
    ck_assert_int_eq(access("new/folder/a.gif", F_OK), 0);
    ck_assert_int_eq(SCREE("--headless", "-e", "Output new/../../out/a.gif").status, 1);
    ck_assert_int_ne(access("../out", F_OK), 0);
}

TEST(a_folder_gets_a_png_for_each_frame_and_loses_an_earlier_films) {
    HEADLESS("-e", "Set Framerate 10 Output frames/ " POUR "Sleep 1s");
    ck_assert_int_ge(count_files("frames"), 20);
    put_file("frames/notes", "mine");
    HEADLESS("-e", "Set Framerate 10 Output frames/ " SMALL "Sleep 1s");
    ck_assert_int_eq(count_files("frames"), 10 + 1);
    world_free(must_open("frames/frame-text-00010.png"));
}

TEST(an_ascii_file_has_the_screen_after_each_command) {
    HEADLESS("-e", "Output a.ascii " SMALL "Type 'w' Click 5 5 Hide Type 'd' Show Sleep 1s");
    int screens = 0;
    for (const char *at = file_text("a.ascii"); (at = strstr(at, "\u2500\n")); at++) screens++;
    ck_assert_int_eq(screens, 3);
}

TEST_EACH(ffmpeg_makes_a_video_of_the_tapes_length, 2) {
    require_tool("ffmpeg");
    const char *path = _i ? "-$(x) a.webm" : "-$(x) a.mp4";
    char output[40], input[40];
    snprintf(output, sizeof output, "Output '%s'", path);
    snprintf(input, sizeof input, "./%s", path);
    HEADLESS("-e", output, "-e", "Set Width 321 Set Height 200 " POUR "Sleep 950ms");
    const char *probed = program_output(program_run(
        NULL, (const char *[]){"ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
                               "stream=width,height:format=duration", input, NULL}));
    assert_contains(probed, "322,200\n2.0");
    ck_assert_int_eq(count_files("."), 1);
}

TEST(a_missing_or_failing_ffmpeg_is_named_and_costs_no_file) {
    char folder[PATH_MAX];
    ck_assert_int_eq(mkdir("bin", 0700), 0);
    setenv("PATH", realpath("bin", folder), true);
    Outcome outcome = SCREE("--headless", "-e", "Output a.gif Output a.mp4 Screenshot a.txt");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "a.mp4: a video needs ffmpeg");
    put_file("bin/ffmpeg", "#!/bin/sh\necho no such codec >&2\nexit 1\n");
    ck_assert_int_eq(chmod("bin/ffmpeg", 0700), 0);
    outcome = SCREE("--headless", "-e", POUR, "-o", "a.mp4");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "ffmpeg failed: no such codec");
    ck_assert_int_eq(count_files("."), 1);
}

TEST(a_clip_films_the_last_seconds_and_changes_nothing) {
    const char *start = "Set Scene fountain Sleep 3s",
               *rest = "Sleep 1s Type '<' Type 'p' Sleep 1s";
    const char *hash = stats_hash(HEADLESS("-e", start, "-e", rest, "--stats", "-"));
    ck_assert_str_eq(stats_hash(HEADLESS("-e", start, "-e", "Command 'clip 2 boom.gif'", "-e", rest,
                                         "--stats", "-")),
                     hash);
    GifFilm film = gif_film_open("boom.gif");
    ck_assert_int_le(abs(film.length - 200), 2);
    ck_assert_int_ge(count_pictures(&film), 50);
    gif_film_close(&film);
    assert_contains(SCREE("--headless", "-e", "Command 'clip 2 a.gif'").err, "nothing has moved");
}

TEST(a_tape_goes_on_while_its_clips_are_filmed_and_each_has_its_own_name) {
    HEADLESS("-e", SMALL "Type 'w' Space Sleep 10t Repeat 6 Command 'clip 0.1' EndRepeat");
    ck_assert_int_eq(count_files("."), 6);
}

TEST(a_live_clip_is_made_while_play_goes_on) {
    Pty *pty = PLAY("-e", "Set PlaybackSpeed 20 " POUR);
    pty_wait_text(pty, "your turn");
    pty_type(pty, ":clip 0.5\r");
    pty_wait_text(pty, "saved clip-1.gif");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    GifFilm film = gif_film_open("clip-1.gif");
    gif_film_close(&film);
}

TEST(a_live_clip_asks_before_it_replaces_a_film) {
    put_file("cat.gif", "GIF89a of a cat");
    Pty *pty = PLAY("-e", "Set PlaybackSpeed 20 " POUR);
    pty_wait_text(pty, "your turn");
    pty_type(pty, ":clip 0.5 cat\r");
    pty_wait_text(pty, "Replace cat.gif?");
    ck_assert_str_eq(file_text("cat.gif"), "GIF89a of a cat");
    pty_type(pty, "y");
    pty_wait_text(pty, "saved cat.gif: the last 0.5 seconds");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

TEST(a_live_screenshot_for_standard_output_comes_after_the_game) {
    Pty *pty = PLAY("-e", SMALL "Caption 'held back' Screenshot - Caption '' Ctrl+C");
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    pty_wait_text(pty, "held back");
    pty_finish(pty);
}

TEST(a_recording_names_its_version_when_it_ends_elsewhere) {
    HEADLESS("-e", "Space", "--record", "a.tape");
    assert_contains(file_text("a.tape"), "scree " PACKAGE_VERSION ". ");
    put_file("old.tape", "# Recorded by scree 0.9.1. Play it\nExpect 0000000000000000\n");
    assert_contains(SCREE("--headless", "--script", "old.tape").err,
                    "recorded by scree 0.9.1, and");
}
// NOLINTEND(bugprone-suspicious-missing-comma)
