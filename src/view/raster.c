#include "view/raster.h"

#include "io/image.h"
#include "view/raster/grid_layout.h"
#include "view/raster/tile_painter.h"
#include "view/raster/window.h"
#include "view/raster/world_painter.h"
#include "view/world_png.h"

#include <stdlib.h>

enum { DEFAULT_PADDING = 12, MIDDLE_LUMA = 128 };

struct Raster {
    RasterSetup setup;
    Font *font; // NULL if it draws the world
    Window window;
    Bitmap bitmap;
    Point laid_out_for; // the screen's size, or the world's
    Rect inside;
    GridLayout grid;
    View *view;
    TilePainter tiles;
    WorldPainter world;
    Error font_note, size_note;
};

static bool choose_margin_fill(Window *window, Error *error) {
    const char *fill = window->style->margin_fill;
    window->fill = rgb_peak(window->theme.background) < 10 ? 0x303030 : BLACK;
    return !*fill || rgb_parse(fill, &window->fill) ||
           image_load_bitmap(fill, &window->backdrop, error) ||
           fail(error, "MarginFill is a colour such as \"#6b50ff\", or a PNG: %s", error->text);
}

static void choose_font(Raster *raster) {
    const FilmStyle *style = raster->setup.style;
    raster->font = font_open(style->font_family);
    if (!raster->font)
        fail(&raster->font_note, "no font is installed, so pictures show the bare world and not "
                                 "the screen; install one, such as fonts-dejavu-core");
    else if (!font_is_as_asked(raster->font))
        fail(&raster->font_note,
             "Set FontFamily has no effect: '%s' is not installed, so %s is used",
             style->font_family, font_family(raster->font));
}

Raster *raster_new(const RasterSetup *setup, Error *error) {
    Raster *raster = calloc(1, sizeof *raster);
    if (!raster) return fail(error, "out of memory"), NULL;
    const FilmStyle *style = setup->style;
    raster->setup = *setup;
    if (!style->world_only) choose_font(raster);
    raster->window = (Window){.style = style,
                              .theme = style->has_theme ? style->theme : theme_default(),
                              .padding = film_style_has(style, FILM_PADDING) ? style->padding
                                         : raster->font                      ? DEFAULT_PADDING
                                                                             : 0};
    raster->view = view_new();
    if ((raster->view || fail(error, "out of memory")) &&
        choose_margin_fill(&raster->window, error))
        return raster;
    raster_free(raster);
    return NULL;
}

void raster_free(Raster *raster) {
    if (!raster) return;
    tile_painter_free(&raster->tiles);
    world_painter_free(&raster->world);
    view_free(raster->view);
    font_close(raster->font);
    window_free(&raster->window);
    bitmap_free(&raster->bitmap);
    free(raster);
}

bool raster_is_bare(const Raster *raster) {
    const FilmStyle *style = raster->setup.style;
    return !raster->font && !window_surround(&raster->window).y && !style->width &&
           !style->height && !style->border_radius && !style->has_theme;
}

bool raster_take_note(Raster *raster, Error *note) {
    Error *waiting = *raster->font_note.text ? &raster->font_note : &raster->size_note;
    *note = *waiting;
    *waiting->text = '\0';
    return *note->text;
}

// The size that the contents would like, where `area` leaves a side open.
static Point contents_size(Raster *raster, const World *world, Point shown, Point area) {
    if (raster->font) {
        const double asked = raster->setup.style->font_size;
        const GridLayout grid = raster->grid =
            grid_layout(raster->font, raster->setup.style, shown, area);
        if (grid.font_size < asked && !raster->bitmap.pixels)
            fail(&raster->size_note,
                 "Set FontSize %g is too large for %dx%d characters, so %g is used", asked, shown.x,
                 shown.y, grid.font_size);
        return (Point){grid.cell.x * grid.characters.x, grid.cell.y * grid.characters.y};
    }
    const double scale = area.x   ? (double)area.x / shown.x
                         : area.y ? (double)area.y / shown.y
                                  : world_png_scale(world);
    return (Point){clamp_int((int)(shown.x * scale + 0.5), 1, FILM_MAX_SIDE),
                   clamp_int((int)(shown.y * scale + 0.5), 1, FILM_MAX_SIDE)};
}

static bool lay_out(Raster *raster, const World *world, Point shown, Error *error) {
    const FilmStyle *style = raster->setup.style;
    const Point surround = window_surround(&raster->window);
    Point size = {style->width, style->height};
    if (raster->setup.keeps_size && raster->bitmap.pixels)
        size = (Point){raster->bitmap.width, raster->bitmap.height};
    if ((size.x && size.x <= surround.x) || (size.y && size.y <= surround.y))
        return fail(error, "Padding, Margin and WindowBar leave no room within Width and Height");
    const Point area = {size.x ? size.x - surround.x : 0, size.y ? size.y - surround.y : 0};
    const Point contents = contents_size(raster, world, shown, area);
    if (!bitmap_resize(&raster->bitmap, size.x ? size.x : contents.x + surround.x,
                       size.y ? size.y : contents.y + surround.y) ||
        !window_draw(&raster->window, &raster->bitmap, &raster->inside))
        return fail(error, "out of memory");

    const Rect inside = raster->inside;
    raster->laid_out_for = shown;
    raster->world.cells = (Point){0};
    tile_painter_free(&raster->tiles);
    raster->tiles = (TilePainter){.font = raster->font,
                                  .font_size = raster->grid.font_size,
                                  .theme = raster->window.theme,
                                  .cell = raster->grid.cell,
                                  .corner = {inside.x + (inside.width - contents.x) / 2,
                                             inside.y + (inside.height - contents.y) / 2}};
    return true;
}

static bool is_pale(const Raster *raster) {
    return rgb_luma(raster->window.theme.background) > MIDDLE_LUMA;
}

static bool draw_screen(Raster *raster, const Player *player, Overlay overlay) {
    Display display = DEFAULT_DISPLAY;
    display.colors = raster->setup.colors;
    display.light = is_pale(raster);
    display.pixels = PIXELS_SHOWN;
    display.cell_width = raster->grid.cell.x;
    display.cell_height = raster->grid.cell.y;
    overlay.frozen = false; // that is the viewer's affair
    const Point size = raster->grid.characters;
    const Frame *frame = view_draw(raster->view, player, &overlay, display, size.x, size.y);
    return frame && tile_painter_draw(&raster->tiles, frame, &raster->bitmap);
}

static bool draw_world(Raster *raster, const Player *player) {
    const SurfaceStyle style = {.lit = !player->view.unlit, .pale = is_pale(raster)};
    return world_painter_draw(&raster->world, player_world(player), style, raster->inside,
                              &raster->bitmap);
}

const Bitmap *raster_draw(Raster *raster, const Player *player, const Overlay *overlay,
                          Error *error) {
    const World *world = player_world(player);
    const Point shown = !raster->font            ? (Point){world_width(world), world_height(world)}
                        : raster->setup.screen.x ? raster->setup.screen
                                                 : (Point){player->cols, player->rows};
    if ((shown.x != raster->laid_out_for.x || shown.y != raster->laid_out_for.y) &&
        !lay_out(raster, world, shown, error))
        return NULL;
    if (!(raster->font ? draw_screen(raster, player, *overlay) : draw_world(raster, player)))
        return fail(error, "out of memory"), NULL;
    window_round_corners(&raster->window, &raster->bitmap);
    return &raster->bitmap;
}
