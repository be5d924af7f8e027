#include "view/heroes.h"

#include "view/color.h"
#include "view/surface/hero_sprite.h"

#include <stdio.h>
#include <string.h>

enum {
    FIGURE_SIZE = 3, // five cells always lie in three rows of characters
    BUBBLES = 5,
    HURT_RGB = 0xffe040,
    BRIGHT_LUMA = 150,
};

// Facing right.
static const char figures[][2][FIGURE_SIZE][FIGURE_SIZE + 1] = {
    [POSE_STANDING] = {{" O ", "/|\\", "/ \\"}, {" O ", "/|\\", "/ \\"}},
    [POSE_WALKING] = {{" O ", "/|\\", "/ \\"}, {" O ", " |-", " |>"}},
    [POSE_AIRBORNE] = {{"\\O/", " | ", "/ >"}, {"\\O/", " | ", "/ >"}},
    [POSE_SWIMMING] = {{"_O_", " | ", "/| "}, {"_O/", " | ", "/ \\"}},
    [POSE_CLIMBING] = {{"\\O ", " |\\", "< |"}, {" O/", "/| ", "| >"}},
    [POSE_DIGGING] = {{" O/", "/| ", "/ \\"}, {" O ", "/|\\", "/ V"}},
    [POSE_DEAD] = {{"   ", "   ", ">-O"}, {"   ", "   ", ">-O"}},
};

static bool is_shrunk(PictureStyle style, const Projection *projection) {
    return projection_span(projection, style.density) > 1;
}

// Dots read badly as letters, or with no colour, until they are enlarged.
bool heroes_need_figures(PictureStyle style, const Projection *projection) {
    if (style.glyphs == GLYPHS_PIXELS) return false;
    if (is_shrunk(style, projection)) return true;
    const bool lettered =
        style.glyphs == GLYPHS_ASCII || (style.glyphs == GLYPHS_BLOCKS && !style.display.colors);
    return lettered && projection->across.characters < 2 * projection->across.cells;
}

static char mirrored(char glyph) {
    static const char pairs[] = "/\\<>";
    const char *found = strchr(pairs, glyph);
    if (!found) return glyph;
    return pairs[(found - pairs) ^ 1];
}

// It keeps the colour behind it, so water is seen to cover a hero.
static void put_glyph(const Ui *ui, const Picture *picture, Point at, Rgb rgb, char glyph) {
    const Projection *projection = &picture->screen.projection;
    if (!box_contains((Box){0, 0, projection->cols, projection->rows}, at.x, at.y)) return;
    const Encoder encoder = {.display = ui->display};
    const Color back = encoder_is_rich(&encoder) ? ui_get(ui, at.x, at.y).back : NO_COLOR;
    Tile tile = encoder_ink(&encoder, rgb);
    if (back != NO_COLOR) {
        const bool bright = rgb_luma(color_rgb(back)) > BRIGHT_LUMA;
        tile.fore =
            encoder_color(&encoder, bright ? rgb_mix(rgb, BLACK, 70) : rgb_mix(rgb, WHITE, 25));
        tile.back = back;
    }
    tile.style |= STYLE_BOLD | STYLE_TEXT;
    ui_put(ui, at.x, at.y, tile, (uint8_t)glyph);
}

static void draw_figure(const Ui *ui, const Picture *picture, const Hero *hero, Point feet) {
    static const int shades[FIGURE_SIZE] = {1, 0, 2};
    const uint32_t *colors = ui->materials->of[materials_hero(ui->materials)].colors;
    if (is_shrunk(picture->style, &picture->screen.projection)) {
        put_glyph(ui, picture, feet, hero->hurt ? HURT_RGB : colors[0], hero->health ? '@' : 'x');
        return;
    }
    for (int row = 0; row < FIGURE_SIZE; row++)
        for (int across = -1; across <= 1; across++) {
            const char glyph =
                figures[hero->pose][hero_stride(hero)][row][1 + across * hero->facing];
            if (glyph == ' ' && hero->pose == POSE_DEAD) continue;
            put_glyph(ui, picture, (Point){feet.x + across, feet.y - (FIGURE_SIZE - 1) + row},
                      hero->hurt ? HURT_RGB : colors[shades[row]],
                      (char)(hero->facing < 0 ? mirrored(glyph) : glyph));
        }
}

static void put_label(const Ui *ui, const Picture *picture, Point middle, Rgb rgb,
                      const char *text) {
    const int length = (int)strlen(text);
    for (int i = 0; i < length; i++)
        put_glyph(ui, picture, (Point){middle.x - length / 2 + i, middle.y}, rgb, text[i]);
}

// Nothing is shown while all is well.
static void draw_gauges(const Ui *ui, const Picture *picture, const Hero *hero, Point above) {
    char text[16];
    if (hero->health > 0 && hero->health < HERO_HEALTH) {
        snprintf(text, sizeof text, "%d%%", hero->health);
        put_label(ui, picture, above, rgb_mix(0xff3030, 0x40e040, hero->health), text);
        above.y--;
    }
    if (hero->health > 0 && hero->breath < HERO_BREATH - HERO_BREATH / 16) {
        snprintf(text, sizeof text, "%.*s", div_up(hero->breath * BUBBLES, HERO_BREATH), "ooooo");
        put_label(ui, picture, above, 0xb0f0ff, text);
    }
}

void heroes_draw(const Ui *ui, const World *world, const Picture *picture) {
    const Projection *projection = &picture->screen.projection;
    for (int number = 0; number < MAX_HEROES && world_has_heroes(world); number++) {
        const Hero *hero = world_hero(world, number);
        if (!hero) continue;
        const Point feet = projection_character(projection, (Point){hero->x, hero->y});
        const Point head =
            projection_character(projection, (Point){hero->x, hero->y + HERO_HEIGHT - 1});
        if (picture->style.hero_figures) draw_figure(ui, picture, hero, feet);
        draw_gauges(ui, picture, hero, (Point){feet.x, head.y - 1});
    }
}
