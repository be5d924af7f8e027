#include "view/picture.h"

#include "view/encode/ascii.h"
#include "view/encode/blocks.h"
#include "view/encode/fine.h"

#include <string.h>

enum { MARK_RGB = 0x00a0d0 };
enum { RGB_TINTED = 1 << 25 }; // in `behind`, while previews are laid on: no dot is tinted twice

void picture_free(Picture *picture) {
    screen_dots_free(&picture->screen);
    frame_free(&picture->frame);
    free(picture->roles);
    *picture = (Picture){0};
}

static int character_count(const Picture *picture) {
    return picture->frame.cols * picture->frame.rows;
}

static bool is_same_style(PictureStyle a, PictureStyle b) {
    return a.display.colors == b.display.colors && a.display.light == b.display.light &&
           a.display.fine == b.display.fine && a.glyphs == b.glyphs && a.density == b.density;
}

static bool prepare(Picture *picture, Projection projection, PictureStyle style) {
    Frame *frame = &picture->frame;
    const bool same = picture->roles && is_same_style(style, picture->style) &&
                      frame->cols == projection.cols && frame->rows == projection.rows;
    picture->style = style;
    if (same) return true;
    free(picture->roles);
    picture->roles = NULL;
    if (!frame_resize(frame, projection.cols, projection.rows)) return false;
    if (style.glyphs == GLYPHS_PIXELS && !frame_add_image(frame, style.density, 2 * style.density))
        return false;
    memset(picture->screen.stale, true, (size_t)character_count(picture));
    picture->roles = calloc((size_t)character_count(picture), 1);
    return picture->roles != NULL;
}

// The brush only tints what is under it, so a lamp there is still seen to blink.
static Texel with_preview(const Picture *picture, const Materials *materials, Texel texel,
                          const PreviewSpan *span) {
    const Display *display = &picture->style.display;
    const Rgb under = texel.color & WHITE;
    if (span->role == PREVIEW_SHAPE && span->kind != KIND_AIR) {
        texel.dot = (Dot){.kind = span->kind};
        texel.color =
            rgb_mix(materials->of[span->kind].colors[0], under, display->colors > 16 ? 35 : 0);
    } else if (span->role != PREVIEW_TIP) {
        texel.color = rgb_mix(under, MARK_RGB, texel.dot.kind && display->colors > 16 ? 65 : 100);
    } else if (display->colors > 16 && texel.dot.tone < TONE_LEVEL) {
        const Rgb away = display->light && texel.dot.kind == KIND_AIR ? BLACK : WHITE;
        texel.color = rgb_mix(under, away, 14);
        texel.behind = rgb_mix(texel.behind & WHITE, away, 14);
    }
    texel.behind |= RGB_TINTED;
    return texel;
}

static void mark_character(Picture *picture, int x, int y, PreviewRole role) {
    const int density = picture->screen.density;
    const int at = y / (2 * density) * picture->frame.cols + x / density;
    picture->screen.stale[at] = true;
    picture->roles[at] = (uint8_t)max_int(picture->roles[at], (int)role);
}

static void lay_preview(Picture *picture, const Materials *materials, const Preview *preview) {
    for (int pass = 0; pass < 2; pass++)
        // The last span is on top.
        for (int i = preview->count - 1; i >= 0; i--) {
            const PreviewSpan *span = &preview->items[i];
            const Rect dots = screen_dots_of(&picture->screen, span->cells);
            for (int y = dots.y; y < dots.y + dots.height; y++)
                for (int x = dots.x; x < dots.x + dots.width; x++) {
                    Texel *texel = screen_dots_at(&picture->screen, x, y);
                    if (pass) {
                        texel->behind &= ~(Rgb)RGB_TINTED;
                    } else if (!(texel->behind & RGB_TINTED)) {
                        *texel = with_preview(picture, materials, *texel, span);
                        mark_character(picture, x, y, span->role);
                    }
                }
        }
}

// Four arms, which leave the cell itself in sight.
static void lay_crosshair(Picture *picture, Point cell) {
    const ScreenDots *screen = &picture->screen;
    const Rect dots = screen_dots_of(screen, (Rect){cell.x, cell.y, 1, 1});
    const Point middle = {dots.x + dots.width / 2, dots.y + dots.height / 2};
    for (int arm = 0; arm < 4 && dots.width; arm++)
        for (int out = 2; out < 2 + screen->density; out++) {
            const int along = arm % 2 ? out : -out;
            const int x = middle.x + (arm < 2 ? along : 0), y = middle.y + (arm < 2 ? 0 : along);
            if (x < 0 || x >= screen->width || y < 0 || y >= screen->height) continue;
            Texel *texel = screen_dots_at(screen, x, y);
            texel->color = rgb_luma(texel->color) > 150 ? BLACK : WHITE;
            mark_character(picture, x, y, PREVIEW_TIP);
        }
}

