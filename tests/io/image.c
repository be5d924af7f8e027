#include "io/image.h"
#include "support/documents.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct {
    int scale, type, depth, interlace;
} Style;

static bool dirt_is_dim_sand;

// A little off each material's own colour, with air as black.
static png_color color_of(Kind kind) {
    if (dirt_is_dim_sand && kind == kind_named("dirt")) return (png_color){0x8a, 0x68, 0x30};
    const uint32_t color = kind ? builtin_materials()->of[kind].colors[0] ^ 0x010001 : 0;
    return (png_color){color >> 16, color >> 8 & 0xff, color & 0xff};
}

// With alpha, air is a clear white.
static png_bytep put_pixel(png_bytep at, Kind kind, Style style) {
    if (style.type == PNG_COLOR_TYPE_PALETTE) return (png_bytep)memset(at, kind, 1) + 1;
    const bool alpha = style.type == PNG_COLOR_TYPE_RGBA;
    const png_color color = alpha && !kind ? (png_color){255, 255, 255} : color_of(kind);
    const png_byte channels[] = {color.red, color.green, color.blue, kind ? 255 : 0};
    for (int i = 0; i < 3 + alpha; i++, at += style.depth / 8)
        memset(at, channels[i], style.depth / 8);
    return at;
}

static Document png_of(const World *world, Style style) {
    const int width = world_width(world) * style.scale, height = world_height(world) * style.scale;
    char *bytes;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_IHDR(png, info, width, height, style.depth, style.type, style.interlace, 0, 0);
    png_color palette[256];
    for (int kind = 0; kind < 256; kind++) palette[kind] = color_of(kind);
    png_set_PLTE(png, info, palette, 256);
    png_write_info(png, info);
    png_bytep row = calloc(width, 8);
    for (int pass = png_set_interlace_handling(png); pass; pass--)
        for (int y = height - 1; y >= 0; y--) {
            png_bytep at = row;
            for (int x = 0; x < width; x++)
                at = put_pixel(at, world_get(world, x / style.scale, y / style.scale).kind, style);
            png_write_row(png, row);
        }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    free(row);
    fclose(stream);
    return (Document){"in", bytes, size};
}

#define SCENE ".:.~~.#..", "%::~~..#.", "%%%%###.#"

static Document scene_png(Style style) {
    World *world = PICTURE(SCENE);
    const Document png = png_of(world, style);
    world_free(world);
    return png;
}

static World *read_scene(Style style, ImportOptions options) {
    Document png = scene_png(style);
    options.materials = builtin_materials();
    Error error;
    World *world = format_read(&png, &options, &error);
    ck_assert_msg(world, "%s", error.text);
    document_free(&png);
    return world;
}

static const Style styles[] = {
    {1, PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_NONE},
    {1, PNG_COLOR_TYPE_RGBA, 16, PNG_INTERLACE_NONE},
    {1, PNG_COLOR_TYPE_PALETTE, 8, PNG_INTERLACE_NONE},
    {1, PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_ADAM7},
    {7, PNG_COLOR_TYPE_RGBA, 8, PNG_INTERLACE_ADAM7},
    {40, PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_NONE},
};

TEST_EACH(any_png_becomes_the_nearest_materials_shrunk_to_fit, COUNT_OF(styles)) {
    World *world = read_scene(styles[_i], (ImportOptions){.fit_width = 9, .fit_height = 50});
    ASSERT_PICTURE(world, SCENE);
    world_free(world);
}

TEST_EACH(red_and_white_become_matter_that_stays, 2) {
    World *like = PICTURE("...", "...");
    fill(like, _i ? "spark" : "hero", (Rect){0, 0, 3, 2});
    Document png = png_of(like, styles[0]);
    World *world =
        format_read(&png, &(ImportOptions){.materials = builtin_materials()}, &(Error){0});
    world_step(world, 60);
    ck_assert_int_eq(cells_of(world, "air"), 0);
    world_free(world);
    world_free(like);
    document_free(&png);
}

