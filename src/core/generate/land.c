#include "core/generate/land.h"

#include "core/maths.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

int land_random(Land *land, int limit) {
    const uint32_t bits = noise_hash(land->rng += 0x9e3779b9U, 0, 0);
    return limit > 0 ? (int)(bits % limit) : 0;
}

int land_count(const Land *land, int rarity) {
    return 1 + land->width * land->height / (land->unit * land->unit * rarity);
}

Noise land_noise(Land *land, int period_x, int period_y, int octaves) {
    return (Noise){(uint32_t)land_random(land, INT_MAX), period_x, period_y, octaves};
}

void land_column(Land *land, int x, int bottom, int top, Kind kind) {
    if (x < 0 || x >= land->width) return;
    const int stride = land->stride, end = min_int(top, land->height);
    Kind *column = land->map + x;
    for (int y = max_int(bottom, 0); y < end; y++) column[y * stride] = kind;
}

int ellipse_half_height(int dx, int rx, int ry) {
    return ((int)square_root((uint64_t)(rx * rx - dx * dx) * ry * ry) + rx / 2) / rx;
}

void land_raise_hills(Land *land, int period, int low, int high) {
    int *ground = land->ground, least = INT_MAX, most = INT_MIN, octaves = 2;
    while (period >> octaves > 8) octaves++;
    noise_row(land_noise(land, period, period, octaves), 0, land->width, ground);
    for (int x = 0; x < land->width; x++) {
        least = min_int(least, ground[x]);
        most = max_int(most, ground[x]);
    }
    const int bottom = land->height * low / 100, range = land->height * (high - low) / 100;
    for (int x = 0; x < land->width; x++)
        ground[x] = bottom + (ground[x] - least) * range / max_int(most - least, 1);
}

static int highest_ground(const Land *land) {
    int top = 0;
    for (int x = 0; x < land->width; x++) top = max_int(top, land->ground[x]);
    return min_int(top, land->height);
}

// Strata are folded, and follow the hills a little. No bend is above 0, so no layer is negative.
static void fold_strata(Land *land) {
    const int fold = land->unit;
    noise_row(land_noise(land, 4 * fold, 1, 3), 0, land->width, land->bend);
    for (int x = 0; x < land->width; x++)
        land->bend[x] = (land->bend[x] - NOISE_ONE) * fold / (2 * NOISE_ONE) +
                        min_int(land->ground[x] - land->height, 0) / 3;
    for (int y = 0; y < land_strata_size(land->height, fold); y++)
        land->strata[y] = noise_hash((uint32_t)land->bend[0], 0, y / (2 + land->unit / 8));
}

void land_lay_rock(Land *land) {
    enum { COAL = 480, METAL = -560 };
    const Noise ore = land_noise(land, min_int(land->unit, 40), min_int(land->unit, 40) / 3, 3);
    int *richness = land->scratch;
    fold_strata(land);
    for (int y = 0, top = highest_ground(land); y < top; y++) {
        noise_row(ore, y, land->width, richness);
        Kind *row = land->map + y * land->stride;
        for (int x = 0; x < land->width; x++) {
            if (y >= land->ground[x]) continue;
            if (richness[x] > COAL)
                row[x] = land->coal;
            else if (richness[x] < METAL)
                row[x] = land->metal;
            else
                row[x] = land_stratum(land, x, y) % 7 ? land->stone : land->dirt;
        }
    }
}

void land_cover(Land *land, int x, int depth, Kind kind) {
    land_column(land, x, land->ground[x] - depth, land->ground[x], kind);
}

void land_fix_loose_sand(Land *land) {
    for (int y = 1; y < land->height; y++)
        for (Kind *row = land->map + y * land->stride, *cell = row;
             (cell = memchr(cell, land->sand, (size_t)(row + land->width - cell))); cell++) {
            const int x = (int)(cell - row);
            if (!cell[-land->stride] || !land_get(land, x - 1, y - 1) ||
                !land_get(land, x + 1, y - 1))
                *cell = land->dirt;
        }
}

static void hollow_out(Land *land, int cx, int cy, int radius, int crust) {
    const int rx = radius + radius / 2;
    for (int x = max_int(cx - rx, 0); x <= min_int(cx + rx, land->width - 1); x++) {
        const int reach = ellipse_half_height(x - cx, rx + 1, radius),
                  ragged = land_random(land, radius) / 3;
        // Beside a cliff, the crust must hold sideways too.
        const int left = land->ground[max_int(x - 1, 0)],
                  right = land->ground[min_int(x + 1, land->width - 1)];
        const int surface = min_int(land->ground[x], min_int(left, right));
        const int roof = min_int(cy + reach + ragged, surface - crust);
        land_column(land, x, max_int(cy - reach, 2), roof, KIND_AIR);
    }
}

// A tunnel keeps on to one side, climbing and diving, and swells into a cavern now and then.
static void dig_tunnel(Land *land, int crust) {
    const int side = land_random(land, 2) ? 1 : -1, bore = 1 + land->unit / 16;
    const Noise course = land_noise(land, 1, land->unit * 2 / 3, 3),
                swell = land_noise(land, 1, land->unit * 3 / 2, 3);
    int x = land_random(land, land->width);
    int y = land_random(land, land->ground[x] - crust) * NOISE_ONE;
    const int dip = land_random(land, NOISE_ONE / 2) - NOISE_ONE / 4;
    for (int step = 0, steps = land->unit * (2 + land_random(land, 3)); step < steps; step++) {
        const int taper = min_int(step, steps - step) / 2 + 1;
        const int room = max_int(noise_at(swell, step), 0) * land->unit / (2 * NOISE_ONE);
        if (x < 0 || x >= land->width || y < 0 || y / NOISE_ONE > land->ground[x] - crust) return;
        const int radius = min_int(bore + room, taper);
        if (step % (radius / 3 + 1) == 0) hollow_out(land, x, y / NOISE_ONE, radius, crust);
        x += side;
        y += dip + 2 * noise_at(course, step);
    }
}

void land_dig_caves(Land *land, int crust, int rarity) {
    for (int left = land_count(land, rarity); left > 0; left--) dig_tunnel(land, crust);
}
