#include "view/screen_dots.h"

#include <string.h>

static void free_buffers(ScreenDots *screen) {
    free(screen->columns);
    free(screen->rows);
    free(screen->storage);
    free(screen->stale);
}

void screen_dots_free(ScreenDots *screen) {
    free_buffers(screen);
    surface_free(&screen->surface);
    *screen = (ScreenDots){0};
}

// One axis of a projection.
typedef struct {
    CellRatio ratio;
    int dots; // to a character
    int origin, world_size, span;
} ScreenAxis;

// Gives the first and last surface dots shown; the last is below the first if there are none.
static Point map_axis(ScreenAxis axis, int count, ScreenLine *lines, int step) {
    Point shown = {div_up(axis.world_size, axis.span), -1};
    for (int i = 0; i < count; i++, lines += step) {
        const int offset = ratio_cell(axis.ratio, axis.dots, i);
        const int dot = div_down(axis.origin + offset, axis.span);
        const int first = min_int(ratio_dot(axis.ratio, axis.dots, offset), i);
        const int end = max_int(ratio_dot(axis.ratio, axis.dots, offset + 1), i + 1);
        const bool inside = dot >= 0 && dot * axis.span < axis.world_size;
        *lines = (ScreenLine){inside ? dot : -1, i - first, end - first,
                              (2 * (i - first) + 1) * ENLARGE_UNIT / (2 * (end - first)) -
                                  ENLARGE_UNIT / 2};
        if (inside) shown = (Point){min_int(shown.x, dot), dot};
    }
    return shown;
}

static bool lay_out(ScreenDots *screen, Point world_size, Projection projection, int density) {
    const int width = projection.cols * density, height = projection.rows * 2 * density;
    const int stride = width + 2 * SCREEN_BORDER, span = projection_span(&projection, density);
    free_buffers(screen);
    *screen = (ScreenDots){
        .projection = projection,
        .span = span,
        .smooth = projection.smooth && projection_is_enlarged(&projection, density),
        .world_size = world_size,
        .width = width,
        .height = height,
        .stride = stride,
        .surface = screen->surface,
    };
    screen->columns = calloc((size_t)width, sizeof(ScreenLine));
    screen->rows = calloc((size_t)height, sizeof(ScreenLine));
    screen->storage = calloc((size_t)stride * (height + 2 * SCREEN_BORDER), sizeof(Texel));
    screen->stale = calloc((size_t)projection.cols, (size_t)projection.rows);
    if (!screen->columns || !screen->rows || !screen->storage || !screen->stale) return false;
    screen->density = density;
    screen->texels = screen->storage + SCREEN_BORDER * (stride + 1);
    const ScreenAxis across = {projection.across, density, projection.origin.x, world_size.x, span};
    const ScreenAxis up = {projection.up, 2 * density, projection.origin.y, world_size.y, span};
    const Point xs = map_axis(across, width, screen->columns, 1);
    const Point ys = map_axis(up, height, screen->rows + height - 1, -1);
    screen->visible = (Rect){xs.x, ys.x, xs.y + 1 - xs.x, ys.y + 1 - ys.x};
    while (screen->left < width && screen->columns[screen->left].dot < 0) screen->left++;
    screen->right = screen->left;
    while (screen->right < width && screen->columns[screen->right].dot >= 0) screen->right++;
    while (screen->headroom < height && screen->rows[screen->headroom].dot < 0) screen->headroom++;
    if (!screen->smooth || screen->headroom > 4 * density || screen->headroom == height)
        screen->headroom = 0;
    for (int y = 0; y < screen->headroom; y++) screen->rows[y] = screen->rows[screen->headroom];
    if (xs.y < 0 || ys.y < 0) screen->visible = (Rect){0, 0, 1, 1};
    return true;
}

// The surface dots under some lines of the screen, as the first and a count, which may be 0.
static Point dots_under(const ScreenLine *lines, int count) {
    int first = 0, last = count - 1;
    while (first <= last && lines[first].dot < 0) first++;
    while (first <= last && lines[last].dot < 0) last--;
    if (first > last) return (Point){0};
    return (Point){min_int(lines[first].dot, lines[last].dot),
                   abs(lines[last].dot - lines[first].dot) + 1};
}

// Smoothing makes a dot depend on its neighbours.
static bool has_changed(const ScreenDots *screen, Point xs, Point ys) {
    const int reach = screen->smooth;
    const Rect dots = {xs.x - reach, ys.x - reach, xs.y + 2 * reach, ys.y + 2 * reach};
    return xs.y && ys.y && surface_changed(&screen->surface, rect_overlap(dots, screen->visible));
}

// Whole rows first, then groups of characters, as most have not changed.
static void mark_changes(ScreenDots *screen) {
    const int density = screen->density, cols = screen->projection.cols;
    const int group = max_int(PATCH_WIDTH / density, 1);
    for (int row = 0; row < screen->projection.rows; row++) {
        const Point ys = dots_under(screen->rows + 2 * density * row, 2 * density);
        if (!has_changed(screen, (Point){screen->visible.x, screen->visible.width}, ys)) continue;
        for (int col = 0; col < cols; col += group) {
            const int count = min_int(group, cols - col);
            if (has_changed(screen, dots_under(screen->columns + density * col, density * count),
                            ys))
                memset(screen->stale + row * cols + col, true, (size_t)count);
        }
    }
}

