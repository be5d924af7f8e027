#include "io/image.h"
#include "support/documents.h"
#include "support/films.h"
#include "support/program.h"

#include <string.h>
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
    ck_assert_str_eq(convert("a.scree", "a.png").err, "");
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

TEST(a_picture_of_a_world_is_that_world) {
    HEADLESS("--scene", "demolition", "--ticks", "30", "-o", "a.png", "-o", "a.scree");
    ck_assert_str_eq(stats_hash(HEADLESS("a.png", "--ticks", "40", "--stats", "-")),
                     stats_hash(HEADLESS("a.scree", "--ticks", "40", "--stats", "-")));
}

// Each writes the file "old", with the ending that it needs.
static const struct {
    const char *ending, *option, *value;
} writers[] = {
    {".scree", "-o", "%s"},     {".txt", "-o", "%s"},        {".json", "-o", "%s"},
    {".png", "-o", "%s"},       {".gif", "-o", "%s"},        {".cast", "-o", "%s"},
    {".json", "--stats", "%s"}, {".tape", "--record", "%s"}, {".txt", "-e", "Screenshot %s"},
};

static Outcome write_with(int writer, const char *path) {
    char value[40];
    snprintf(value, sizeof value, writers[writer].value, path);
    return SCREE("--headless", "--scene", "dam", "--screen", "30x6", writers[writer].option, value);
}

TEST_EACH(an_output_replaces_only_its_own_kind, COUNT_OF(writers)) {
    char path[20], next[20];
    snprintf(path, sizeof path, "old%s", writers[_i].ending);
    ck_assert_int_eq(write_with(_i, path).status, 0);
    Document before, after;
    ck_assert(file_read(path, 1 << 24, &before, &(Error){0}));
    for (int other = 0; other < COUNT_OF(writers); other++) {
        if (other == _i) continue;
        snprintf(next, sizeof next, "old%s", writers[other].ending);
        ck_assert_int_eq(rename(path, next), 0);
        memcpy(path, next, sizeof path);
        const Outcome outcome = write_with(other, path);
        ck_assert_msg(outcome.status == 1, "writer %d replaced it", other);
        assert_contains(outcome.err, "will not replace");
    }
    snprintf(next, sizeof next, "old%s", writers[_i].ending);
    ck_assert(rename(path, next) == 0 && file_read(next, 1 << 24, &after, &(Error){0}));
    ck_assert_mem_eq(after.bytes, before.bytes, before.size + 1);
    ck_assert_int_eq(write_with(_i, next).status, 0);
    document_free(&before);
    document_free(&after);
}

TEST(other_peoples_files_are_not_replaced) {
    put_file("notes.txt", "buy more sand\n");
    put_file("package.json", "{\n  \"name\": \"x\"\n}\n");
    put_file("tape.txt", "# mine\nSleep 1s\n");
    put_file("mine.ini", "[slime]\nphase = liquid\n");
    ck_assert_int_eq(SCREE("--headless", "-o", "notes.txt").status, 1);
    ck_assert_int_eq(SCREE("--headless", "-o", "package.json").status, 1);
    ck_assert_int_eq(SCREE("--headless", "-e", "Screenshot tape.txt").status, 1);
    ck_assert_int_eq(SCREE("--headless", "--stats", "mine.ini").status, 1);
    ck_assert_str_eq(file_text("notes.txt"), "buy more sand\n");
}

TEST_EACH(a_screen_replaces_no_letter_of_any_length, 3) {
    FILE *letter = fopen("a.txt", "w");
    for (int left = (int[]){1, 24, 9000}[_i]; left; left--) fputs("Dear Ann, hello.\n", letter);
    ck_assert(fclose(letter) == 0 && link("a.txt", "a.ascii") == 0);
    assert_contains(SCREE("--headless", "-e", "Screenshot a.txt").err, "will not replace text");
    assert_contains(SCREE("--headless", "-o", "a.ascii").err, "will not replace text");
}

static const char *const screenshots[] = {
    "Screenshot a.txt",
    "Resize 100x30 Type ':say hello' Screenshot a.txt",
    "Set Screen 12x5 Screenshot a.txt",
    "Set Screen 2x2 Screenshot a.txt",
    "Resize 24x10 Type 'p++' Screenshot a.txt",
    "Set Screen 700x200 Command 'generate caves' Screenshot a.txt",
};