static World *read_rgb(const uint8_t *rgb, int width, int height) {
    Document png = {.name = "in"};
    FILE *stream = open_memstream((char **)&png.bytes, &png.size);
    ck_assert(image_write(&(Image){rgb, width, height, 0, NULL}, stream, &(Error){0}));
    fclose(stream);
    World *world = must_read(png);
    document_free(&png);
    return world;
}

TEST(every_grey_that_is_not_very_dark_stays_or_falls) {
    enum { FIRST_GREY = 0x30, LAST_GREY = 0xff, SIDE = 4 };
    for (int grey = FIRST_GREY; grey <= LAST_GREY; grey++) {
        uint8_t rgb[SIDE * SIDE * 3];
        memset(rgb, grey, sizeof rgb);
        World *world = read_rgb(rgb, SIDE, SIDE);
        world_step(world, 60);
        const Material *material = &world_materials(world)->of[world_get(world, 0, 0).kind];
        ck_assert_msg(material->phase == PHASE_SOLID || material->phase == PHASE_POWDER,
                      "grey %d is %s", grey, material->name);
        ck_assert_int_eq(cells_of(world, material->name), SIDE * SIDE);
        ck_assert_msg(!material->blast && !material->behaviour_count, "grey %d is %s", grey,
                      material->name);
        world_free(world);
    }
}

TEST(no_colour_becomes_what_flies_away_by_being_near_it) {
    enum { COLORS = 1 << 12 };
    uint8_t rgb[COLORS * 3];
    for (int i = 0; i < COLORS * 3; i++) rgb[i] = 0x11 * (i / 3 >> 4 * (i % 3) & 0xf);
    World *world = read_rgb(rgb, COLORS, 1);
    const Materials *materials = world_materials(world);
    for (int kind = KIND_AIR + 1; kind < materials->count; kind++)
        if (materials->of[kind].phase == PHASE_GAS)
            ck_assert_int_eq(cells_of(world, materials->of[kind].name), 0);
    ck_assert_int_eq(cells_of(world, "rocket"), 0);
    world_free(world);
}

TEST(a_gas_is_painted_in_exactly_its_colour) {
    const Rgb smoke = builtin_materials()->of[kind_named("smoke")].colors[1];
    World *world = read_rgb((uint8_t[]){smoke >> 16, smoke >> 8, smoke}, 1, 1);
    ck_assert_int_eq(cells_of(world, "smoke"), 1);
    world_free(world);
}

TEST(a_size_scales_the_picture_up_and_keeps_its_shape) {
    World *world = read_scene(styles[0], (ImportOptions){.width = 20, .height = 6});
    ASSERT_PICTURE(world, "...::..~~~~..##.....", "...::..~~~~..##.....", ".%%::::~~~~....##...",
                   ".%%::::~~~~....##...", ".%%%%%%%%######..##.", ".%%%%%%%%######..##.");
    world_free(world);
}

static World *shrunk(World *large, int width, int interlace) {
    Document png = png_of(large, (Style){1, PNG_COLOR_TYPE_RGB, 8, interlace});
    const ImportOptions options = {
        .materials = builtin_materials(), .fit_width = width, .fit_height = 99};
    World *world = format_read(&png, &options, &(Error){0});
    document_free(&png);
    world_free(large);
    return world;
}

static void paint(World *world, Shape shape, const char *name, int low, int high) {
    world_edit(world, &(Edit){low, low, high, high, .size = 1, shape, .kind = kind_named(name)});
}

TEST_EACH(a_wall_of_one_pixel_outlasts_shrinking, 2) {
    World *world = empty_world(60, 60, 1);
    paint(world, SHAPE_BLOCK, "water", 12, 47);
    paint(world, SHAPE_BOX, "stone", 12, 47);
    world = shrunk(world, 6, _i);
    ASSERT_PICTURE(world, "......", ".####.", ".#~~#.", ".#~~#.", ".####.", "......");
    world_free(world);
}

