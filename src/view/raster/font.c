#include "view/raster/font.h"

#include "core/scree.h"
#include "io/text.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

enum { FIXED_ONE = 64, NAMES_SIZE = 256 }; // FreeType counts in 64ths of a pixel

struct Font {
    FcConfig *config;
    FcFontSet *candidates; // best first
    FT_Library library;
    FT_Face face;
    const char *family;
    bool as_asked;
    double advance;
};

// Takes the next name of a list, without its spaces and quotes. NULL after the last.
static char *next_family(char **list) {
    for (char *name; (name = text_split(list, ","));) {
        name += strspn(name, " '\"");
        char *end = name + strlen(name);
        while (end > name && strchr(" '\"", end[-1])) *--end = '\0';
        if (*name) return name;
    }
    return NULL;
}

static FcFontSet *sort_fonts(FcConfig *config, const char *families) {
    FcPattern *pattern = FcPatternCreate();
    if (!pattern) return NULL;
    char names[NAMES_SIZE], *rest = names;
    snprintf(names, sizeof names, "%.200s,DejaVu Sans Mono,monospace", families);
    for (const char *name; (name = next_family(&rest));)
        FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)name);
    FcPatternAddBool(pattern, FC_OUTLINE, FcTrue);
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *fonts = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return fonts;
}

// NULL unless it has outlines.
static FT_Face open_face(const Font *font, const FcPattern *pattern) {
    FcChar8 *file;
    int index = 0;
    FT_Face face;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    if (FcPatternGetString(pattern, FC_FILE, 0, &file) != FcResultMatch ||
        FT_New_Face(font->library, (const char *)file, index, &face) != 0)
        return NULL;
    if (FT_IS_SCALABLE(face)) return face;
    FT_Done_Face(face);
    return NULL;
}

static bool names_family(const char *families, const FcPattern *pattern) {
    char names[NAMES_SIZE], *rest = names;
    snprintf(names, sizeof names, "%s", families);
    FcChar8 *family;
    for (const char *name; (name = next_family(&rest));) {
        if (strcasecmp(name, "monospace") == 0) return true;
        for (int i = 0; FcPatternGetString(pattern, FC_FAMILY, i, &family) == FcResultMatch; i++)
            if (strcasecmp(name, (const char *)family) == 0) return true;
    }
    return !*families;
}

static bool choose_face(Font *font, const char *families) {
    for (int i = 0; font->candidates && i < font->candidates->nfont; i++) {
        const FcPattern *pattern = font->candidates->fonts[i];
        font->face = open_face(font, pattern);
        if (!font->face) continue;
        if (FT_Get_Char_Index(font->face, 'M') &&
            FT_Load_Char(font->face, 'M', FT_LOAD_NO_SCALE) == 0 &&
            font->face->glyph->advance.x > 0 && font->face->ascender > font->face->descender) {
            font->advance = (double)font->face->glyph->advance.x / font->face->units_per_EM;
            font->family = font->face->family_name ? font->face->family_name : "another";
            font->as_asked = names_family(families, pattern);
            return true;
        }
        FT_Done_Face(font->face);
    }
    return false;
}

Font *font_open(const char *families) {
    Font *font = calloc(1, sizeof *font);
    if (!font) return NULL;
    font->config = FcInitLoadConfigAndFonts();
    if (font->config && FT_Init_FreeType(&font->library) == 0)
        font->candidates = sort_fonts(font->config, families);
    if (choose_face(font, families)) return font;
    font_close(font);
    return NULL;
}

void font_close(Font *font) {
    if (!font) return;
    if (font->library) FT_Done_FreeType(font->library);
    if (font->candidates) FcFontSetDestroy(font->candidates);
    if (font->config) FcConfigDestroy(font->config);
    free(font);
}

const char *font_family(const Font *font) {
    return font->family;
}

bool font_is_as_asked(const Font *font) {
    return font->as_asked;
}

double font_advance(const Font *font) {
    return font->advance;
}

double font_line(const Font *font) {
    return (double)(font->face->ascender - font->face->descender) / font->face->units_per_EM;
}

// NULL if no font has the glyph.
static FT_Face open_fallback(const Font *font, uint32_t glyph) {
    for (int i = 0; i < font->candidates->nfont; i++) {
        FcCharSet *glyphs;
        const FcPattern *pattern = font->candidates->fonts[i];
        if (FcPatternGetCharSet(pattern, FC_CHARSET, 0, &glyphs) != FcResultMatch ||
            !FcCharSetHasChar(glyphs, glyph))
            continue;
        FT_Face face = open_face(font, pattern);
        if (face) return face;
    }
    return NULL;
}

static void copy_glyph(FT_GlyphSlot slot, int baseline, const GlyphMask *mask) {
    const int left = (mask->width - (int)(slot->advance.x / FIXED_ONE)) / 2 + slot->bitmap_left;
    const int top = baseline - slot->bitmap_top;
    const FT_Bitmap *drawn = &slot->bitmap;
    for (int y = max_int(-top, 0); y < min_int((int)drawn->rows, mask->height - top); y++)
        for (int x = max_int(-left, 0); x < min_int((int)drawn->width, mask->width - left); x++)
            mask->coverage[(top + y) * mask->width + left + x] =
                drawn->buffer[y * drawn->pitch + x];
}

void font_draw(Font *font, uint32_t glyph, double size, bool bold, const GlyphMask *mask) {
    FT_Face fallback = FT_Get_Char_Index(font->face, glyph) ? NULL : open_fallback(font, glyph);
    FT_Face face = fallback ? fallback : font->face;
    const double ascent = size * font->face->ascender / font->face->units_per_EM;
    const int baseline = (int)lround((mask->height - size * font_line(font)) / 2 + ascent);
    if (FT_Set_Char_Size(face, 0, lround(size * FIXED_ONE), 0, 0) == 0 &&
        FT_Load_Char(face, glyph, FT_LOAD_NO_BITMAP | FT_LOAD_FORCE_AUTOHINT) == 0) {
        if (bold) FT_Outline_EmboldenXY(&face->glyph->outline, lround(size * FIXED_ONE / 24), 0);
        if (FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) == 0)
            copy_glyph(face->glyph, baseline, mask);
    }
    if (fallback) FT_Done_Face(fallback);
}