bool screen_dots_follow(ScreenDots *screen, const World *world, Projection projection, int density,
                        SurfaceStyle style) {
    const Point size = {world_width(world), world_height(world)};
    const bool moved = density != screen->density || size.x != screen->world_size.x ||
                       size.y != screen->world_size.y ||
                       !projection_equals(&projection, &screen->projection);
    const bool repainted = moved || style.pale != screen->surface.style.pale;
    if (moved && !lay_out(screen, size, projection, density)) return false;
    if (!surface_update(&screen->surface, world, screen->visible, screen->span, style))
        return false;
    if (repainted)
        memset(screen->stale, true, (size_t)projection.cols * projection.rows);
    else
        mark_changes(screen);
    return true;
}

// Enlarged, a cell that is part full of liquid has room to show its level.
static void show_level(Texel *texel, ScreenLine row, bool fades) {
    const int eighths = (EIGHTHS - texel->dot.hollow) * row.count - row.index * EIGHTHS;
    if (eighths <= 0) *texel = (Texel){texel->behind, texel->behind, {0}};
    if (eighths <= 0 || eighths >= EIGHTHS) {
        texel->dot.hollow = 0;
        return;
    }
    texel->dot.hollow = (uint8_t)(EIGHTHS - eighths);
    if (fades && !(texel->behind & RGB_CLEAR))
        texel->color = rgb_mix(texel->behind, texel->color, 30 + 70 * eighths / EIGHTHS);
}

// The finer modes have no glyphs for a liquid's level, or for the state of a machine.
static void add_detail(const ScreenDots *screen, Texel *texel, const ScreenLine *column,
                       const ScreenLine *row) {
    enum { GLYPH_DOTS = 4 }; // the least size of a cell that can show one
    const bool fine = screen->density > 1;
    if (texel->dot.hollow) show_level(texel, *row, screen->density > FINE_DENSITY);
    if (texel->dot.glyph && fine && column->count >= GLYPH_DOTS &&
        enlarge_is_on_glyph(texel->dot.glyph, (Point){column->offset, row->offset}))
        texel->color = rgb_mix(texel->color, BLACK, 55);
}

// Dots that are all within the world.
static void fetch_row(ScreenDots *screen, int x, int y, int count) {
    const ScreenLine *columns = screen->columns + x, *row = screen->rows + y;
    const Texel *first = surface_at(&screen->surface, columns->dot, row->dot);
    Texel *texels = screen_dots_at(screen, x, y);
    if (screen->smooth)
        enlarge_row(&screen->surface, *row, columns, count, texels);
    else if (columns[count - 1].dot - columns->dot == count - 1)
        memcpy(texels, first, sizeof *texels * (size_t)count);
    else
        for (int i = 0; i < count; i++) texels[i] = first[columns[i].dot - columns->dot];
    for (int i = 0; i < count && y < screen->headroom; i++)
        texels[i] = (Texel){texels[i].behind, texels[i].behind, {0}};
    for (int i = 0; i < count; i++)
        if (texels[i].dot.hollow | texels[i].dot.glyph)
            add_detail(screen, &texels[i], &columns[i], row);
}

void screen_dots_fetch(ScreenDots *screen, int col, int row, int count) {
    const int density = screen->density, start = density * col, end = density * (col + count);
    const Texel outside = texel_clear(screen->surface.style);
    for (int y = 2 * density * row; y < 2 * density * (row + 1); y++) {
        const int left = screen->rows[y].dot < 0 ? end : clamp_int(screen->left, start, end);
        const int right = clamp_int(screen->right, left, end);
        Texel *texels = screen_dots_at(screen, 0, y);
        for (int x = start; x < left; x++) texels[x] = outside;
        if (left < right) fetch_row(screen, left, y, right - left);
        for (int x = right; x < end; x++) texels[x] = outside;
    }
}

Rect screen_dots_of(const ScreenDots *screen, Rect cells) {
    const Projection *projection = &screen->projection;
    const int span = screen->span, wide = screen->density, tall = 2 * wide;
    const Point origin = projection->origin;
    const int x = div_down(cells.x, span) * span, y = div_down(cells.y, span) * span;
    const int x_end = (div_down(cells.x + cells.width - 1, span) + 1) * span;
    const int y_end = (div_down(cells.y + cells.height - 1, span) + 1) * span;
    const int left = max_int(ratio_dot(projection->across, wide, x - origin.x), 0);
    const int right = min_int(ratio_dot(projection->across, wide, x_end - origin.x), screen->width);
    const int bottom = max_int(ratio_dot(projection->up, tall, y - origin.y), 0);
    const int top = min_int(ratio_dot(projection->up, tall, y_end - origin.y), screen->height);
    if (left >= right || bottom >= top) return (Rect){0};
    return (Rect){left, screen->height - top, right - left, top - bottom};
}
