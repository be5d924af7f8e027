#include "io/materials.h"
#include "io/save/layout.h"
#include "support/documents.h"

#include <stdlib.h>
#include <string.h>

static World *through_a_save(const World *world) {
    Document save = world_document(FORMAT_SAVE, world);
    World *read = must_read(save);
    document_free(&save);
    return read;
}

static Materials *materials_with(const char *text) {
    Materials *materials = malloc(sizeof *materials);
    *materials = *builtin_materials();
    Error error;
    ck_assert_msg(materials_read(materials, "extra", text, strlen(text), &error), "%s", error.text);
    return materials;
}

static void seal(Document *save) {
    uint8_t *bytes = (uint8_t *)save->bytes;
    const size_t size = save->size - WORD_SIZE;
    word_store(bytes + size, (uint32_t)crc32_z(0, bytes, size));
}

TEST_EACH(a_save_between_two_hundreds_of_ticks_changes_nothing, 8) {
    World *straight = busy_world(_i);
    world_set_edges(straight, (Edges)(_i % 3));
    world_step(straight, 100);
    World *reloaded = through_a_save(straight);
    world_step(straight, 100);
    world_step(reloaded, 100);
    ck_assert_uint_eq(world_hash(reloaded), world_hash(straight));
    ck_assert_uint_eq(world_tick(reloaded), world_tick(straight));
    world_free(straight);
    world_free(reloaded);
}

static const int sizes[][2] = {{1, 1}, {256, 32}, {257, 33}, {8192, 1}, {1, 8192}, {700, 90}};

TEST_EACH(any_size_is_saved_whole, COUNT_OF(sizes)) {
    const int width = sizes[_i][0], height = sizes[_i][1];
    World *world = empty_world(width, height, UINT64_MAX);
    fill(world, "sand", (Rect){width / 3, height / 3, width, height});
    World *read = through_a_save(world);
    ck_assert_uint_eq(world_hash(read), world_hash(world));
    ck_assert_uint_eq(world_seed(read), UINT64_MAX);
    world_free(world);
    world_free(read);
}

TEST(a_save_carries_the_materials_that_it_uses_and_no_others) {
    Materials *materials = materials_with("[slime]\nphase = liquid\ndensity = 900\n"
                                          "reaction = slime + sand -> crust + air 5%\n"
                                          "[crust]\nphase = solid\n[cloned]\n[unused]\n");
    World *world = world_new(materials, 20, 10, 1);
    fill(world, "slime", (Rect){0, 5, 10, 5});
    fill(world, "sand", (Rect){0, 0, 20, 2});
    fill(world, "clone", (Rect){19, 9, 1, 1});
    Cell clone = world_get(world, 19, 9);
    ck_assert(materials_find(materials, "cloned", &clone.holds));
    world_set(world, 19, 9, clone);

    World *read = through_a_save(world);
    Kind kind;
    ck_assert(materials_find(world_materials(read), "cloned", &kind));
    ck_assert(!materials_find(world_materials(read), "unused", &kind));
    world_step(world, 100);
    world_step(read, 100);
    ck_assert_uint_eq(world_hash(read), world_hash(world));
    world_free(world);
    world_free(read);
    free(materials);
}

TEST(a_save_cut_at_any_length_or_with_any_byte_changed_is_refused) {
    World *world = PICTURE(":~", "##");
    Document save = world_document(FORMAT_SAVE, world);
    const ImportOptions options = plain_import_options();
    Error error;
    for (size_t size = 1; size < save.size; size++) {
        char *cut = memcpy(malloc(size), save.bytes, size);
        assert_refused((Document){"in", cut, size}, "in: this save is damaged or cut short");
        free(cut);
        ((char *)save.bytes)[size] ^= 0x10;
        ck_assert(!format_read(&save, &options, &error));
        ((char *)save.bytes)[size] ^= 0x10;
    }
    document_free(&save);
    world_free(world);
}

