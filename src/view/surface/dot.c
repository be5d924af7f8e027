#include "view/surface/dot.h"

enum { FROST_HEAT = -30, GLOW_HEAT = 230, GLOW_STEP = 170 };

static Tone gas_tone(const Material *material, const Cell *cell) {
    if (!material->life) return TONE_SHADE + cell->shade;
    const int age = material->life - min_int(cell->aux, material->life);
    return TONE_AGE + age * AGES / (material->life + 1);
}

static Tone liquid_tone(const Material *material, const Cell *cell) {
    if (cell->foam) return TONE_FOAM;
    if (cell->vy < -1 || cell->vy > 1) return TONE_FALLING;
    return material->glows ? TONE_SHADE + cell->shade : TONE_SHADE;
}

static Tone cell_tone(const Material *material, const Cell *cell) {
    if (material->phase == PHASE_GAS) return gas_tone(material, cell);
    if (cell->heat >= GLOW_HEAT && !material->glows)
        return TONE_GLOW + min_int((cell->heat - GLOW_HEAT) / GLOW_STEP, GLOWS - 1);
    if (material->phase == PHASE_LIQUID) return liquid_tone(material, cell);
    if (material->phase == PHASE_POWDER && (cell->vx || cell->vy)) return TONE_FALLING;
    if (cell->heat <= FROST_HEAT && material->heat >= 0) return TONE_FROST;
    return TONE_SHADE + cell->shade;
}

static void show_machine(const Material *material, uint16_t aux, Dot *dot) {
    if (aux & AUX_ON)
        dot->tone = material->resistance && !material->machine ? TONE_LIVE : TONE_ON;
    else if (material->machine && material->phase != PHASE_GAS && dot->tone < TONE_AGE &&
             !(aux & AUX_FLIPPED && material_is_flippable(material)))
        dot->tone = TONE_OFF;
    if (material->directed)
        dot->glyph = ">^<v"[aux & AUX_FACING];
    else if (material->machine == MACHINE_SWITCH)
        dot->glyph = aux & AUX_FLIPPED ? '-' : '/';
    else if (material->machine == MACHINE_VALVE && aux & AUX_ON)
        dot->glyph = 'o';
}

Dot dot_of_cell(const Materials *materials, const Cell *cell) {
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
