#include "view/raster/window.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_BAR_SIZE = 30, BUTTONS = 3 };

static int bar_size(const FilmStyle *style) {
    if (!style->window_bar) return 0;
    return style->window_bar_size ? style->window_bar_size : DEFAULT_BAR_SIZE;
}

Point window_surround(const Window *window) {
    const int sides = 2 * (window->style->margin + window->padding);
    return (Point){sides, sides + bar_size(window->style)};
}

static Rgb margin_color(const Window *window, const Bitmap *bitmap, int x, int y) {
    const Bitmap *backdrop = &window->backdrop;
    if (!backdrop->pixels) return window->fill;
    return bitmap_row(backdrop,
                      y * backdrop->height / bitmap->height)[x * backdrop->width / bitmap->width];
}

// The percentage of a pixel that is within a radius of a point.
static int coverage(int x, int y, double centre_x, double centre_y, double radius) {
    const double inside = radius - hypot(x + 0.5 - centre_x, y + 0.5 - centre_y) + 0.5;
    return clamp_int((int)(100 * inside), 0, 100);
}

static void draw_buttons(const Window *window, const Bitmap *bitmap, Rect bar) {
    static const Rgb colors[BUTTONS] = {0xff5f58, 0xffbd2e, 0x28c840};
    const WindowBar kind = window->style->window_bar;
    const bool rings = kind == BAR_RINGS || kind == BAR_RINGS_RIGHT;
    const bool right = kind == BAR_COLORFUL_RIGHT || kind == BAR_RINGS_RIGHT;
    const Rgb grey = rgb_mix(window->theme.background, window->theme.foreground, 40);
    const double radius = bar.height / 5.0, middle = bar.y + bar.height / 2.0;
    for (int button = 0; button < BUTTONS; button++) {
        const double along = bar.height * (0.6 + 0.66 * button);
        const double centre = bar.x + (right ? bar.width - along : along);
        for (int y = bar.y; y < bar.y + bar.height; y++)
            for (int x = bar.x; x < bar.x + bar.width; x++) {
                const int hole = rings ? coverage(x, y, centre, middle, 0.7 * radius) : 0;
                Rgb *pixel = bitmap_row(bitmap, y) + x;
                *pixel = rgb_mix(*pixel, rings ? grey : colors[button],
                                 coverage(x, y, centre, middle, radius) - hole);
            }
    }
}

static bool find_corners(Window *window, const Bitmap *bitmap, Rect area) {
    const int radius = min_int(window->style->border_radius, min_int(area.width, area.height) / 2);
    window->corners.count = 0;
    for (int down = 0; down < radius; down++)
        for (int across = 0; across < radius; across++) {
            const int inside = coverage(across, down, radius, radius, radius);
            for (int corner = 0; corner < 4 && inside < 100; corner++) {
                const int x = area.x + (corner % 2 ? area.width - 1 - across : across);
                const int y = area.y + (corner / 2 ? area.height - 1 - down : down);
                const Rgb color =
                    rgb_mix(margin_color(window, bitmap, x, y), window->theme.background, inside);
                if (!LIST_ADD(window->corners, (CornerPixel){y * bitmap->width + x, color}))
                    return false;
            }
        }
    return true;
}

bool window_draw(Window *window, const Bitmap *bitmap, Rect *inside) {
    const int margin = window->style->margin, bar = bar_size(window->style);
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            bitmap_row(bitmap, y)[x] = margin_color(window, bitmap, x, y);
    const Rect area = {margin, margin, bitmap->width - 2 * margin, bitmap->height - 2 * margin};
    bitmap_fill(bitmap, area, window->theme.background);
    if (bar) draw_buttons(window, bitmap, (Rect){area.x, area.y, area.width, bar});
    const Point surround = window_surround(window);
    *inside = (Rect){margin + window->padding, margin + window->padding + bar,
                     bitmap->width - surround.x, bitmap->height - surround.y};
    return find_corners(window, bitmap, area);
}

void window_round_corners(const Window *window, const Bitmap *bitmap) {
    for (int i = 0; i < window->corners.count; i++)
        bitmap->pixels[window->corners.items[i].offset] = window->corners.items[i].color;
}

void window_free(Window *window) {
    bitmap_free(&window->backdrop);
    free(window->corners.items);
}
