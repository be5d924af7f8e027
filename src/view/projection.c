#include "view/projection.h"

Projection projection_of_camera(const Camera *camera) {
    const CameraScale scale = camera_scale(camera);
    return (Projection){camera->cols,
                        camera->rows,
                        {camera->x, camera->y},
                        {scale.cells * camera->density, scale.dots},
                        {scale.cells * 2 * camera->density, scale.dots}};
}

// The origin along one axis that puts `size` cells from `start` in the middle.
static int centred(CellRatio ratio, int characters, int start, int size) {
    return start - (ratio_cell(ratio, 1, characters) - size) / 2;
}

Projection projection_fitting(Rect area, int cols, int rows, int distortion) {
    CellRatio across = {area.width, cols}, up = {area.height, rows};
    // A character is twice as tall as it is wide.
    if (2 * area.width * rows > distortion * area.height * cols)
        up = (CellRatio){2 * area.width, distortion * cols};
    else if (area.height * cols > 2 * distortion * area.width * rows)
        across = (CellRatio){area.height, 2 * distortion * rows};
    const Point origin = {centred(across, cols, area.x, area.width),
                          centred(up, rows, area.y, area.height)};
    return (Projection){cols, rows, origin, across, up};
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
    return div_down((int64_t)dot * ratio.cells, ratio.characters * dots);
}

int ratio_dot(CellRatio ratio, int dots, int cell) {
    return -div_down(-(int64_t)cell * ratio.characters * dots, ratio.cells);
}

static int middle_character(CellRatio ratio, int cell) {
    return div_down((2 * (int64_t)cell + 1) * ratio.characters, 2 * ratio.cells);
}

Point projection_character(const Projection *projection, Point cell) {
    return (Point){middle_character(projection->across, cell.x - projection->origin.x),
                   projection->rows - 1 -
                       middle_character(projection->up, cell.y - projection->origin.y)};
}
