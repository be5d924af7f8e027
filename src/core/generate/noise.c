#include "core/generate/noise.h"

#include "core/maths.h"

#include <string.h>

enum { FRACTION_BITS = 16 };

// An S-shaped curve from 0 to NOISE_ONE, as `part` goes the same way.
static int curve_at(int part) {
    return part * part / NOISE_ONE * (3 * NOISE_ONE - 2 * part) / NOISE_ONE;
}

static int mix(int from, int to, int part) {
    return from + (to - from) * part / NOISE_ONE;
}

static int corner(uint32_t seed, int x, int y) {
    return (int)(noise_hash(seed, x, y) % (2 * NOISE_ONE)) - NOISE_ONE;
}

static void add_octave(Noise noise, int octave, int y, int width, int *values) {
    const uint32_t seed = scramble(noise.seed + octave);
    const int across = max_int(noise.period_x >> octave, 2),
              up = max_int(noise.period_y >> octave, 2);
    const int step = (NOISE_ONE << FRACTION_BITS) / across;
    // Each octave is shifted, so that their lattices do not line up.
    y += (int)(seed % up);
    const int row = y / up, part = curve_at(y % up * NOISE_ONE / up);
    const int first = -(int)(seed / up % across);
    // Where a row crosses many squares of the lattice, one curve serves for all.
    enum { MOST_KEPT = 64 };
    int curve[MOST_KEPT];
    const bool kept = across <= min_int(width, MOST_KEPT);
    for (int i = 0; kept && i < across; i++) curve[i] = curve_at(i * step >> FRACTION_BITS);
    int left = mix(corner(seed, 0, row), corner(seed, 0, row + 1), part);
    for (int start = first, col = 1; start < width; start += across, col++) {
        const int right = mix(corner(seed, col, row), corner(seed, col, row + 1), part);
        const int end = min_int(across, width - start);
        for (int i = max_int(-start, 0); i < end; i++)
            values[start + i] +=
                mix(left, right, kept ? curve[i] : curve_at(i * step >> FRACTION_BITS)) >>
                (octave + 1);
        left = right;
    }
}

void noise_row(Noise noise, int y, int width, int *values) {
    memset(values, 0, width * sizeof *values);
    for (int octave = 0; octave < noise.octaves; octave++)
        add_octave(noise, octave, y, width, values);
}

int noise_at(Noise noise, int y) {
    int value;
    noise_row(noise, y, 1, &value);
    return value;
}
