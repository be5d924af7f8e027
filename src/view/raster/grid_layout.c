#include "view/raster/grid_layout.h"

#include "io/numbers.h"

#include <math.h>

// Unless its size is given, a picture shrinks to stay within these.
enum { DEFAULT_FONT_SIZE = 20, USUAL_MAX_WIDTH = 1920, USUAL_MAX_HEIGHT = 1200 };

static const double SIZE_STEP = 0.25;

// The height is even, so that the two half blocks are alike.
static Point cell_at_size(const Font *font, const FilmStyle *style, double size) {
    const double height =
        size * font_line(font) * (style->line_height > 0 ? style->line_height : 1);
    return (Point){max_int((int)lround(size * font_advance(font) + style->letter_spacing), 1),
                   2 * max_int((int)lround(height / 2), 1)};
}

GridLayout grid_layout(const Font *font, const FilmStyle *style, Point screen, Point area) {
    const bool has_size = style->font_size > 0, has_area = area.x || area.y;
    const Point most = has_size || has_area ? (Point){FILM_MAX_SIDE, FILM_MAX_SIDE}
                                            : (Point){USUAL_MAX_WIDTH, USUAL_MAX_HEIGHT};
    const Point room = {area.x ? area.x : most.x, area.y ? area.y : most.y};
    GridLayout layout = {.font_size = has_size   ? style->font_size
                                      : has_area ? FILM_MAX_FONT_SIZE
                                                 : DEFAULT_FONT_SIZE,
                         .characters = screen};
    for (;; layout.font_size -= SIZE_STEP) {
        layout.cell = cell_at_size(font, style, layout.font_size);
        if ((layout.cell.x * screen.x <= room.x && layout.cell.y * screen.y <= room.y) ||
            layout.font_size < 1 + SIZE_STEP)
            break;
    }
    layout.cell = (Point){min_int(layout.cell.x, room.x), min_int(layout.cell.y, room.y)};
    const Point fitting = {min_int(room.x / layout.cell.x, SCREEN_MAX_COLS),
                           min_int(room.y / layout.cell.y, SCREEN_MAX_ROWS)};
    if ((has_size && area.x) || fitting.x < screen.x) layout.characters.x = fitting.x;
    if ((has_size && area.y) || fitting.y < screen.y) layout.characters.y = fitting.y;
    return layout;
}
