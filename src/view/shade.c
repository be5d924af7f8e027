#include "view/shade.h"

#include <stdlib.h>

enum {
    FOAM_SPEED = 3 * SPEED_UNIT / 2,
    FROST_HEAT = -30,
    GLOW_HEAT = 230,
    GLOW_STEP = 170,
    CELL_DEPTH = 4,
    SUNKEN_DEPTH = 3 * CELL_DEPTH,
    MAX_DEPTH = 250,
};

// Shades count from the lightest here, in whatever order they were listed.
static int shade_rank(const Material *material, int shade) {
    const int luma = rgb_luma(material->colors[shade]);
    int rank = 0;
    for (int other = 0; other < SHADES; other++)
        rank += rgb_luma(material->colors[other]) + (other < shade) > luma;
    return rank;
}

// Are its shades different hues, like a flower's, which would blend into mud?
static bool is_multicolored(const Material *material) {
    enum { FAR_APART = 120 };
    const Rgb a = material->colors[0], b = material->colors[1];
    int least = 255, most = -255;
    for (int shift = 0; shift < 24; shift += 8) {
        const int change = (int)(a >> shift & 0xff) - (int)(b >> shift & 0xff);
        least = min_int(least, change);
        most = max_int(most, change);
    }
    return most - least > FAR_APART;
}

static Tone gas_tone(const Material *material, const Cell *cell) {
    if (!material->life) return TONE_SHADE + cell->shade;
    const int age = material->life - min_int(cell->aux, material->life);
    return TONE_FIRST + age * (TONE_THIRD - TONE_FIRST + 1) / (material->life + 1);
}

static Tone cell_tone(const Material *material, const Cell *cell) {
    if (material->phase == PHASE_GAS) return gas_tone(material, cell);
    if (cell->heat >= GLOW_HEAT && !material->glows)
        return TONE_GLOW + min_int((cell->heat - GLOW_HEAT) / GLOW_STEP, GLOWS - 1);
    if (material->phase == PHASE_LIQUID) {
        if (2 * abs(cell->vx) + abs(cell->vy) >= FOAM_SPEED || cell->vy > 1) return TONE_FOAM;
        if (cell->vy < -1) return TONE_MOVING;
        return material->glows ? TONE_SHADE + cell->shade : TONE_FIRST;
    }
    if (material->glows || is_multicolored(material)) return TONE_SHADE + cell->shade;
    if (material->phase == PHASE_POWDER && (cell->vx || cell->vy)) return TONE_MOVING;
    if (cell->heat <= FROST_HEAT && material->heat >= 0) return TONE_FROST;
    return TONE_FIRST + shade_rank(material, cell->shade);
}

static void show_machine(const Material *material, uint16_t aux, Dot *dot) {
    if (aux & AUX_ON)
        dot->tone = material->resistance && !material->machine ? TONE_LIVE : TONE_ON;
    else if (material->machine && dot->tone <= TONE_DEEPEST)
        dot->tone = TONE_OFF;
    if (material->directed)
        dot->glyph = ">^<v"[aux & AUX_FACING];
    else if (material->machine == MACHINE_SWITCH)
        dot->glyph = aux & AUX_FLIPPED ? '-' : '/';
    else if (material->machine == MACHINE_VALVE && aux & AUX_ON)
        dot->glyph = 'o';
}

Dot shade_cell(const Materials *materials, const Cell *cell) {
    if (cell->kind == KIND_AIR) return (Dot){0};
    const Material *material = &materials->of[cell->kind];
    Dot dot = {.kind = cell->kind, .tone = (uint8_t)cell_tone(material, cell)};
    if (material->machine || material->resistance) show_machine(material, cell->aux, &dot);
    // A beam keeps in its aux whether it is upright.
    if (material->phase == PHASE_GAS && material->glyphs[0] == '-' && cell->aux % 2)
        dot.glyph = '|';
    if (material->phase == PHASE_LIQUID)
        dot.hollow = (uint8_t)min_int((AMOUNT_FULL - cell->amount) * EIGHTHS / AMOUNT_FULL, 7);
    return dot;
}

