#include "io/image/codec.h"

static void on_error(png_structp png, png_const_charp message) {
    fail(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

// A failed write is left on the stream, for whoever closes it to name.
static void on_write(png_structp png, png_bytep bytes, size_t size) {
    fwrite(bytes, 1, size, png_get_io_ptr(png));
}

static void write_legend(png_structp png, const Image *image) {
    png_write_chunk_start(png, legend_chunk, 1 + image->legend_count * LEGEND_ENTRY);
    png_write_chunk_data(png, &(png_byte){(png_byte)image->scale}, 1);
    for (int i = 0; i < image->legend_count; i++) {
        const uint32_t color = image->legend[i].color;
        png_byte entry[LEGEND_ENTRY] = {(png_byte)(color >> 16), (png_byte)(color >> 8),
                                        (png_byte)color};
        snprintf((char *)entry + RGB_SIZE, NAME_SIZE, "%s", image->legend[i].material);
        png_write_chunk_data(png, entry, sizeof entry);
    }
    png_write_chunk_end(png);
}

static bool encode(png_structp png, png_infop info, const Image *image) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, 3);
    png_write_info(png, info);
    write_legend(png, image);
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
    const bool whole = info ? encode(png, info, image) : fail(error, "out of memory");
    png_destroy_write_struct(&png, &info);
    return whole;
}
