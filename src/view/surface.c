#include "view/surface.h"

#include "room/geometry.h"
#include "view/surface/light.h"

#include <string.h>

// In dots. Areas snap to ALIGNMENT, so that a small pan reads nothing new.
enum { LIGHT_MARGIN = 32, DEPTH_MARGIN = 48, ALIGNMENT = 16 };

void surface_free(Surface *surface) {
    tones_free(&surface->tones);
    dot_grid_free(&surface->grid);
    light_free(&surface->light);
    free(surface->texels);
    *surface = (Surface){0};
}

static Rect with_margins(Rect shown, Rect whole, int span, SurfaceStyle style) {
    const int margin = style.lit ? LIGHT_MARGIN : 0;
    const int above = style.lens == LENS_PRESSURE ? div_up(DEEPEST_LEVEL, span)
                      : style.lit                 ? DEPTH_MARGIN
                                                  : 0;
    const int left = (shown.x - margin) / ALIGNMENT * ALIGNMENT,
              bottom = (shown.y - margin) / ALIGNMENT * ALIGNMENT;
    const int right = round_up(shown.x + shown.width + margin, ALIGNMENT);
    const int top = round_up(shown.y + shown.height + above, ALIGNMENT);
    return rect_overlap((Rect){left, bottom, right - left, top - bottom}, whole);
}

static bool is_ready(const Surface *surface, const World *world, Rect area, int span,
                     SurfaceStyle style) {
    const SurfaceStyle old = surface->style;
    return surface->texels && changes_follows(&surface->grid.changes, world) &&
           memcmp(&area, &surface->grid.area, sizeof area) == 0 && span == surface->grid.span &&
           style.lens == old.lens && style.lit == old.lit && style.pale == old.pale &&
           style.palette == old.palette && style.banded == old.banded &&
           style.no_heroes == old.no_heroes;
}

static bool reset(Surface *surface, const World *world, Rect area, int span, SurfaceStyle style) {
    DotGrid *grid = &surface->grid;
    const bool same_tones = surface->texels && changes_follows(&grid->changes, world) &&
                            style.lens == surface->style.lens &&
                            style.palette == surface->style.palette;
    free(surface->texels);
    surface->texels = NULL;
    surface->style = style;
    if (!(same_tones ||
          tones_prepare(&surface->tones, world_materials(world), style.lens, style.palette)) ||
        !dot_grid_reset(grid, area, span, style.lens) ||
        (style.lit && !light_reset(&surface->light, grid, world)))
        return false;
    grid->shows_heroes = !style.no_heroes;
    // No real texel has every bit set, so each will count as changed.
    const size_t size = sizeof(Texel) * grid->stride * grid->patches.rows * PATCH_HEIGHT;
    surface->texels = malloc(size);
    if (surface->texels) memset(surface->texels, 0xff, size);
    return surface->texels != NULL;
}

// True if any texel changed.
static bool repaint(Surface *surface, const Shading *shading, int x, int y) {
    Texel texels[PATCH_HEIGHT][PATCH_WIDTH];
    shade_patch(shading, x, y, texels);
    bool changed = false;
    for (int row = 0; row < PATCH_HEIGHT; row++) {
        Texel *old = surface->texels + (y + row) * surface->grid.stride + x;
        changed = changed || memcmp(old, texels[row], sizeof texels[row]) != 0;
        memcpy(old, texels[row], sizeof texels[row]);
    }
    return changed;
}

// The patches that hold any of these dots.
static Rect patches_of(const Surface *surface, Rect dots) {
    const int x = dots.x - surface->grid.area.x, y = dots.y - surface->grid.area.y;
    const int col = x / PATCH_WIDTH, row = y / PATCH_HEIGHT;
    return (Rect){col, row, div_up(x + dots.width, PATCH_WIDTH) - col,
                  div_up(y + dots.height, PATCH_HEIGHT) - row};
}

bool surface_update(Surface *surface, const World *world, Rect dots, int span, SurfaceStyle style) {
    const Rect whole = {0, 0, div_up(world_width(world), span), div_up(world_height(world), span)};
    DotGrid *grid = &surface->grid;
    style.lit = style.lit && style.lens == LENS_NORMAL;
    surface->shown = rect_overlap(dots, whole);
    const Rect area = with_margins(surface->shown, whole, span, style);
    if (!is_ready(surface, world, area, span, style) && !reset(surface, world, area, span, style))
        return false;
    dot_grid_update(grid, world, &surface->tones);
    if (style.lit) light_update(&surface->light, grid, world, &surface->tones);

    const Shading shading = {style, grid, &surface->tones, &surface->light, whole.height};
    const Rect patches = patches_of(surface, surface->shown);
    for (int row = patches.y; row < patches.y + patches.height; row++)
        for (int col = patches.x; col < patches.x + patches.width; col++) {
            uint8_t *flags = &grid->patches.flags[row * grid->patches.cols + col];
            const bool changed = *flags & PATCH_STALE &&
                                 repaint(surface, &shading, col * PATCH_WIDTH, row * PATCH_HEIGHT);
            *flags = changed ? PATCH_CHANGED : 0;
        }
    return true;
}

bool surface_update_all(Surface *surface, const World *world, SurfaceStyle style) {
    const Rect all = {0, 0, world_width(world), world_height(world)};
    return surface_update(surface, world, all, 1, style);
}

bool surface_changed(const Surface *surface, Rect dots) {
    const Patches *all = &surface->grid.patches;
    const Rect patches = patches_of(surface, dots);
    for (int row = patches.y; row < patches.y + patches.height; row++)
        for (int col = patches.x; col < patches.x + patches.width; col++)
            if (all->flags[row * all->cols + col] & PATCH_CHANGED) return true;
    return false;
}