// A tone darker for each bound that the depth has passed.
static Tone lit_tone(Phase phase, Tone tone, int depth) {
    const int cells = depth / CELL_DEPTH;
    if (phase != PHASE_LIQUID)
        return tone + (cells >= 1) + (cells >= 4) + (cells >= 10) + (cells >= 22);
    return TONE_FIRST + (cells >= 2) + (cells >= 4) + (cells >= 7) + (cells >= 11) + (cells >= 17) +
           (cells >= 30);
}

void shade_row(const Materials *materials, const Dot *unlit, const Depth *above, int from, int to,
               Dot *dots, Depth *depths) {
    for (int x = from; x < to; x++) {
        Dot dot = unlit[x];
        // Light spreads sideways as it goes down, so that shadows are soft.
        int depth = (above[x - 1] + 2 * above[x] + above[x + 1] + 2) / 4;
        const Phase phase = materials->of[dot.kind].phase;
        if (dot.kind == KIND_AIR) {
            depth = depth / 2 - min_int(depth / 2, CELL_DEPTH);
        } else if (phase != PHASE_GAS) {
            // Only what moves in the open is set apart, or currents would punch holes in a pool.
            if (dot.tone == TONE_MOVING && depth >= SUNKEN_DEPTH) dot.tone = TONE_FIRST;
            if (dot.tone <= TONE_DEEPEST) dot.tone = (uint8_t)lit_tone(phase, dot.tone, depth);
            depth = min_int(depth + CELL_DEPTH * (EIGHTHS - dot.hollow) / EIGHTHS, MAX_DEPTH);
        }
        dots[x] = dot;
        depths[x] = (Depth)depth;
    }
}

static Rgb ramp_rgb(const Material *material, Tone tone) {
    const bool in_order = material->phase == PHASE_LIQUID || material->phase == PHASE_GAS;
    Rgb ramp[SHADES] = {0};
    for (int shade = 0; shade < SHADES; shade++)
        ramp[in_order ? shade : shade_rank(material, shade)] = material->colors[shade];
    if (tone == TONE_HIGHLIGHT) return rgb_mix(ramp[0], WHITE, 30);
    if (tone >= TONE_THIRD) return rgb_mix(ramp[2], BLACK, 15 * (int)(tone - TONE_THIRD));
    const int step = (int)tone - TONE_FIRST;
    return rgb_mix(ramp[step / 2], ramp[step / 2 + 1], step % 2 * 50);
}

Rgb shade_rgb(const Material *material, Tone tone) {
    static const Rgb embers[GLOWS] = {0x872000, 0xaf1000, 0xd73000, 0xff5f00, 0xffaf00, 0xffff87};
    const Rgb own = material->colors[0];
    if (tone <= TONE_DEEPEST) return ramp_rgb(material, tone);
    if (tone < TONE_MOVING) return material->colors[tone - TONE_SHADE];
    switch (tone) {
    case TONE_MOVING:
    case TONE_NAME: return own;
    case TONE_FOAM: return rgb_mix(own, material->glows ? 0xffff5f : WHITE, 45);
    case TONE_FILM: return rgb_mix(material->colors[1], BLACK, 35);
    case TONE_FROST: return rgb_mix(own, 0xafd7ff, 60);
    case TONE_LIVE: return rgb_mix(own, 0xffff5f, 85);
    case TONE_OFF: return rgb_mix(own, BLACK, material->machine == MACHINE_LAMP ? 65 : 35);
    case TONE_ON: return rgb_mix(own, WHITE, 15);
    case TONE_SELECTED: return rgb_mix(own, MARK_RGB, 75);
    case TONE_PREVIEW: return rgb_mix(own, 0x808080, 30);
    default: return rgb_mix(own, embers[tone - TONE_GLOW], tone == TONE_GLOW ? 60 : 92);
    }
}
