// Rows are sampled as they are decoded, so memory follows the world's size, not the picture's.
#include "io/image/codec.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHANNELS = 4,
    HALF_OPAQUE = 0x80,
    COLORS = 1 << 24,
    SWATCH_BLOCK = 32,
    MAX_SWATCHES = (MAX_KINDS + 1) * SHADES
};

// The colours to match, laid out in whole blocks so that the compiler compares many at once. Those
// past the count are black air.
typedef struct {
    float red[MAX_SWATCHES], green[MAX_SWATCHES], blue[MAX_SWATCHES];
    int kind[MAX_SWATCHES];
    int count;
} Swatches;

typedef struct {
    const Document *document;
    size_t offset;
    Error *error;
    png_structp png;
    png_infop info;
    int width, height; // in pixels
    uint8_t *row;
    uint8_t *nearest; // for each colour, 1 more than its kind, or 0 until it is met
    Swatches swatches;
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

static void swatches_add(Swatches *swatches, Kind kind, uint32_t color) {
    const int i = swatches->count++;
    swatches->red[i] = (float)(color >> 16);
    swatches->green[i] = (float)(color >> 8 & 0xff);
    swatches->blue[i] = (float)(color & 0xff);
    swatches->kind[i] = kind;
}

static void swatches_list(Swatches *swatches, const Materials *materials) {
    for (int kind = KIND_AIR + 1; kind < materials->count; kind++)
        for (int shade = 0; shade < SHADES && !materials->of[kind].hidden; shade++)
            swatches_add(swatches, (Kind)kind, materials->of[kind].colors[shade]);
    swatches_add(swatches, KIND_AIR, 0x000000);
}

// The channels are weighted roughly as the eye weighs them. Floats hold these sums exactly, and
// with the kind in the low byte, the least key is the answer.
static Kind nearest_kind(const Swatches *swatches, const uint8_t *rgb) {
    int least = INT_MAX;
    for (int block = 0; block < swatches->count; block += SWATCH_BLOCK)
        for (int i = 0; i < SWATCH_BLOCK; i++) {
            const float red = swatches->red[block + i] - (float)rgb[0];
            const float green = swatches->green[block + i] - (float)rgb[1];
            const float blue = swatches->blue[block + i] - (float)rgb[2];
            const int distance = (int)(2 * red * red + 4 * green * green + 3 * blue * blue);
            least = min_int(least, distance << 8 | swatches->kind[block + i]);
        }
    return (Kind)least;
}

static uint32_t color_at(const uint8_t *rgb) {
    return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

static Kind kind_of_pixel(Decoding *decoding, const uint8_t *pixel) {
    if (pixel[3] < HALF_OPAQUE) return KIND_AIR;
    uint8_t *known = &decoding->nearest[color_at(pixel)];
    if (!*known) *known = nearest_kind(&decoding->swatches, pixel) + 1;
    return *known - 1;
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
        Kind kind;
        if (materials_find(materials, name, &kind))
            decoding->nearest[color_at(chunk->data + at)] = kind + 1;
    }
    const int scale = chunk->data[0];
    return scale && decoding->width % scale == 0 && decoding->height % scale == 0 ? scale : 0;
}

static World *fitted_world(Decoding *decoding, const Opening *opening) {
    const int scale = read_legend(decoding, opening->materials);
    int64_t width = decoding->width / max_int(scale, 1);
    int64_t height = decoding->height / max_int(scale, 1);
    if (opening->width)
        scale_to(&width, &height, opening->width, opening->height);
    else if (!scale && opening->fit_width &&
             (width > opening->fit_width || height > opening->fit_height))
        scale_to(&width, &height, opening->fit_width, opening->fit_height);
    for (int side = WORLD_MAX_SIDE; !world_size_is_valid(width, height); side--) {
        width = decoding->width, height = decoding->height;
        scale_to(&width, &height, side, side);
    }
    return opening_new_world(opening, decoding->document->name, width, height, decoding->error);
}

static int pixel_under(int cell, int cells, int pixels) {
    return (int)((2 * cell + 1) * (int64_t)pixels / (2 * cells));
}

static void sample_row(Decoding *decoding, int y, int pass, bool interlaced) {
    const int width = world_width(decoding->world);
    for (int x = 0; x < width; x++) {
        const int column = pixel_under(x, width, decoding->width);
        if (interlaced && !PNG_COL_IN_INTERLACE_PASS(column, pass)) continue;
        opening_place(decoding->world, x, y,
                      kind_of_pixel(decoding, decoding->row + column * CHANNELS), 0);
    }
}

// Each pass of an interlaced picture brings some of the pixels of some of the rows.
static void read_pass(Decoding *decoding, int pass, bool interlaced) {
    const int height = world_height(decoding->world);
    for (int row = 0, down = 0; row < decoding->height; row++) {
        png_read_row(decoding->png, decoding->row, NULL);
        for (; down < height && pixel_under(down, height, decoding->height) == row; down++)
            if (!interlaced || PNG_ROW_IN_INTERLACE_PASS(row, pass))
                sample_row(decoding, height - 1 - down, pass, interlaced);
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

static bool read_picture(Decoding *decoding, const Opening *opening) {
    if (!read_head(decoding)) return false;
    png_structp png = decoding->png;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoding->info);

    decoding->row = calloc((size_t)decoding->width, CHANNELS);
    decoding->nearest = calloc(COLORS, 1);
    if (!decoding->row || !decoding->nearest) return fail(decoding->error, "out of memory");
    swatches_list(&decoding->swatches, opening->materials);
    decoding->world = fitted_world(decoding, opening);
    if (!decoding->world) return false;
    for (int pass = 0; pass < passes; pass++) read_pass(decoding, pass, passes > 1);
    png_read_end(png, NULL);
    return true;
}

static bool decode(Decoding *decoding, const Opening *opening) {
    if (!decoding->info) return fail(decoding->error, "out of memory");
    if (setjmp(png_jmpbuf(decoding->png))) return false;
    return read_picture(decoding, opening);
}

World *image_read(const Document *document, const Opening *opening, Error *error) {
    Decoding decoding = {.document = document, .error = error};
    decoding.png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoding, on_error, ignore_warning);
    decoding.info = png_create_info_struct(decoding.png);
    const bool whole = decode(&decoding, opening);
    png_destroy_read_struct(&decoding.png, &decoding.info, NULL);
    free(decoding.row);
    free(decoding.nearest);
    if (whole) return decoding.world;
    world_free(decoding.world);
    return NULL;
}
