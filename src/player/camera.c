#include "player/camera.h"

// `value` times 2^power, rounded down.
static int scale(int value, int power) {
    return power >= 0 ? value * (1 << power) : value >> -power;
}

static int round_down(int value, int step) {
    return value & -step;
}

void camera_set_screen(Camera *camera, int cols, int rows) {
    camera->cols = cols;
    camera->rows = max_int(rows - 1, 1);
}

Point camera_capacity(const Camera *camera) {
    return (Point){camera->cols, 2 * camera->rows};
}

int camera_span(const Camera *camera) {
    return max_int(1, scale(1, -camera->zoom));
}

Point camera_step(const Camera *camera) {
    return (Point){camera_span(camera), max_int(1, scale(2, -camera->zoom))};
}

Point camera_cell(const Camera *camera, int col, int pixel_row) {
    return (Point){camera->x + scale(col, -camera->zoom),
                   camera->y + scale(2 * camera->rows - 1 - pixel_row, -camera->zoom)};
}

Point camera_cell_at(const Camera *camera, int col, int row) {
    return camera_cell(camera, clamp_int(col, 0, camera->cols - 1),
                       2 * clamp_int(row, 0, camera->rows - 1) + 1);
}

Point camera_pixel(const Camera *camera, Point cell) {
    return (Point){scale(cell.x - camera->x, camera->zoom),
                   2 * camera->rows - 1 - scale(cell.y - camera->y, camera->zoom)};
}

Point camera_place(const Camera *camera, Point cell) {
    const Point pixel = camera_pixel(camera, cell);
    const int middle = (1 << max_int(camera->zoom, 0)) / 2;
    return (Point){pixel.x + middle, (pixel.y - middle) >> 1};
}

Rect camera_character(const Camera *camera, Point cell) {
    const Point step = camera_step(camera);
    return (Rect){round_down(cell.x, step.x), round_down(cell.y, step.y), step.x, step.y};
}

Rect camera_area(const Camera *camera) {
    return (Rect){camera->x, camera->y, -scale(-camera->cols, -camera->zoom),
                  -scale(-2 * camera->rows, -camera->zoom)};
}

// How many cells are wholly in view.
static Point extent(const Camera *camera) {
    return (Point){max_int(1, scale(camera->cols, -camera->zoom)),
                   max_int(1, scale(2 * camera->rows, -camera->zoom))};
}

void camera_settle(Camera *camera, const World *world) {
    const Point step = camera_step(camera), size = extent(camera);
    const int spare_x = world_width(world) - size.x, spare_y = world_height(world) - size.y;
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
    const Point pixel = camera_pixel(camera, cell);
    camera->zoom = clamp_int(zoom, 0, ZOOM_MAX);
    while (camera->zoom > max_int(zoom, ZOOM_MIN) && !camera_shows_all(camera, world))
        camera->zoom--;
    const Point there = camera_cell(camera, pixel.x, pixel.y);
    camera->x += cell.x - there.x;
    camera->y += cell.y - there.y;
    camera_follow(camera, world, cell);
}
