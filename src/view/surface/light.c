#include "view/surface/light.h"

#include "view/surface/daylight.h"
#include "view/surface/glow.h"

#include <math.h>
#include <string.h>

enum { SMALL_WORLD = 40000 }; // in dots: its light has smaller blocks, and reaches less far
enum { ROOF_REACH = 160 };    // in dots above the grid
enum { GLOW_STEPS = 32, SKY_STEPS = 8, DAYLIGHT_STEPS = 8 };

void light_free(LightGrid *light) {
    free(light->blocks);
    free(light->nodes);
    free(light->exact);
    free(light->rays);
    free(light->roofed);
    *light = (LightGrid){0};
}

bool light_reset(LightGrid *light, const DotGrid *grid, const World *world) {
    const int dots = world_width(world) / grid->span * (world_height(world) / grid->span);
    const int shift = dots <= SMALL_WORLD ? 1 : 2, side = 1 << shift;
    const int cols = grid->patches.cols * PATCH_WIDTH / side;
    const int rows = grid->patches.rows * PATCH_HEIGHT / side;
    const size_t count = (size_t)(cols + 2) * (rows + 2);
    light_free(light);
    *light = (LightGrid){
        .shift = shift,
        .cols = cols,
        .rows = rows,
        .stride = cols + 2,
        .blocks = calloc(count, sizeof(LightBlock)),
        .nodes = calloc(count, sizeof(Light)),
        .exact = calloc(count, sizeof(Light)),
        .rays = calloc((size_t)max_int(cols, rows) + 2, 2 * RAY_SLOPES * sizeof(Rgba)),
        .roofed = calloc((size_t)cols, 1),
        .fresh = true,
    };
    return light->blocks && light->nodes && light->exact && light->rays && light->roofed;
}

static LightBlock read_block(const DotGrid *grid, const Tones *tones, int x, int y, int side) {
    Rgba emission = {0};
    int opaque = 0, roof = 0, glowing = 0;
    for (int row = y; row < y + side; row++)
        for (int col = x; col < x + side; col++) {
            const Dot dot = grid->dots[row * grid->stride + col];
            const ToneColor *tone = tones_find(tones, dot);
            opaque += (tone->looks & LOOKS_OPAQUE) != 0;
            roof += (tone->looks & LOOKS_ROOF) != 0;
            glowing += tone->emission > 0;
            emission += tone->color * tone->emission;
        }
    // The square root lets a lone spark show beside a blaze, and steadies a flickering flame.
    if (glowing) emission *= 1 / sqrtf((float)(glowing * side * side));
    // A thin wall may cross no more than a corner of the block.
    return (LightBlock){emission, max_float(0, 1 - 2 * (float)opaque / (float)side),
                        max_float(0, 1 - 2 * (float)roof / (float)side)};
}

enum { NEW_EMISSION = 1, NEW_OPACITY = 2 };

static int read_patch(LightGrid *light, const DotGrid *grid, const Tones *tones, int x, int y) {
    const int side = 1 << light->shift;
    int news = 0;
    for (int row = y; row < y + PATCH_HEIGHT; row += side)
        for (int col = x; col < x + PATCH_WIDTH; col += side) {
            const LightBlock block = read_block(grid, tones, col, row, side);
            LightBlock *old = &light->blocks[light_index(light, col / side, row / side)];
            const Rgba change = block.emission - old->emission;
            if (block.clear != old->clear || block.open != old->open) news |= NEW_OPACITY;
            if (rgba_peak(change * change) > 0) news |= NEW_EMISSION;
            *old = block;
        }
    return news;
}

// A view deep inside a large world must know that it is under ground.
static int read_roof(LightGrid *light, DotGrid *grid, const World *world, const Tones *tones) {
    const int span = grid->span, left = grid->area.x * span;
    const int bottom = (grid->area.y + grid->area.height) * span;
    const Rect above = {left, bottom, min_int(grid->area.width * span, world_width(world) - left),
                        min_int(ROOF_REACH * span, world_height(world) - bottom)};
    if (above.height <= 0 || !(changes_take(&grid->changes, world, above) || light->fresh))
        return 0;
    Kind highest[WORLD_MAX_SIDE];
    world_highest_kinds(world, above, highest);
    int news = 0;
    for (int col = 0; col < light->cols; col++) {
        const Kind kind = highest[min_int((col << light->shift) * span, above.width - 1)];
        const bool roofed = tones->looks[kind] & LOOKS_ROOF;
        if (roofed != light->roofed[col]) news = NEW_OPACITY;
        light->roofed[col] = roofed;
    }
    return news;
}

