#include "player/camera.h"

CameraScale camera_scale(const Camera *camera) {
    if (camera->fit.cells) return camera->fit;
    return (CameraScale){1 << max_int(-camera->zoom, 0), 1 << max_int(camera->zoom, 0)};
}

// Both round down.
static int to_cells(const Camera *camera, int dots) {
    const CameraScale scale = camera_scale(camera);
    return div_down((int64_t)dots * scale.cells, scale.dots);
}

static int to_dots(const Camera *camera, int cells) {
    const CameraScale scale = camera_scale(camera);
    return div_down((int64_t)cells * scale.dots, scale.cells);
}

static int round_down(int value, int step) {
    return div_down(value, step) * step;
}

static Point size_in_dots(const Camera *camera) {
    return (Point){camera->cols * camera->density, camera->rows * 2 * camera->density};
}

void camera_set_screen(Camera *camera, int cols, int rows) {
    camera->cols = cols;
    camera->rows = max_int(rows - 1, 1);
}

Point camera_capacity(const Camera *camera) {
    const Point dots = size_in_dots(camera);
    const int width = min_int(dots.x, WORLD_MAX_SIDE);
    return (Point){width, min_int(dots.y, min_int(WORLD_MAX_SIDE, WORLD_MAX_CELLS / width))};
}

int camera_span(const Camera *camera) {
    return 1 << max_int(-camera->zoom, 0);
}

Point camera_step(const Camera *camera) {
    return (Point){-to_cells(camera, -camera->density), -to_cells(camera, -2 * camera->density)};
}

Point camera_cell_at(const Camera *camera, Point place) {
    const Point size = size_in_dots(camera);
    const int right = place.x * camera->density / CHARACTER_PARTS;
    const int down = place.y * 2 * camera->density / CHARACTER_PARTS;
    return (Point){camera->x + to_cells(camera, clamp_int(right, 0, size.x - 1)),
                   camera->y + to_cells(camera, size.y - 1 - clamp_int(down, 0, size.y - 1))};
}

Rect camera_character(const Camera *camera, Point cell) {
    const Point step = camera_step(camera);
    return (Rect){round_down(cell.x, step.x), round_down(cell.y, step.y), step.x, step.y};
}

Rect camera_area(const Camera *camera) {
    const Point size = size_in_dots(camera);
    return (Rect){camera->x, camera->y, -to_cells(camera, -size.x), -to_cells(camera, -size.y)};
}

// How many cells are wholly in view.
static Point extent(const Camera *camera) {
    const Point size = size_in_dots(camera);
    return (Point){max_int(1, to_cells(camera, size.x)), max_int(1, to_cells(camera, size.y))};
}

// All zeros unless there is room both ways.
static CameraScale enlargement(const Camera *camera, const World *world) {
    const Point size = size_in_dots(camera);
    const CameraScale wide = {world_width(world), size.x}, tall = {world_height(world), size.y};
    const CameraScale scale = wide.dots * tall.cells < tall.dots * wide.cells ? wide : tall;
    return scale.dots > scale.cells ? scale : (CameraScale){0};
}

void camera_settle(Camera *camera, const World *world) {
    camera->fit = camera->fits ? enlargement(camera, world) : (CameraScale){0};
    if (camera->fit.cells) camera->zoom = 0;
    const Point step = camera_step(camera), size = extent(camera);
    const int spare_x = world_width(world) - size.x, spare_y = world_height(world) - size.y;
    if (camera->fit.cells) {
        camera->x = spare_x / 2;
        camera->y = spare_y / 2;
        return;
    }
    const int x =
        spare_x < 0 ? spare_x / 2 + step.x - 1 : clamp_int(camera->x, 0, spare_x + step.x - 1);
    camera->x = round_down(x, step.x);
    camera->y = round_down(clamp_int(camera->y, 0, max_int(spare_y + step.y - 1, 0)), step.y);
}

void camera_follow(Camera *camera, const World *world, Point cell) {
    const Rect character = camera_character(camera, cell);
    const Point size = extent(camera);
    camera->x = clamp_int(camera->x, character.x + character.width - size.x, character.x);
    camera->y = clamp_int(camera->y, character.y + character.height - size.y, character.y);
    camera_settle(camera, world);
}

void camera_track(Camera *camera, const World *world, Point cell) {
    const Point size = extent(camera);
    camera->x = clamp_int(camera->x, cell.x - size.x * 3 / 5, cell.x - size.x * 2 / 5);
    camera->y = clamp_int(camera->y, cell.y - size.y * 2 / 3, cell.y - size.y / 3);
    camera_follow(camera, world, point_within(world, cell));
}

void camera_centre(Camera *camera, const World *world, Point cell) {
    const Point size = extent(camera);
    camera->x = cell.x - size.x / 2;
    camera->y = cell.y - size.y / 2;
    camera_follow(camera, world, cell);
}

bool camera_shows_all(const Camera *camera, const World *world) {
    const Point size = extent(camera);
    return size.x >= world_width(world) && size.y >= world_height(world);
}

void camera_zoom(Camera *camera, const World *world, int zoom, Point cell) {
    const Point dots = {to_dots(camera, cell.x - camera->x), to_dots(camera, cell.y - camera->y)};
    camera->fits = false;
    camera->fit = (CameraScale){0};
    camera->zoom = clamp_int(zoom, 0, ZOOM_MAX);
    while (camera->zoom > max_int(zoom, ZOOM_MIN) && !camera_shows_all(camera, world))
        camera->zoom--;
    camera->x = cell.x - to_cells(camera, dots.x);
    camera->y = cell.y - to_cells(camera, dots.y);
    camera_follow(camera, world, cell);
}

void camera_fit(Camera *camera, const World *world, Point cell) {
    camera_zoom(camera, world, ZOOM_MIN, cell);
    camera->fits = true;
    camera_settle(camera, world);
}

int camera_next_zoom(const Camera *camera, int way) {
    const CameraScale fit = camera->fit;
    if (!fit.cells) return camera->zoom + way;
    int zoom = 0;
    while (zoom < ZOOM_MAX && fit.cells << (zoom + 1) < fit.dots + (way > 0)) zoom++;
    return zoom + (way > 0);
}
