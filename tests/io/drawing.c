#include "io/materials.h"
#include "support/documents.h"

#include <stdlib.h>
#include <string.h>

static const char *const as_saved[] = {
    "  :\n\n#~3%\n",
    "  :\n\n#~3%",
    "  :\r\n\r\n#~3%\r\n",
    "  :\r\r#~3%\r",
    "  :\r\r\n\r\r\n#~3%\r\r\n",
    "\xef\xbb\xbf  :\n\n#~3%\n",
    "  :        \n \t \n#~3%\t\n\n  \n\n",
    "..:.\n....\n#~3%\n",
    "\u00a0\u00a0:\u00a0\n\u00a0\n#\u200b~3%\n",
    "; \u2588 = stone\n; \U0001f4a7 = water\n  :\n\n\u2588\U0001f4a7\ufe0f3%\n",
    "\xef\xbb\xbf\r\n; # = Sand \r\n\r\n; < = STONE\r\n; ; = dirt\r\n  #\r\n\r\n<~3;\r\n",
};

TEST_EACH(a_drawing_reads_the_same_however_it_was_saved, COUNT_OF(as_saved)) {
    World *world = must_read(text_document(as_saved[_i]));
    ASSERT_PICTURE(world, "..:.", "....", "#~3%");
    ck_assert_int_eq(amount_of(world, "water"), 1024 + 3 * 128);
    world_free(world);
}

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"", "in: the file is empty"},
    {" \n\n", "in: the file is empty"},
    {"##\r\n#\t#\r\n", "in:2: a tab in column 2"},
    {"##\n##\n#\xe2\x96\x88\n", "in:3: unknown symbol '\u2588' in column 2"},
    {"#\033[2J", "in:1: a control character in column 2"},
    {"#\xe9", "in:1: column 2 is not UTF-8"},
    {"; x = sadn\nx", "in:1: unknown material 'sadn'; did you mean 'sand'?"},
    {"#\n; x = sand\nx", "in:2: a line of the legend is exactly '; X = name'"},
    {"; x = sand\n", "in: there are no rows below the legend"},
    {"; x = sand\n#\n#^#\n", "in:3: the arrow ^"},
    {"#\n#^#\n", "in:2: the arrow ^ in column 2 touches no machine"},
    {"\xff\xfe#", "UTF-16"},
};

TEST_EACH(a_mistake_is_named_with_its_place, COUNT_OF(mistakes)) {
    assert_refused(text_document(mistakes[_i].text), mistakes[_i].message);
}

TEST(what_is_not_utf8_text_is_named) {
    assert_refused((Document){"in", "#\0#\0\n\0", 6}, "UTF-16");
    assert_refused((Document){"in", "GIF89a\1\0", 8}, "not a drawing, a save, a tile map or a PNG");
}

TEST(a_drawing_past_the_limit_is_refused_at_its_line) {
    char text[WORLD_MAX_SIDE + 2] = "";
    memset(text, '#', WORLD_MAX_SIDE + 1);
    assert_refused(text_document(text), "in:1: a size of 8193x1 is outside the limit");
    memset(text, '\n', WORLD_MAX_SIDE);
    assert_refused(text_document(text), "in:8193: a size of 1x8193");
}

TEST(water_is_rounded_up_to_an_eighth) {
    static const uint16_t amounts[] = {1, 128, 129, 896, 897, 1024};
    World *world = empty_world(COUNT_OF(amounts), 1, 1);
    for (int x = 0; x < COUNT_OF(amounts); x++)
        import_place(world, x, 0, 1, (CellSpec){kind_named("water"), amounts[x]});
    ASSERT_PICTURE(world, "1127~~");
    world_free(world);
}

TEST_EACH(every_material_comes_back_from_a_drawing, 10) {
    World *world = busy_world(_i);
    Document drawing = world_document(FORMAT_DRAWING, world);
    World *read = must_read(drawing);
    int different = 0;
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++)
            different += cell_as_drawn(world, x, y).kind != world_get(read, x, y).kind;
    ck_assert_int_eq(different, 0);
    document_free(&drawing);
    world_free(world);
    world_free(read);
}

TEST(a_size_centres_the_drawing_on_the_floor_and_cuts_off_only_air) {
    const Document drawing = text_document("....\n.::.\n.##.\n");
    ImportOptions options = {.materials = builtin_materials(), .width = 6, .height = 2};
    Error error;
    World *world = format_read(&drawing, &options, &error);
    ASSERT_PICTURE(world, "..::..", "..##..");
    world_free(world);
    options.height = 1;
    ck_assert(!format_read(&drawing, &options, &error));
    ck_assert_str_eq(error.text, "in: its world of 4x3 does not fit in 6x1");
}

static void assert_facings(const World *world, int y, const char *arrows) {
    for (int x = 0; arrows[x]; x++)
        if (arrows[x] != ' ')
            ck_assert_int_eq(">^<v"[world_get(world, x, y).aux & AUX_FACING], arrows[x]);
}

TEST(an_arrow_aims_the_machine_that_it_touches) {
    char text[] = "^......\nF.<<F.F\n....F..\n";
    for (char *fan; (fan = strchr(text, 'F'));)
        *fan = builtin_materials()->of[kind_named("fan")].symbol;
    World *world = must_read(text_document(text));
    Document written = world_document(FORMAT_DRAWING, world);
    World *read = must_read(written);
    ck_assert_int_eq(cells_of(world, "fan"), 7);
    assert_facings(world, 1, "^ <<< >");
    assert_facings(world, 0, "    <");
    ck_assert_uint_eq(world_hash(read), world_hash(world));
    document_free(&written);
    world_free(world);
    world_free(read);
}

TEST(a_legend_names_each_material_with_no_builtin_symbol_and_no_other) {
    Materials materials = *builtin_materials();
    Error error;
    for (char section[16]; materials.count < MAX_KINDS;) {
        const int size = snprintf(section, sizeof section, "[m%d]", materials.count);
        ck_assert(materials_read(&materials, "mine", section, (size_t)size, &error));
    }
    World *world = world_new(&materials, MAX_KINDS, 1, 1);
    for (int x = 0; x < MAX_KINDS; x++) import_place(world, x, 0, 1, (CellSpec){(Kind)x, 0});
    Document drawing = world_document(FORMAT_DRAWING, world);
    World *read = format_read(&drawing, &(ImportOptions){.materials = &materials, 1}, &error);
    ck_assert_msg(read, "%s", error.text);
    ck_assert_uint_eq(world_hash(read), world_hash(world));
    assert_contains(drawing.bytes, " = m254\n");
    ck_assert_ptr_null(strstr(drawing.bytes, "= sand"));
    document_free(&drawing);
    world_free(world);
    world_free(read);
}

static const char *const like_json[] = {"{\".\n###\n", "{}\n", "{\"\":\n", "{\"w\":#\n", "[{\"\n"};

TEST_EACH(a_drawing_that_begins_like_json_is_a_drawing, COUNT_OF(like_json)) {
    World *world = must_read(text_document(like_json[_i]));
    ck_assert_int_eq(cells_of(world, "vent"), 1);
    world_free(world);
}
