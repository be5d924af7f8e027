#include "io/file.h"
#include "io/image/codec.h"

#include <stdlib.h>

enum { MAX_FILE = 1 << 28, MAX_PIXELS = 1 << 26 };

bool image_write_bitmap(const Bitmap *bitmap, const World *world, FILE *stream, Error *error) {
    const size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    uint8_t *rgb = malloc(count * RGB_SIZE);
    if (!rgb) return fail(error, "out of memory");
    for (size_t i = 0; i < count; i++)
        for (int channel = 0; channel < RGB_SIZE; channel++)
            rgb[i * RGB_SIZE + channel] = (uint8_t)(bitmap->pixels[i] >> 8 * (2 - channel));
    const bool whole =
        image_write(&(Image){rgb, bitmap->width, bitmap->height, 0, world}, stream, error);
    free(rgb);
    return whole;
}

static bool decode(png_image *image, const char *path, Bitmap *bitmap, Error *error) {
    const size_t count = (size_t)image->width * image->height;
    if (count > MAX_PIXELS) return fail_at(error, path, 0, "more than %d pixels", MAX_PIXELS);
    image->format = PNG_FORMAT_RGB;
    uint8_t *rgb = calloc(count, RGB_SIZE);
    if (!rgb || !bitmap_resize(bitmap, (int)image->width, (int)image->height)) {
        free(rgb);
        return fail(error, "out of memory");
    }
    const bool whole = png_image_finish_read(image, NULL, rgb, 0, NULL) ||
                       fail_at(error, path, 0, "damaged PNG: %s", image->message);
    for (size_t i = 0; whole && i < count; i++)
        bitmap->pixels[i] = rgb_of(rgb[i * RGB_SIZE], rgb[i * RGB_SIZE + 1], rgb[i * RGB_SIZE + 2]);
    free(rgb);
    return whole;
}

bool image_load_bitmap(const char *path, Bitmap *bitmap, Error *error) {
    Document file;
    if (!file_read(path, MAX_FILE, &file, error)) return false;
    png_image image = {.version = PNG_IMAGE_VERSION};
    const bool whole = png_image_begin_read_from_memory(&image, file.bytes, file.size)
                           ? decode(&image, path, bitmap, error)
                           : fail_at(error, path, 0, "not a PNG");
    png_image_free(&image);
    document_free(&file);
    return whole;
}
