#include "view/world_png.h"

#include "support/picture.h"
#include "view/color.h"

#include <png.h>
#include <stdlib.h>

TEST(a_png_shows_each_cell_as_a_square) {
    World *world = PICTURE("~.", ":#");
    FILE *file = tmpfile();
    Error error;
    ck_assert(world_png_write_lit(world, file, &error));
    rewind(file);
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_stdio(&image, file));
    ck_assert(world_png_scale(world) == 8 && image.width == 16 && image.height == 16);
    image.format = PNG_FORMAT_RGB;
    uint8_t rgb[16][16][3];
    ck_assert(png_image_finish_read(&image, NULL, rgb, 0, NULL));
    ck_assert_mem_eq(rgb[0][0], rgb[7][7], 3);
    ck_assert(rgb[7][7][2] > 200 && rgb[7][7][2] > rgb[7][7][0]);
    ck_assert_int_lt(rgb_luma(rgb_of(rgb[7][8][0], rgb[7][8][1], rgb[7][8][2])), 70); // the sky
    ck_assert_int_gt(rgb[8][7][0], rgb[8][7][2]);
    (void)fclose(file);
    world_free(world);
}
END_TEST

TEST(colours_keep_their_hue) {
    ck_assert_int_eq(color_nearest(0xff8700), 208);
    ck_assert_int_eq(color_nearest(0x303030), 236);
    ck_assert_int_eq(color_basic(0x2060e0, false), 12);
    ck_assert_int_eq(color_basic(0x2060e0, true), 4);
    ck_assert_int_eq(color_basic(0x101010, false), 8);
    ck_assert_int_eq(color_basic(WHITE, true), 8);
}
END_TEST
