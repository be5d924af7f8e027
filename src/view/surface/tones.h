// The colour of each tone of each material, and how each material takes part in the lighting.
#pragma once

#include "view/surface/dot.h"
#include "view/surface/heatmap.h"
#include "view/surface/ramp.h"
#include "view/surface/rgba.h"

enum {
    LOOKS_LIQUID = 1,
    LOOKS_FIRM = 2,    // a powder or a solid
    LOOKS_SOFT = 4,    // a gas that is blurred into a body
    LOOKS_GLOWING = 8, // so shadow does not darken it
    LOOKS_WET = 16,    // it darkens what is absorbent
    LOOKS_ABSORBENT = 32,
    LOOKS_OPAQUE = 64, // it casts a shadow
    LOOKS_ROOF = 128,  // the air under it is a cave
};

typedef struct {
    Rgba color;     // with its opacity as the alpha
    float emission; // how much of that colour it gives as light
    uint8_t looks;
} ToneColor;

// All zeros is ready for tones_prepare.
typedef struct {
    ToneColor (*of)[TONE_COUNT];  // by kind
    PaletteRamp (*ramps)[SHADES]; // likewise, if they were asked for
    uint8_t looks[MAX_KINDS + 1]; // of a cold material at rest
} Tones;

// False if memory ran out.
bool tones_prepare(Tones *tones, const Materials *materials, Lens lens, bool ramps);
void tones_free(Tones *tones);

static inline const ToneColor *tones_find(const Tones *tones, Dot dot) {
    return &tones->of[dot.kind][dot.tone];
}

// Unlit. For any tone below TONE_LEVEL.
Rgb tone_rgb(const Material *material, Tone tone);