// Dirt's colour lies between sand's and black, as a soft edge's does.
TEST_EACH(a_soft_edge_is_no_wall_but_a_line_of_dirt_is, 2) {
    dirt_is_dim_sand = _i;
    World *world = empty_world(40, 40, 1);
    paint(world, SHAPE_BLOCK, "sand", 12, 27);
    paint(world, SHAPE_BOX, "dirt", 12, 27);
    world = shrunk(world, 4, PNG_INTERLACE_NONE);
    ck_assert_int_eq(cells_of(world, "dirt"), _i ? 0 : 4);
    ck_assert_int_eq(cells_of(world, "sand"), _i ? 4 : 0);
    world_free(world);
}

TEST(a_png_cut_at_any_length_is_refused) {
    Document png = scene_png(styles[0]);
    for (size_t size = 4; size<png.size; size += size> 40 && size < 800 ? 50 : 1)
        assert_refused((Document){"in", png.bytes, size}, "in: damaged PNG: it is cut short");
    document_free(&png);
}

TEST(a_png_that_claims_too_much_is_refused_by_its_header) {
    enum { HEADER_AT = 12, SIZE_AT = 16, CHECKSUM_AT = 29 };
    Document png = scene_png(styles[0]);
    png_bytep bytes = (png_bytep)png.bytes;
    png_save_uint_32(bytes + SIZE_AT, 50000);
    png_save_uint_32(bytes + SIZE_AT + 4, 50000);
    png_save_uint_32(bytes + CHECKSUM_AT, crc32(0, bytes + HEADER_AT, CHECKSUM_AT - HEADER_AT));
    assert_refused(png, "a picture of 50000x50000 is past the limit");
    document_free(&png);
}

// As scree writes it, at two pixels a cell. Mercury and metal get the same colour.
static Document own_png(const World *world, uint8_t rgb[2][8][3]) {
    Document png = {.name = "in"};
    FILE *stream = open_memstream((char **)&png.bytes, &png.size);
    ck_assert(image_write(&(Image){rgb[0][0], 8, 2, 2, world}, stream, &(Error){0}));
    fclose(stream);
    return png;
}

// What an editor that keeps private chunks would make: the head of one, and the pixels of the
// other.
static Document with_pixels_of(Document head, Document pixels) {
    const char *from = (char *)memmem(pixels.bytes, pixels.size, "IDAT", 4) - 4;
    const size_t kept = (size_t)((char *)memmem(head.bytes, head.size, "IDAT", 4) - 4 - head.bytes);
    const size_t rest = (size_t)(pixels.bytes + pixels.size - from);
    char *bytes = memcpy(malloc(kept + rest), head.bytes, kept);
    memcpy(bytes + kept, from, rest);
    return (Document){"in", bytes, kept + rest};
}

TEST(a_picture_holds_its_world_and_only_what_is_painted_over_changes) {
    World *world = PICTURE("QM3M");
    uint8_t rgb[2][8][3];
    memset(rgb, 0xbb, sizeof rgb);
    Document written = own_png(world, rgb);
    World *read = must_read(written);
    ck_assert_uint_eq(world_hash(read), world_hash(world));

    const uint32_t sand = builtin_materials()->of[kind_named("sand")].colors[1];
    for (int i = 0; i < 4; i++)
        memcpy(rgb[i / 2][6 + i % 2], (uint8_t[]){sand >> 16, sand >> 8, sand}, 3);
    Document painted = own_png(NULL, rgb), edited = with_pixels_of(written, painted);
    World *changed = must_read(edited);
    ASSERT_PICTURE(changed, "QM3:");
    document_free(&written);
    document_free(&painted);
    document_free(&edited);
    world_free(world);
    world_free(read);
    world_free(changed);
}

TEST(a_picture_from_1_0_0_comes_back_at_its_size) {
    World *world = must_open(SOURCE_DIR "/tests/samples/version-1.png");
    ASSERT_PICTURE(world, "..:..", "#...#", "#~~~#", "#####");
    world_free(world);
}
