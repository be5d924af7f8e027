#include "cli/outputs/screenshots.h"

#include "io/file.h"
#include "io/image.h"
#include "view/world_png.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool screenshot_is_picture(const char *path) {
    return strcasecmp(path_ending(path), ".png") == 0;
}

// A picture of the bare world notes its scale, so that it can be painted on.
static bool write_picture(Raster *raster, const Player *player, const Overlay *overlay,
                          FILE *stream, Error *error) {
    const World *world = player_world(player);
    if (raster_is_bare(raster))
        return (player->view.unlit ? world_png_write : world_png_write_lit)(world, stream, error);
    const Bitmap *bitmap = raster_draw(raster, player, overlay, error);
    return bitmap && image_write_bitmap(bitmap, world, stream, error);
}

bool screenshots_take(Screenshots *screenshots, Offscreen *offscreen, const Player *player,
                      const Overlay *overlay, const char *path, Error *error) {
    const bool printed = strcmp(path, "-") == 0;
    // A link may have changed since the start.
    if (!printed && !path_check_below(path, error)) return false;
    if (screenshot_is_picture(path)) {
        Raster *raster = offscreen_raster(offscreen, RASTER_SCREENSHOT, error);
        AtomicFile file;
        return raster && atomic_file_begin(&file, path, error) &&
               atomic_file_end(&file, write_picture(raster, player, overlay, file.stream, error),
                               error);
    }
    char *text = offscreen_text(offscreen, player, overlay);
    const bool holds = printed && screenshots->holds_text;
    if (text && holds && LIST_ADD(screenshots->held, text)) return true;
    const bool written =
        text && !holds ? file_write(path, text, strlen(text), error) : fail(error, "out of memory");
    free(text);
    return written;
}

void screenshots_print_held(Screenshots *screenshots) {
    for (int i = 0; i < screenshots->held.count; i++) {
        fputs(screenshots->held.items[i], stdout);
        free(screenshots->held.items[i]);
    }
    free(screenshots->held.items);
    *screenshots = (Screenshots){.holds_text = screenshots->holds_text};
}
