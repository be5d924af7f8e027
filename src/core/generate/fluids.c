#include "core/generate/land.h"
#include "core/maths.h"
#include "core/planes.h"

#include <string.h>

static bool is_fluid(const Land *land, Kind kind) {
    return kind == land->water || kind == land->oil || kind == land->lava || kind == land->gas;
}

// The flood is first drawn in a Kind that no material has, so that it can tell itself from others.
enum { RISING = MAX_KINDS };

typedef struct {
    Land *land;
    int spans, cells, most;
} Basin;

// Takes in the air to each side of a cell. False if the flood cannot hold.
static bool flood_span(Basin *basin, int x, int y) {
    Land *land = basin->land;
    Kind *row = land->map + y * land->stride;
    const int end = run_end(row, x, land->width);
    int left = x;
    while (left > 0 && row[left - 1] == KIND_AIR) left--;
    basin->cells += end - left;
    if (basin->cells > basin->most || is_fluid(land, land_get(land, left - 1, y)) ||
        is_fluid(land, land_get(land, end, y)))
        return false;
    memset(row + left, RISING, (size_t)(end - left));
    land->queue[basin->spans++] = (LandSpan){y, left, end};
    return true;
}

// Goes on to a row above or below a span.
static bool flood_row(Basin *basin, LandSpan span, int y, int level) {
    const Land *land = basin->land;
    if (y < 0 || y >= land->height) return true;
    const Kind *row = land->map + y * land->stride;
    for (int x = span.left; x < span.end; x = run_end(row, x, span.end)) {
        if (row[x] == RISING) continue;
        if (row[x] == KIND_AIR ? y <= level && !flood_span(basin, x, y) : is_fluid(land, row[x]))
            return false;
    }
    return true;
}

bool land_flood(Land *land, int x, int y, int most, Kind liquid) {
    if (land_get(land, x, y) != KIND_AIR) return false;
    Basin basin = {.land = land, .most = clamp_int(most, 1, land->queue_size)};
    bool holds = flood_span(&basin, x, y);
    for (const LandSpan *span = land->queue; holds && span < land->queue + basin.spans; span++)
        holds =
            flood_row(&basin, *span, span->y - 1, y) && flood_row(&basin, *span, span->y + 1, y);
    for (const LandSpan *span = land->queue; span < land->queue + basin.spans; span++)
        memset(land->map + span->y * land->stride + span->left, holds ? liquid : KIND_AIR,
               (size_t)(span->end - span->left));
    return holds;
}

void land_pool_caves(Land *land, int rarity) {
    for (int left = 6 * land_count(land, rarity); left > 0; left--) {
        const int x = land_random(land, land->width);
        int y = land_random(land, land->ground[x]);
        if (land_get(land, x, y) != KIND_AIR) continue;
        while (land_get(land, x, y - 1) == KIND_AIR) y--;
        for (int depth = land->unit / 3; depth > 0; depth /= 2)
            if (land_get(land, x, y + depth + 1) == KIND_AIR &&
                land_flood(land, x, y + depth, land->unit * land->unit * 2 / 3, land->water))
                break;
    }
}

void land_fill_sea(Land *land, int level) {
    for (int y = 0; y < min_int(level, land->height); y++)
        for (int x = 0; x < land->width; x++)
            if (y >= land->ground[x]) land->map[y * land->stride + x] = land->water;
}

static bool is_rock(const Land *land, int x, int y) {
    const Kind kind = land_get(land, x, y);
    return kind && !is_fluid(land, kind) && kind != land->sand;
}

// Only if there is rock all round it. `lid` lies over the liquid.
static bool bury(Land *land, int cx, int cy, int rx, Kind liquid, Kind lid) {
    const int ry = rx / 2 + 1;
    if (cx <= rx || cx + rx + 1 >= land->width || cy <= ry) return false;
    for (int dx = -rx - 1; dx <= rx + 1; dx++)
        for (int reach = ellipse_half_height(dx, rx + 2, ry + 2), dy = -reach; dy <= reach; dy++)
            if (!is_rock(land, cx + dx, cy + dy) || cy + dy >= land->height) return false;
    int *wobble = land->scratch;
    noise_row(land_noise(land, rx, 1, 3), 0, 2 * rx, wobble);
    for (int dx = 1 - rx; dx < rx; dx++) {
        const int reach = ellipse_half_height(dx, rx, ry),
                  lean = wobble[dx + rx] * reach / NOISE_ONE;
        for (int dy = max_int(lean, 0) - reach; dy < reach + min_int(lean, 0); dy++)
            land_set(land, cx + dx, cy + dy, dy < ry / 4 ? liquid : lid);
    }
    return true;
}

void land_bury_pockets(Land *land, int rarity) {
    for (int pocket = 0, count = 1 + land_count(land, rarity); pocket < count; pocket++)
        for (int attempt = 0; attempt < 40; attempt++) {
            const bool molten = pocket % 3 == 1, wet = pocket % 6 == 2;
            const int x = land_random(land, land->width);
            const int y = land_random(land, molten ? land->ground[x] * 2 / 5 : land->ground[x]);
            const int rx =
                3 + (land->unit / 4 + land_random(land, land->unit / 3)) * 8 / (8 + attempt);
            const Kind liquid = molten ? land->lava : wet ? land->water : land->oil;
            const Kind lid = molten ? land->lava : wet ? KIND_AIR : land->gas;
            if (bury(land, x, y, rx, liquid, lid)) break;
        }
}

void land_seal_lava(Land *land) {
    const Kind *end = land->map + land->stride * land->height;
    if (land->lava == KIND_AIR) return;
    for (const Kind *at = land->map; (at = memchr(at, land->lava, end - at)); at++) {
        const int x = (int)(at - land->map) % land->stride,
                  y = (int)(at - land->map) / land->stride;
        for (int i = 0; i < 9; i++)
            if (land_get(land, x + i % 3 - 1, y + i / 3 - 1) != land->lava)
                land_set(land, x + i % 3 - 1, y + i / 3 - 1, land->basalt);
    }
}
