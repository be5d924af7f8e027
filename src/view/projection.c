#include "view/projection.h"

#include <math.h>

Projection projection_of_camera(const Camera *camera) {
    const CameraScale scale = camera_scale(camera);
    return (Projection){camera->cols,
                        camera->rows,
                        {camera->x, camera->y},
                        {scale.cells * camera->density, scale.dots, 0},
                        {scale.cells * 2 * camera->density, scale.dots, 0},
                        camera->fit.cells > 0};
}

// The origin along one axis that puts `size` cells from `start` in the middle.
static int centred(CellRatio ratio, int characters, int start, int size) {
    return start - (ratio_cell(ratio, 1, characters) - size) / 2;
}

Projection projection_fitting(Rect area, int cols, int rows, int distortion) {
    area.width = max_int(area.width, 1), area.height = max_int(area.height, 1);
    CellRatio across = {area.width, cols, 0}, up = {area.height, rows, 0};
    // A character is twice as tall as it is wide.
    if (2 * area.width * rows > distortion * area.height * cols)
        up = (CellRatio){2 * area.width, distortion * cols, 0};
    else if (area.height * cols > 2 * distortion * area.width * rows)
        across = (CellRatio){area.height, 2 * distortion * rows, 0};
    const Point origin = {centred(across, cols, area.x, area.width),
                          centred(up, rows, area.y, area.height)};
    return (Projection){cols, rows, origin, across, up, true};
}

// The scale changes by equal factors. The origin keeps pace with it, so what is zoomed toward holds
// still on the screen.
static CellRatio ratio_between(CellRatio from, CellRatio to, double progress, int *origin,
                               int last_origin) {
    enum { PARTS = 1024 };
    const double first = (double)from.cells / from.characters,
                 last = (double)to.cells / to.characters;
    const double scale = first * pow(last / first, progress);
    const double way = fabs(last - first) > 1e-9 ? (scale - first) / (last - first) : progress;
    const double place = *origin + way * (last_origin - *origin);
    *origin = (int)floor(place);
    return (CellRatio){max_int((int)lround(scale * PARTS), 1), PARTS,
                       (int)((place - *origin) * PARTS)};
}

Projection projection_between(const Projection *from, const Projection *to, double progress) {
    Projection between = *from;
    between.across =
        ratio_between(from->across, to->across, progress, &between.origin.x, to->origin.x);
    between.up = ratio_between(from->up, to->up, progress, &between.origin.y, to->origin.y);
    return between;
}

static bool ratio_equals(CellRatio a, CellRatio b) {
    return a.cells == b.cells && a.characters == b.characters && a.phase == b.phase;
}

bool projection_equals(const Projection *a, const Projection *b) {
    return a->cols == b->cols && a->rows == b->rows && a->origin.x == b->origin.x &&
           a->origin.y == b->origin.y && ratio_equals(a->across, b->across) &&
           ratio_equals(a->up, b->up) && a->smooth == b->smooth;
}

int projection_span(const Projection *projection, int density) {
    const CellRatio across = projection->across, up = projection->up;
    return max_int(div_up(across.cells, across.characters * density),
                   div_up(up.cells, up.characters * 2 * density));
}

bool projection_is_enlarged(const Projection *projection, int density) {
    return projection->across.cells < projection->across.characters * density;
}

int ratio_cell(CellRatio ratio, int dots, int dot) {
    return div_down((int64_t)dot * ratio.cells + (int64_t)ratio.phase * dots,
                    ratio.characters * dots);
}

int ratio_dot(CellRatio ratio, int dots, int cell) {
    return -div_down((ratio.phase - (int64_t)cell * ratio.characters) * dots, ratio.cells);
}

// A click takes the cell at a character's first dot, so an enlarged cell goes by whole dots too.
static int middle_character(CellRatio ratio, int dots, int cell) {
    if (ratio.cells < ratio.characters * dots)
        return div_down(ratio_dot(ratio, dots, cell) + ratio_dot(ratio, dots, cell + 1), 2 * dots);
    return div_down((2 * (int64_t)cell + 1) * ratio.characters - 2 * (int64_t)ratio.phase,
                    2 * ratio.cells);
}

Point projection_character(const Projection *projection, Point cell) {
    return (Point){middle_character(projection->across, 1, cell.x - projection->origin.x),
                   projection->rows - 1 -
                       middle_character(projection->up, 2, cell.y - projection->origin.y)};
}
