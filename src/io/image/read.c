// Decodes a PNG a row at a time, and keeps only the pixels that the world will be made from.
#include "io/image/codec.h"
#include "io/image/sampler.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Document *document;
    size_t offset;
    Error *error;
    png_structp png;
    png_infop info;
    int width, height; // in pixels
    Pixel *row;
    ColorMatcher *matcher;
    Sampler sampler;
    World *world;
} PngReader;

bool image_recognise(const Document *document) {
    return document->size >= 4 && png_sig_cmp((png_const_bytep)document->bytes, 0, 4) == 0;
}

static void on_error(png_structp png, png_const_charp message) {
    const PngReader *reader = png_get_error_ptr(png);
    fail_at(reader->error, reader->document->name, 0, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    PngReader *reader = png_get_io_ptr(png);
    if (size > reader->document->size - reader->offset) png_error(png, "it is cut short");
    memcpy(bytes, reader->document->bytes + reader->offset, size);
    reader->offset += size;
}

// Scales a size, in proportion, until it touches two sides of a box.
static void scale_to(int64_t *width, int64_t *height, int64_t box_width, int64_t box_height) {
    if (*width * box_height >= *height * box_width)
        box_height = (*height * box_width + *width / 2) / *width;
    else
        box_width = (*width * box_height + *height / 2) / *height;
    *width = box_width ? box_width : 1;
    *height = box_height ? box_height : 1;
}

// Learns the colours of a picture that scree drew, and gives its scale: 0 for any other picture.
static int read_legend(PngReader *reader, const Materials *materials) {
    png_unknown_chunkp chunk;
    if (!png_get_unknown_chunks(reader->png, reader->info, &chunk) || !chunk->size) return 0;
    for (size_t at = 1; at + LEGEND_ENTRY <= chunk->size; at += LEGEND_ENTRY) {
        char name[NAME_SIZE] = "";
        memcpy(name, chunk->data + at + RGB_SIZE, NAME_SIZE - 1);
        const png_byte *rgb = chunk->data + at;
        Kind kind;
        if (materials_find(materials, name, &kind))
            color_matcher_assign(reader->matcher, (Pixel){rgb[0], rgb[1], rgb[2], 0xff}, kind);
    }
    const int scale = chunk->data[0];
    return scale && reader->width % scale == 0 && reader->height % scale == 0 ? scale : 0;
}

static World *fitted_world(PngReader *reader, const ImportOptions *options) {
    const int scale = read_legend(reader, options->materials);
    int64_t width = reader->width / max_int(scale, 1);
    int64_t height = reader->height / max_int(scale, 1);
    if (options->width)
        scale_to(&width, &height, options->width, options->height);
    else if (!scale && options->fit_width &&
             (width > options->fit_width || height > options->fit_height))
        scale_to(&width, &height, options->fit_width, options->fit_height);
    for (int side = WORLD_MAX_SIDE; !world_size_is_valid(width, height); side--) {
        width = reader->width, height = reader->height;
        scale_to(&width, &height, side, side);
    }
    return import_new_world(options, reader->document->name, width, height, reader->error);
}

// Each pass of an interlaced picture brings some of the pixels of some of the rows.
static void read_pass(PngReader *reader, int pass, bool interlaced) {
    for (int row = 0; row < reader->height; row++) {
        png_read_row(reader->png, (png_bytep)reader->row, NULL);
        if (!interlaced)
            sampler_add_row(&reader->sampler, row, reader->row, 0, 1);
        else if (PNG_ROW_IN_INTERLACE_PASS(row, pass))
            sampler_add_row(&reader->sampler, row, reader->row, PNG_PASS_START_COL(pass),
                            PNG_PASS_COL_OFFSET(pass));
    }
}

static bool read_head(PngReader *reader) {
    png_structp png = reader->png;
    png_set_read_fn(png, reader, on_read);
    png_set_user_limits(png, INT_MAX, INT_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, legend_chunk, 1);
    png_read_info(png, reader->info);
    const int width = reader->width = (int)png_get_image_width(png, reader->info);
    const int height = reader->height = (int)png_get_image_height(png, reader->info);
    if (width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE &&
        (int64_t)width * height <= IMAGE_MAX_PIXELS)
        return true;
    return fail_at(reader->error, reader->document->name, 0,
                   "a picture of %dx%d is past the limit: %d pixels a side, %d in all", width,
                   height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
}

static bool read_picture(PngReader *reader, const ImportOptions *options) {
    if (!read_head(reader)) return false;
    png_structp png = reader->png;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader->info);

    reader->row = calloc((size_t)reader->width, sizeof(Pixel));
    reader->matcher = color_matcher_new(options->materials);
    if (!reader->row || !reader->matcher) return fail(reader->error, "out of memory");
    reader->world = fitted_world(reader, options);
    if (!reader->world) return false;
    if (!sampler_init(&reader->sampler, reader->width, reader->height, reader->world))
        return fail(reader->error, "out of memory");
    for (int pass = 0; pass < passes; pass++) read_pass(reader, pass, passes > 1);
    png_read_end(png, NULL);
    sampler_fill_world(&reader->sampler, reader->matcher, reader->world);
    return true;
}

static bool decode(PngReader *reader, const ImportOptions *options) {
    if (!reader->info) return fail(reader->error, "out of memory");
    if (setjmp(png_jmpbuf(reader->png))) return false;
    return read_picture(reader, options);
}

World *image_read(const Document *document, const ImportOptions *options, Error *error) {
    PngReader reader = {.document = document, .error = error};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, ignore_warning);
    reader.info = png_create_info_struct(reader.png);
    const bool whole = decode(&reader, options);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(reader.row);
    free(reader.matcher);
    sampler_free(&reader.sampler);
    if (whole) return reader.world;
    world_free(reader.world);
    return NULL;
}