TEST_EACH(a_screenshot_replaces_another, COUNT_OF(screenshots)) {
    HEADLESS("--screen", "40x9", "-e", "Screenshot a.txt");
    const char *first = file_text("a.txt");
    for (int i = 0; i < 2; i++) HEADLESS("-e", screenshots[_i]);
    ck_assert_str_ne(file_text("a.txt"), first);
}

static const char *const other_texts[] = {
    "numpy\nrequests\nflask\n",
    "requests\r\nnumpy",
    "name,age\nann,31\n",
    "password\n",
    "example.org",
    "MILK\nEGGS AND TEA\n",
    "\u043c\u0438\u0440 \u0432\u0430\u043c\n",
};

TEST_EACH(nor_is_a_list_or_a_text_in_capitals_or_another_script, COUNT_OF(other_texts)) {
    put_file("list.txt", other_texts[_i]);
    assert_contains(SCREE("--headless", "-o", "list.txt").err, "will not replace text");
    ck_assert_str_eq(file_text("list.txt"), other_texts[_i]);
}

TEST_EACH(a_drawing_that_spells_words_is_replaced_all_the_same, 3) {
    const char *const sizes[] = {"9x1", "9x3", "8192x9"};
    put_file("word.txt", _i < 2 ? "owl\n" : "owl\nowl\n");
    HEADLESS("word.txt", "--size", sizes[_i], "-o", "out.txt");
    HEADLESS("--size", "1x1", "-o", "out.txt");
    ck_assert_str_eq(file_text("out.txt"), ".\n");
}

TEST_EACH(a_new_world_has_your_own_materials_and_any_that_you_lack, 2) {
    put_file("theirs.ini", "[sand]\nphase = solid\n[slime]\nphase = solid\n[goo]\nphase = solid\n");
    put_file("mine.ini", "[slime]\nphase = powder\n");
    put_file("a.txt", "; a = slime\n; b = goo\n:ab\n");
    HEADLESS("a.txt", "--materials", "theirs.ini", "--size", "3x40", "-e", "Command 'pressure off'",
             "-o", "a.scree");
    HEADLESS("a.scree", "--materials", "mine.ini", "-e",
             _i ? "Command 'generate dunes' Command 'material goo'"
                : "Command 'reset' Command 'material goo'",
             "-e", "Command 'line 0 39 0 39' Command 'material slime' Command 'line 1 39 1 39'",
             "-e", "Command 'material sand' Command 'line 2 39 2 39' Sleep 20t", "-o", "b.scree");
    World *world = must_open("b.scree");
    ck_assert_str_eq(world_materials(world)->of[world_get(world, 0, 39).kind].name, "goo");
    ck_assert(!world_get(world, 1, 39).kind && !world_get(world, 2, 39).kind);
    ck_assert(!world_has_pressure(world));
    world_free(world);
}

TEST(an_earlier_recording_is_renamed) {
    HEADLESS("-e", "Type a", "--record", "a.tape");
    ck_assert_str_eq(SCREE("--headless", "-e", "Type b", "--record", "a.tape").err,
                     "scree: a.tape: the earlier recording is renamed a.1.tape\n");
    assert_contains(SCREE("--headless", "--record", "a.tape").err, "renamed a.2.tape");
    assert_contains(file_text("a.1.tape"), "Type \"a\"");
    assert_contains(file_text("a.2.tape"), "Type \"b\"");
}

TEST(a_picture_that_has_lost_its_save_is_read_by_its_colours) {
    HEADLESS("--scene", "dam", "-o", "a.png", "-o", "a.txt");
    Bitmap picture = must_load_png("a.png");
    FILE *file = fopen("edited.png", "w");
    ck_assert(image_write_bitmap(&picture, NULL, file, &(Error){0}) && fclose(file) == 0);
    ck_assert_str_eq(SCREE("--headless", "edited.png", "--size", "80x46", "-o", "-").out,
                     file_text("a.txt"));
    bitmap_free(&picture);
}

TEST(a_no_break_space_parts_words_but_stays_in_a_files_name) {
    HEADLESS("-e", "Command 'material\u00a0water' Type ':save\u00a0a\u202fb.scree' Enter");
    ck_assert_int_eq(access("a\u202fb.scree", F_OK), 0);
}

TEST(a_file_that_is_saved_during_a_run_is_not_replaced_at_its_end) {
    const Outcome outcome = SCREE("--headless", "-e", "Command 'save a.json'", "--stats", "a.json");
    assert_contains(outcome.err, "will not replace a tile map with statistics");
    assert_contains(file_text("a.json"), "tile_type");
}
