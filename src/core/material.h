// What materials are. Part of the public interface: include core/scree.h to get it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A material's number in one table. Air is 0; then come gases, then liquids and powders together,
// then solids, each by density, so that "sinks through" is one compare.
typedef uint8_t Kind;

enum { KIND_AIR = 0, MAX_KINDS = 255, SHADES = 3, MAX_FRICTION = 3 };

typedef enum { PHASE_GAS, PHASE_LIQUID, PHASE_POWDER, PHASE_SOLID } Phase;

typedef struct {
    char name[24];
    char group[16];
    char about[80];
    char symbol; // its character in a drawing
    Phase phase;
    int32_t density;         // grams a litre
    uint8_t friction;        // how slowly a powder slides, a liquid flows or a gas drifts
    int16_t heat;            // of a fresh cell, in degrees above ambient
    uint16_t life;           // the aux of a fresh cell
    char glyphs[4];          // for the upper cell of a character, the lower, and both
    uint32_t colors[SHADES]; // 0xRRGGBB
    bool lively;             // has reactions or behaviours that it starts itself
} Material;

// Flat, so that it copies by assignment.
typedef struct {
    int count;
    Material of[MAX_KINDS + 1];
} Materials;

// Finds a material by name, in any letter case.
bool materials_find(const Materials *materials, const char *name, Kind *kind);
