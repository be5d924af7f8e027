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

Texel enlarge_texel(const Surface *surface, Point dot, Point offset) {
    const Rect shown = surface->shown;
    const int left = dot.x > shown.x ? -1 : 0, right = dot.x < shown.x + shown.width - 1;
    const int stride = surface->grid.stride;
    const int down = dot.y > shown.y ? -stride : 0,
              up = dot.y < shown.y + shown.height - 1 ? stride : 0;
    const DotCorner corner = {surface,
                              surface_at(surface, dot.x, dot.y),
                              offset.x < 0 ? left : right,
                              offset.y < 0 ? down : up,
                              offset.x < 0 ? right : left,
                              offset.y < 0 ? up : down};
    const Texel *at = corner.at;
    const int across = abs(offset.x), along = abs(offset.y);
    Texel texel = at[across + along >= ENLARGE_UNIT / 2 && is_stair(&corner) ? corner.toward_x : 0];
    // A palette has no colours in between.
    if (!surface->style.lit || surface->style.palette) return texel;
    const Texel *next = at + corner.toward_y;
    const Rgb behind = blend(blend(at->behind, at[corner.toward_x].behind, across),
                             blend(next->behind, next[corner.toward_x].behind, across), along);
    if (texel.color == texel.behind) texel.color = behind;
    texel.behind = behind;
    return texel;
}
