#include "io/image/codec.h"
#include "io/save.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void on_error(png_structp png, png_const_charp message) {
    fail(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

// A failed write is left on the stream, for whoever closes it to name.
static void on_write(png_structp png, png_bytep bytes, size_t size) {
    fwrite(bytes, 1, size, png_get_io_ptr(png));
}

typedef struct {
    char *world;
    size_t world_size;
    uint8_t *colors;
    uLongf colors_size;
} WorldChunks;

static bool pack_world(const Image *image, WorldChunks *chunks) {
    uint32_t checksum = 0;
    const uint8_t *rgb = image->rgb;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++, rgb += RGB_SIZE)
            checksum += pixel_checksum(x, y, rgb_of(rgb[0], rgb[1], rgb[2]), 0xff);
    png_byte head[CHECKSUM_SIZE];
    png_save_uint_32(head, checksum);

    FILE *stream = open_memstream(&chunks->world, &chunks->world_size);
    if (!stream) return false;
    fwrite(head, 1, sizeof head, stream);
    Error unused;
    const bool whole = save_write(image->world, "", stream, &unused);
    return fclose(stream) == 0 && whole;
}

static bool pack_colors(const Image *image, WorldChunks *chunks) {
    const int scale = image->scale;
    const size_t size = (size_t)(image->width / scale) * (image->height / scale) * RGB_SIZE;
    uint8_t *colors = malloc(size), *end = colors;
    for (int y = scale / 2; colors && y < image->height; y += scale)
        for (int x = scale / 2; x < image->width; x += scale, end += RGB_SIZE)
            memcpy(end, image->rgb + ((size_t)y * image->width + x) * RGB_SIZE, RGB_SIZE);
    uLongf packed_size = compressBound(size);
    chunks->colors = malloc(packed_size);
    const bool packed = colors && chunks->colors &&
                        compress2(chunks->colors, &packed_size, colors, size, Z_BEST_SPEED) == Z_OK;
    chunks->colors_size = packed_size;
    free(colors);
    return packed;
}

static bool encode(png_structp png, png_infop info, const Image *image, const WorldChunks *chunks) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, 3);
    png_write_info(png, info);
    if (image->world) {
        png_write_chunk(png, world_chunk, (png_const_bytep)chunks->world, chunks->world_size);
        if (chunks->colors) png_write_chunk(png, colors_chunk, chunks->colors, chunks->colors_size);
    }
    for (int row = 0; row < image->height; row++)
        png_write_row(png, image->rgb + (size_t)row * image->width * RGB_SIZE);
    png_write_end(png, NULL);
    return true;
}

bool image_write(const Image *image, FILE *stream, Error *error) {
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, stream, on_write, NULL);
    WorldChunks chunks = {0};
    const bool ready = info && (!image->world || (pack_world(image, &chunks) &&
                                                  (!image->scale || pack_colors(image, &chunks))));
    const bool whole = ready ? encode(png, info, image, &chunks) : fail(error, "out of memory");
    free(chunks.world);
    free(chunks.colors);
    png_destroy_write_struct(&png, &info);
    return whole;
}