// Bright light levels off, and keeps its hue.
static Rgba visible_glow(Rgba glow) {
    const float peak = rgba_peak(glow);
    if (peak <= 0) return (Rgba){0};
    glow *= 1 / (1 + peak);
    glow[ALPHA] = peak / (1 + peak);
    return glow_in_steps(glow, GLOW_STEPS);
}

// An opaque block is also lit through its neighbours, so that a lit face has some thickness.
static Rgba glow_at(const LightGrid *light, int col, int row) {
    const int at = light_index(light, col, row);
    const Rect lit = light->lit;
    if (col < lit.x || col >= lit.x + lit.width || row < lit.y || row >= lit.y + lit.height)
        return (Rgba){0};
    const Light *node = &light->exact[at];
    const bool inside =
        col > lit.x && col < lit.x + lit.width - 1 && row > lit.y && row < lit.y + lit.height - 1;
    if (light->blocks[at].clear > 0 || !inside) return visible_glow(node->glow);
    const int up = light->stride;
    const Rgba around = node[-1].glow + node[1].glow + node[-up].glow + node[up].glow;
    return visible_glow(node->glow * 0.7F + around * 0.15F);
}

// A node at the grid's edge is copied to the border beside it.
static void set_node(LightGrid *light, DotGrid *grid, int col, int row, Light node) {
    const int side = 1 << light->shift;
    for (int y = row - (row == 0); y <= row + (row == light->rows - 1); y++)
        for (int x = col - (col == 0); x <= col + (col == light->cols - 1); x++)
            light->nodes[light_index(light, x, y)] = node;
    const Rect reached = {col * side - side / 2, row * side - side / 2, 2 * side, 2 * side};
    patches_flag(&grid->patches, reached, PATCH_STALE);
}

static void publish_daylight(LightGrid *light, DotGrid *grid) {
    for (int row = 0; row < light->rows; row++)
        for (int col = 0, at = light_index(light, 0, row); col < light->cols; col++, at++) {
            // A third of the sky counts as all of it, or everything would stain the air under it.
            // A gap in something thin is not yet a cave.
            const Light *exact = &light->exact[at];
            const float sky = in_steps(
                max_float(3 * exact->sky, 1.35F * exact->daylight * exact->daylight - 0.1F),
                SKY_STEPS);
            const float daylight = in_steps(1.9F * exact->daylight, DAYLIGHT_STEPS);
            const Light *old = &light->nodes[at];
            if (sky != old->sky || daylight != old->daylight)
                set_node(light, grid, col, row, (Light){old->glow, sky, daylight});
        }
}

static void publish_glow(LightGrid *light, DotGrid *grid, Rect area) {
    for (int row = area.y; row < area.y + area.height; row++)
        for (int col = area.x; col < area.x + area.width; col++) {
            const Light *old = &light->nodes[light_index(light, col, row)];
            const Rgba glow = glow_at(light, col, row), change = glow - old->glow;
            if (rgba_peak(change * change) > 0)
                set_node(light, grid, col, row, (Light){glow, old->sky, old->daylight});
        }
}

void light_update(LightGrid *light, DotGrid *grid, const World *world, const Tones *tones) {
    const Patches *patches = &grid->patches;
    int news = read_roof(light, grid, world, tones);
    for (int row = 0; row < patches->rows; row++)
        for (int col = 0; col < patches->cols; col++) {
            uint8_t *flags = &patches->flags[row * patches->cols + col];
            if (!(*flags & PATCH_NEW_DOTS)) continue;
            *flags &= (uint8_t)~PATCH_NEW_DOTS;
            news |= read_patch(light, grid, tones, col * PATCH_WIDTH, row * PATCH_HEIGHT);
        }
    if (news & NEW_OPACITY || light->fresh) {
        daylight_spread(light);
        publish_daylight(light, grid);
    }
    if (news & NEW_EMISSION || (news && light->lit.width)) {
        const Rect before = light->lit;
        light->lit = glow_spread(light);
        publish_glow(light, grid, light->lit);
        if (memcmp(&before, &light->lit, sizeof before) != 0) publish_glow(light, grid, before);
    }
    light->fresh = false;
}
