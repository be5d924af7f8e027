#include "view/enlarge.h"

#include <stdlib.h>

bool enlarge_is_on_glyph(char glyph, Point offset) {
    enum { STROKE = ENLARGE_UNIT / 6, TIP = ENLARGE_UNIT / 4 };
    const int x = offset.x, y = offset.y;
    switch (glyph) {
    case '>': return abs(x + abs(y) - TIP) < STROKE;
    case '<': return abs(-x + abs(y) - TIP) < STROKE;
    case '^': return abs(y + abs(x) - TIP) < STROKE;
    case 'v': return abs(-y + abs(x) - TIP) < STROKE;
    case '/': return abs(x - y) < STROKE;
    case '-': return abs(y) < STROKE;
    case 'o': return abs(x) < TIP && abs(y) < TIP;
    default: return false;
    }
}

// A dot and those on its nearer sides, as offsets from it.
typedef struct {
    const Surface *surface;
    const Texel *at;
    int toward_x, toward_y, away_x, away_y; // 0 at the edge of what is shown
} DotCorner;

// Outlines run between these. All that is not firm and at rest is alike.
static int outline_class(const DotCorner *corner, int offset) {
    const Dot dot = corner->at[offset].dot;
    const bool firm = corner->surface->tones.looks[dot.kind] & LOOKS_FIRM;
    return firm && dot.tone != TONE_FALLING ? dot.kind : KIND_AIR;
}

// A right angle stays square, and two cells that touch by their corners stay joined.
static bool is_stair(const DotCorner *corner) {
    const int own = outline_class(corner, 0), other = outline_class(corner, corner->toward_x);
    if (own == other || other != outline_class(corner, corner->toward_y)) return false;
    if (own != KIND_AIR && own == outline_class(corner, corner->toward_x + corner->toward_y))
        return false;
    if (corner->at->dot.glyph || corner->at[corner->toward_x].dot.glyph) return false;
    return own == outline_class(corner, corner->away_x + corner->toward_y) ||
           own == outline_class(corner, corner->toward_x + corner->away_y);
}

static Rgb blend(Rgb from, Rgb to, int part) {
    const unsigned rest = (unsigned)(ENLARGE_UNIT - part);
    const unsigned red_blue = (from & 0xff00ff) * rest + (to & 0xff00ff) * (unsigned)part;
    const unsigned green = (from & 0xff00) * rest + (to & 0xff00) * (unsigned)part;
    return (red_blue / ENLARGE_UNIT & 0xff00ff) | (green / ENLARGE_UNIT & 0xff00);
}

static DotCorner corner_of(const Surface *surface, ScreenLine column, ScreenLine row) {
    const Rect shown = surface->shown;
    const int stride = surface->grid.stride;
    const int left = column.dot > shown.x ? -1 : 0, right = column.dot < shown.x + shown.width - 1;
    const int down = row.dot > shown.y ? -stride : 0;
    const int up = row.dot < shown.y + shown.height - 1 ? stride : 0;
    const bool leftward = column.offset < 0, downward = row.offset < 0;
    return (DotCorner){surface,
                       surface_at(surface, column.dot, row.dot),
                       leftward ? left : right,
                       downward ? down : up,
                       leftward ? right : left,
                       downward ? up : down};
}

void enlarge_row(const Surface *surface, ScreenLine row, const ScreenLine *columns, int count,
                 Texel *texels) {
    // A palette has no colours in between.
    const bool blends = surface->style.lit && !surface->style.palette;
    const int along = abs(row.offset);
    // Half of a dot at a time.
    for (int i = 0; i < count;) {
        const ScreenLine first = columns[i];
        const DotCorner corner = corner_of(surface, first, row);
        const Texel *own = corner.at, *beside = own + corner.toward_x;
        const Texel *cut = is_stair(&corner) ? beside : own;
        const Rgb near = blend(own->behind, own[corner.toward_y].behind, along);
        const Rgb far = blend(beside->behind, beside[corner.toward_y].behind, along);
        for (; i < count && columns[i].dot == first.dot &&
               (columns[i].offset < 0) == (first.offset < 0);
             i++) {
            const int across = abs(columns[i].offset);
            const Texel *from = across + along >= ENLARGE_UNIT / 2 ? cut : own;
            const Rgb behind = blends ? blend(near, far, across) : from->behind;
            texels[i].color = from->color == from->behind ? behind : from->color;
            texels[i].behind = behind;
            texels[i].dot = from->dot;
        }
    }
}
