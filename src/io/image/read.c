// Decodes a PNG a row at a time, and keeps only the pixels that the world will be made from.
#include "io/image/codec.h"
#include "io/image/lattice.h"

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
    Palette *palette;
    Lattice lattice;
    World *world;
} Decoding;

bool image_recognise(const Document *document) {
    return document->size >= 4 && png_sig_cmp((png_const_bytep)document->bytes, 0, 4) == 0;
}

static void on_error(png_structp png, png_const_charp message) {
    const Decoding *decoding = png_get_error_ptr(png);
    fail_at(decoding->error, decoding->document->name, 0, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    Decoding *decoding = png_get_io_ptr(png);
    if (size > decoding->document->size - decoding->offset) png_error(png, "it is cut short");
    memcpy(bytes, decoding->document->bytes + decoding->offset, size);
    decoding->offset += size;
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
static int read_legend(Decoding *decoding, const Materials *materials) {
    png_unknown_chunkp chunk;
    if (!png_get_unknown_chunks(decoding->png, decoding->info, &chunk) || !chunk->size) return 0;
    for (size_t at = 1; at + LEGEND_ENTRY <= chunk->size; at += LEGEND_ENTRY) {
        char name[NAME_SIZE] = "";
        memcpy(name, chunk->data + at + RGB_SIZE, NAME_SIZE - 1);
        const png_byte *rgb = chunk->data + at;
        Kind kind;
        if (materials_find(materials, name, &kind))
            palette_teach(decoding->palette, (Pixel){rgb[0], rgb[1], rgb[2], 0xff}, kind);
    }
    const int scale = chunk->data[0];
    return scale && decoding->width % scale == 0 && decoding->height % scale == 0 ? scale : 0;
}

static World *fitted_world(Decoding *decoding, const ImportOptions *options) {
    const int scale = read_legend(decoding, options->materials);
    int64_t width = decoding->width / max_int(scale, 1);
    int64_t height = decoding->height / max_int(scale, 1);
    if (options->width)
        scale_to(&width, &height, options->width, options->height);
    else if (!scale && options->fit_width &&
             (width > options->fit_width || height > options->fit_height))
        scale_to(&width, &height, options->fit_width, options->fit_height);
    for (int side = WORLD_MAX_SIDE; !world_size_is_valid(width, height); side--) {
        width = decoding->width, height = decoding->height;
        scale_to(&width, &height, side, side);
    }
    return import_new_world(options, decoding->document->name, width, height, decoding->error);
}

// Each pass of an interlaced picture brings some of the pixels of some of the rows.
static void read_pass(Decoding *decoding, int pass, bool interlaced) {
    for (int row = 0; row < decoding->height; row++) {
        png_read_row(decoding->png, (png_bytep)decoding->row, NULL);
        if (!interlaced)
            lattice_take(&decoding->lattice, row, decoding->row, 0, 1);
        else if (PNG_ROW_IN_INTERLACE_PASS(row, pass))
            lattice_take(&decoding->lattice, row, decoding->row, PNG_PASS_START_COL(pass),
                         PNG_PASS_COL_OFFSET(pass));
    }
}

static bool read_head(Decoding *decoding) {
    png_structp png = decoding->png;
    png_set_read_fn(png, decoding, on_read);
    png_set_user_limits(png, INT_MAX, INT_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, legend_chunk, 1);
    png_read_info(png, decoding->info);
    const int width = decoding->width = (int)png_get_image_width(png, decoding->info);
    const int height = decoding->height = (int)png_get_image_height(png, decoding->info);
    if (width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE &&
        (int64_t)width * height <= IMAGE_MAX_PIXELS)
        return true;
    return fail_at(decoding->error, decoding->document->name, 0,
                   "a picture of %dx%d is past the limit: %d pixels a side, %d in all", width,
                   height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
}

static bool read_picture(Decoding *decoding, const ImportOptions *options) {
    if (!read_head(decoding)) return false;
    png_structp png = decoding->png;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoding->info);

    decoding->row = calloc((size_t)decoding->width, sizeof(Pixel));
    decoding->palette = palette_new(options->materials);
    if (!decoding->row || !decoding->palette) return fail(decoding->error, "out of memory");
    decoding->world = fitted_world(decoding, options);
    if (!decoding->world) return false;
    if (!lattice_init(&decoding->lattice, decoding->width, decoding->height, decoding->world))
        return fail(decoding->error, "out of memory");
    for (int pass = 0; pass < passes; pass++) read_pass(decoding, pass, passes > 1);
    png_read_end(png, NULL);
    lattice_cast(&decoding->lattice, decoding->palette, decoding->world);
    return true;
}

static bool decode(Decoding *decoding, const ImportOptions *options) {
    if (!decoding->info) return fail(decoding->error, "out of memory");
    if (setjmp(png_jmpbuf(decoding->png))) return false;
    return read_picture(decoding, options);
}

World *image_read(const Document *document, const ImportOptions *options, Error *error) {
    Decoding decoding = {.document = document, .error = error};
    decoding.png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoding, on_error, ignore_warning);
    decoding.info = png_create_info_struct(decoding.png);
    const bool whole = decode(&decoding, options);
    png_destroy_read_struct(&decoding.png, &decoding.info, NULL);
    free(decoding.row);
    free(decoding.palette);
    lattice_free(&decoding.lattice);
    if (whole) return decoding.world;
    world_free(decoding.world);
    return NULL;
}