TEST(damage_behind_a_right_checksum_is_refused_or_gives_a_world_that_runs) {
    World *world = busy_world(3);
    Document save = world_document(FORMAT_SAVE, world);
    const ImportOptions options = plain_import_options();
    uint64_t state = 1;
    int refused = 0;
    for (int round = 0; round < 200; round++) {
        char *byte =
            (char *)save.bytes + HEAD_SIZE + random_below(&state, (int)save.size - HEAD_SIZE);
        const char was = *byte;
        *byte = (char)random_below(&state, 256);
        seal(&save);
        Error error;
        World *read = format_read(&save, &options, &error);
        refused += !read;
        ck_assert(!read || world_step(read, 3));
        world_free(read);
        *byte = was;
    }
    ck_assert_int_gt(refused, 0);
    document_free(&save);
    world_free(world);
}

TEST(a_later_version_or_a_size_past_the_limit_is_named) {
    World *world = PICTURE("#");
    Document save = world_document(FORMAT_SAVE, world);
    word_store((uint8_t *)save.bytes + WIDTH_AT, UINT32_MAX);
    seal(&save);
    assert_refused(save, "a size of 4294967295x1 is outside the limit");
    word_store((uint8_t *)save.bytes + VERSION_AT, SAVE_VERSION + 1);
    assert_refused(save, "this save is of version 3");
    document_free(&save);
    world_free(world);
}

TEST(a_thumbnail_is_a_small_likeness) {
    World *world = empty_world(1024, 12, 1);
    fill(world, "stone", (Rect){0, 0, 512, 4});
    Document save = world_document(FORMAT_SAVE, world);
    const ImportOptions options = plain_import_options();
    SaveSummary summary;
    Error error;
    World *small = save_read_thumbnail(&save, &options, &summary, &error);
    ck_assert(summary.width == 1024 && summary.height == 12);
    ck_assert(world_width(small) == 256 && world_height(small) == 3);
    ck_assert_int_eq(cells_of(small, "stone"), 128);
    document_free(&save);
    world_free(world);
    world_free(small);
}

// The save again, with more bytes at the end of its stream.
static Document with_section(const Document *save, const char *section, size_t section_size) {
    Inflater inflater;
    inflater_begin(&inflater, save->bytes + HEAD_SIZE, save->size - HEAD_SIZE - WORD_SIZE);
    size_t size;
    uint8_t *plain = inflater_get_rest(&inflater, 1 << 20, &size);
    inflater_end(&inflater);
    Document longer = {.name = "in"};
    FILE *stream = open_memstream((char **)&longer.bytes, &longer.size);
    Deflater deflater;
    deflater_begin(&deflater, stream, save->bytes, HEAD_SIZE);
    deflater_put(&deflater, plain, size);
    deflater_put(&deflater, section, section_size);
    deflater_end(&deflater);
    fputs("CRC.", stream);
    fclose(stream);
    seal(&longer);
    free(plain);
    return longer;
}

TEST(a_section_from_a_newer_scree_is_named) {
    World *world = PICTURE("#");
    Document save = world_document(FORMAT_SAVE, world);
    Document newer = with_section(&save, "TIDE\1\0\0\0x", 9);
    assert_refused(newer, "needs a newer scree, which knows its section TIDE");
    document_free(&newer);
    document_free(&save);
    world_free(world);
}

TEST(a_save_is_not_changed_by_the_materials_of_whoever_opens_it) {
    Materials *mine = materials_with("[sand]\nfriction = 3\n[goo]\ndensity = 5\n");
    Materials *theirs = materials_with("[sand]\ndensity = 7\n[water]\nbuiltin = none\n"
                                       "[goo]\nphase = gas\nlife = 4\n");
    World *world = world_new(mine, 8, 8, 1);
    fill(world, "water", (Rect){0, 0, 8, 3});
    fill(world, "sand", (Rect){0, 5, 4, 2});
    fill(world, "goo", (Rect){4, 5, 4, 2});
    Document save = world_document(FORMAT_SAVE, world);
    World *read = format_read(&save, &(ImportOptions){.materials = theirs}, &(Error){0});
    world_step(world, 60);
    world_step(read, 60);
    ck_assert_uint_eq(world_hash(read), world_hash(world));
    document_free(&save);
    world_free(world);
    world_free(read);
    free(mine);
    free(theirs);
}
