// Decodes a PNG a row at a time, and keeps only the pixels that the world will be made from.
#include "io/image/original.h"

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
    uint32_t checksum;
    OriginalPicture original;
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

static Point fitted_size(const PngReader *reader, const ImportOptions *options) {
    const int scale = reader->original.scale;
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
    return (Point){(int)width, (int)height};
}

static void take_row(PngReader *reader, int y, int first, int step) {
    sampler_add_row(&reader->sampler, y, reader->row, first, step);
    for (int x = first; reader->original.world && x < reader->width; x += step)
        reader->checksum += pixel_checksum(x, y, pixel_rgb(reader->row[x]), reader->row[x].alpha);
}

// Each pass of an interlaced picture brings some of the pixels of some of the rows.
static void read_pass(PngReader *reader, int pass, bool interlaced) {
    for (int y = 0; y < reader->height; y++) {
        png_read_row(reader->png, (png_bytep)reader->row, NULL);
        if (!interlaced)
            take_row(reader, y, 0, 1);
        else if (PNG_ROW_IN_INTERLACE_PASS(y, pass))
            take_row(reader, y, PNG_PASS_START_COL(pass), PNG_PASS_COL_OFFSET(pass));
    }
}

static bool read_head(PngReader *reader) {
    png_structp png = reader->png;
    png_set_read_fn(png, reader, on_read);
    png_set_user_limits(png, INT_MAX, INT_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, world_chunk, 1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, colors_chunk, 1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, legend_chunk, 1);
    png_set_chunk_malloc_max(png, reader->document->size);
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

static bool take_original(PngReader *reader) {
    reader->world = reader->original.world;
    reader->original.world = NULL;
    return true;
}

static bool make_world(PngReader *reader, Point size, const ImportOptions *options) {
    OriginalPicture *original = &reader->original;
    const World *saved = original->world;
    const bool same_size = saved && size.x == world_width(saved) && size.y == world_height(saved);
    if (saved && reader->checksum == original->checksum && (same_size || !original->scale))
        return take_original(reader);

    ImportOptions own = *options;
    if (saved) own.materials = world_materials(saved);
    reader->matcher = color_matcher_new(own.materials);
    if (!reader->matcher) return fail(reader->error, "out of memory");
    original_teach(original, own.materials, reader->matcher);
    if (same_size && original->scale) {
        original_apply_edits(original, &reader->sampler, reader->matcher);
        return take_original(reader);
    }
    reader->world = import_new_world(&own, reader->document->name, size.x, size.y, reader->error);
    if (reader->world) sampler_fill_world(&reader->sampler, reader->matcher, reader->world);
    return reader->world != NULL;
}

static bool read_picture(PngReader *reader, const ImportOptions *options) {
    if (!read_head(reader)) return false;
    png_structp png = reader->png;
    png_unknown_chunkp chunks = NULL;
    const int count = png_get_unknown_chunks(png, reader->info, &chunks);
    const Point pixels = {reader->width, reader->height};
    if (!original_read(&reader->original, chunks, count, pixels, reader->document->name, options,
                       reader->error))
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader->info);

    const Point size = fitted_size(reader, options);
    reader->row = calloc((size_t)reader->width, sizeof(Pixel));
    if (!reader->row || !sampler_init(&reader->sampler, pixels, size))
        return fail(reader->error, "out of memory");
    for (int pass = 0; pass < passes; pass++) read_pass(reader, pass, passes > 1);
    png_read_end(png, NULL);
    return make_world(reader, size, options);
}

static bool decode(PngReader *reader, const ImportOptions *options) {
    if (!reader->info) return fail(reader->error, "out of memory");
    if (setjmp(png_jmpbuf(reader->png))) return false;
    return read_picture(reader, options);
}

uint64_t image_pixel_count(const Document *beginning) {
    enum { WIDTH_AT = 16, HEIGHT_AT = 20, END = 24 };
    const png_byte *bytes = (const png_byte *)beginning->bytes;
    if (beginning->size < END || !image_recognise(beginning)) return 0;
    return (uint64_t)png_get_uint_32(bytes + WIDTH_AT) * png_get_uint_32(bytes + HEIGHT_AT);
}

World *image_read(const Document *document, const ImportOptions *options, Error *error) {
    PngReader reader = {.document = document, .error = error};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, ignore_warning);
    reader.info = png_create_info_struct(reader.png);
    const bool whole = decode(&reader, options);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(reader.row);
    free(reader.matcher);
    original_free(&reader.original);
    sampler_free(&reader.sampler);
    if (whole) return reader.world;
    world_free(reader.world);
    return NULL;
}
