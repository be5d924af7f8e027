#include "support/documents.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

// JSON is easier to read here with single quotes.
static Document json(const char *text) {
    static char quoted[1024];
    snprintf(quoted, sizeof quoted, "%s", text);
    for (char *mark; (mark = strchr(quoted, '\''));) *mark = '"';
    return text_document(quoted);
}

#define STONE "{'tile_type':'Stone','water_amount':0}"
#define WATER "{'tile_type':'Water','water_amount':333}"
#define MAP(tiles) "{'width':1,'height':2,\n'tiles':[\n" tiles "]}"

static const char *const as_saved[] = {
    MAP(STONE "," WATER),
    "\xef\xbb\xbf\r\n{\r\n\t'width' : 1 ,\r\n'height': 2,'tiles': [ " STONE " ,\r\n" WATER
    " ]\r\n}\r\n",
    "{'height':2,'tiles':[" STONE "," WATER "],'width':1}",
    "{'note':{'tiles':['}']},'Width':1.0,'HEIGHT':2,'tiles':[" STONE "," WATER "]}",
    MAP("{'Tile_Type':'STONE'},{'water_amount':333.0,'tile_type':'wat\\u0065r','more':{}}"),
    MAP("{'tile_type':'Stone','water_amount':7},{'tile_type':'Air','water_amount':333}"),
    MAP("{'more':{},'tile_type':'Stone'},{'more':{},'tile_type':'Water','water_amount':333}"),
};

TEST_EACH(a_map_reads_the_same_however_it_was_saved, COUNT_OF(as_saved)) {
    World *world = must_read(json(as_saved[_i]));
    ASSERT_PICTURE(world, "3", "#");
    ck_assert_int_eq(amount_of(world, "water"), 333);
    ck_assert_int_eq(amount_of(world, "stone"), AMOUNT_FULL);
    world_free(world);
}

TEST(dry_water_is_air_and_no_amount_is_full) {
    World *world =
        must_read(json(MAP("{'tile_type':'Water'},{'tile_type':'Water','water_amount':0}")));
    ASSERT_PICTURE(world, ".", "~");
    world_free(world);
}

static const struct {
    const char *text, *message;
} mistakes[] = {
    {MAP(STONE), "in:3: 1 tiles, but 1x2 needs 2"},
    {MAP(STONE "," STONE "," STONE), "3 tiles, but 1x2 needs 2"},
    {MAP(STONE ",\n{'tile_type':'Watr'}"),
     "in:4: tiles[1]: unknown tile_type \"Watr\"; did you mean 'water'?"},
    {MAP("{'tile_type':'Water','water_amount':1025}"), "whole number from 0 to 1024"},
    {MAP("{'tile_type':'Water','water_amount':0.5}"), "whole number from 0 to 1024"},
    {MAP("3"), "expected an object with a \"tile_type\""},
    {MAP(STONE STONE), "in:3: ',' expected"},
    {MAP(STONE "," STONE ","), "in:3: "},
    {MAP(STONE "," STONE) "{}", "more text follows"},
    {"{'width':1e9,'height':1e9,'tiles':[]}", "width must be a whole number within the limit"},
    {"{'width':8192,'height':8192,'tiles':[]}", "a size of 8192x8192 is outside the limit"},
    {"{'width':1,'height':1,'tiles':[" STONE "],'width':2}", "\"width\" is given twice"},
    {"// mine\n" MAP(STONE "," STONE), "in:1: '{' expected, not '/'"},
    {"{'name':'x'}", "not a tile map"},
};

TEST_EACH(a_mistake_is_named_with_its_place, COUNT_OF(mistakes)) {
    assert_refused(json(mistakes[_i].text), mistakes[_i].message);
}

TEST(a_map_cut_at_any_length_is_refused) {
    const Document whole = json(as_saved[0]);
    // Its first two bytes are also a drawing, of a vent and a bone.
    for (size_t size = 3; size < whole.size; size++) {
        char *cut = memcpy(malloc(size), whole.bytes, size);
        assert_refused((Document){"in", cut, size}, "in:");
        free(cut);
    }
}

TEST(what_is_written_is_the_map_that_machi_reads) {
    World *world = must_read(json(as_saved[0]));
    Document written = world_document(FORMAT_TILEMAP, world);
    json_t *actual = json_loads(written.bytes, 0, NULL);
    json_t *expected = json_loads(json(as_saved[0]).bytes, 0, NULL);
    ck_assert_msg(json_equal(actual, expected), "%s", written.bytes);
    json_decref(actual);
    json_decref(expected);
    document_free(&written);
    world_free(world);
}

TEST_EACH(materials_and_liquid_amounts_come_back_exactly, 6) {
    World *world = busy_world(_i);
    Document map = world_document(FORMAT_TILEMAP, world);
    World *read = must_read(map);
    int different = 0;
    for (int y = 0; y < world_height(world); y++)
        for (int x = 0; x < world_width(world); x++) {
            const Cell was = cell_as_drawn(world, x, y), is = world_get(read, x, y);
            const bool liquid = builtin_materials()->of[was.kind].phase == PHASE_LIQUID;
            different += was.kind != is.kind || (liquid && was.amount != is.amount);
        }
    ck_assert_int_eq(different, 0);
    document_free(&map);
    world_free(world);
    world_free(read);
}