static Tile encode_image(Picture *picture, TexelBlock block, int col, int row) {
    const FrameImage *image = &picture->frame.image;
    Rgb *dots = image->dots + row * image->dots_tall * image->width + col * image->dots_wide;
    const unsigned count = (unsigned)(image->dots_wide * image->dots_tall);
    uint32_t checksum = 0, red = 0, green = 0, blue = 0;
    for (int y = 0; y < image->dots_tall; y++, dots += image->width, block.at += block.stride)
        for (int x = 0; x < image->dots_wide; x++) {
            const Rgb rgb = dots[x] = block.at[x].color & WHITE;
            checksum = (checksum << 5 | checksum >> 27) * 0x9e3779b1U + rgb;
            red += rgb >> 16, green += rgb >> 8 & 0xff, blue += rgb & 0xff;
        }
    const Rgb mean = red / count << 16 | green / count << 8 | blue / count;
    return (Tile){' ', STYLE_IMAGE, (Color)(COLOR_RGB | ((checksum ^ checksum >> 24) & WHITE)),
                  (Color)(COLOR_RGB | mean)};
}

// With no subtle colours to show it, the brush is a pair of brackets on each of its rows.
static Tile with_plain_preview(const Picture *picture, Tile tile, int col, const uint8_t *role) {
    if (*role != PREVIEW_TIP) {
        if (!picture->style.display.colors) tile.style ^= STYLE_REVERSE;
        return tile;
    }
    const bool first = col == 0 || !role[-1], last = col == picture->frame.cols - 1 || !role[1];
    return first != last && tile.glyph == ' ' ? (Tile){first ? '(' : ')', 0, NO_COLOR, NO_COLOR}
                                              : tile;
}

static Tile encode(Picture *picture, const Encoder *encoder, int col, int row) {
    const ScreenDots *screen = &picture->screen;
    const TexelBlock block = {
        screen_dots_at(screen, col * screen->density, row * 2 * screen->density), screen->stride};
    const uint8_t *role = &picture->roles[row * picture->frame.cols + col];
    const Glyphs glyphs = picture->style.glyphs;
    if (glyphs == GLYPHS_PIXELS) return encode_image(picture, block, col, row);
    const Tile tile = glyphs == GLYPHS_FINE     ? encode_fine(encoder, block)
                      : glyphs == GLYPHS_BLOCKS ? encode_blocks(encoder, block)
                                                : encode_ascii(encoder, block);
    return *role && !encoder_is_rich(encoder) ? with_plain_preview(picture, tile, col, role) : tile;
}

// An ASCII glyph follows the outline, so it depends on the characters around it too.
static void encode_stale(Picture *picture, const Encoder *encoder) {
    const int cols = picture->frame.cols, rows = picture->frame.rows;
    const int reach = picture->style.glyphs == GLYPHS_ASCII;
    bool *stale = picture->screen.stale;
    for (int row = 0; row < rows; row++) {
        const bool *own = stale + row * cols;
        const bool *above = row > 0 ? own - reach * cols : own;
        const bool *below = row < rows - 1 ? own + reach * cols : own;
        if (!memchr(above, true, (size_t)(below - above + cols))) continue;
        for (int col = 0, next = 0; col < cols; col++) {
            if (!(own[col] | above[col] | below[col])) continue;
            for (next = max_int(next, col - reach); next <= min_int(col + reach, cols - 1); next++)
                frame_row(&picture->frame, row)[next] = encode(picture, encoder, next, row);
        }
    }
    memset(stale, false, (size_t)cols * rows);
}

// A character that had a mark in it is stale too.
static void fetch_stale(Picture *picture) {
    const int cols = picture->frame.cols;
    for (int row = 0; row < picture->frame.rows; row++) {
        bool *stale = picture->screen.stale + row * cols;
        uint8_t *roles = picture->roles + row * cols;
        for (int col = 0, end; col < cols; col = end + 1) {
            for (end = col; end < cols && (stale[end] || roles[end]); end++)
                stale[end] = true, roles[end] = PREVIEW_NONE;
            if (end > col) screen_dots_fetch(&picture->screen, col, row, end - col);
        }
    }
}

bool picture_update(Picture *picture, const World *world, Projection projection, PictureStyle style,
                    PictureMarks marks) {
    const Display display = style.display;
    const bool image = style.glyphs == GLYPHS_PIXELS;
    const SurfaceStyle shading = {.lens = style.lens,
                                  .lit = style.lit && (image || display.colors >= 256),
                                  .pale = display.light,
                                  .palette = !image && display.colors == 256,
                                  .banded = !image,
                                  .no_heroes = style.hero_figures};
    ScreenDots *screen = &picture->screen;
    if (!screen_dots_follow(screen, world, projection, style.density, shading) ||
        !prepare(picture, projection, style))
        return false;
    fetch_stale(picture);
    if (marks.preview) lay_preview(picture, world_materials(world), marks.preview);
    if (marks.crosshair) lay_crosshair(picture, *marks.crosshair);
    encode_stale(picture, &(Encoder){display, world_materials(world), style.lens});
    return true;
}
