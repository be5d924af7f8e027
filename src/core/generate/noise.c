#include "core/generate/noise.h"

#include "core/maths.h"

#include <string.h>

enum { FRACTION_BITS = 16 };

// From one value to another along an S-shaped curve, as `part` goes from 0 to NOISE_ONE.
static int ease(int from, int to, int part) {
    const int curve = part * part / NOISE_ONE * (3 * NOISE_ONE - 2 * part) / NOISE_ONE;
    return from + (to - from) * curve / NOISE_ONE;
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
    const int row = y / up, part = y % up * NOISE_ONE / up;
    int left = ease(corner(seed, 0, row), corner(seed, 0, row + 1), part);
    for (int start = -(int)(seed / up % across), col = 1; start < width; start += across, col++) {
        const int right = ease(corner(seed, col, row), corner(seed, col, row + 1), part);
        for (int x = max_int(start, 0); x < min_int(start + across, width); x++)
            values[x] += ease(left, right, (x - start) * step >> FRACTION_BITS) >> (octave + 1);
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
