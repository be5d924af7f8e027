// What materials are. Part of the public interface: include core/scree.h to get it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A material's number in one table. Air is 0; then come gases, then liquids and powders together,
// then solids, each by density, so that "sinks through" is one compare.
typedef uint8_t Kind;

enum {
    KIND_AIR = 0,
    MAX_KINDS = 255,
    SHADES = 3,
    MAX_FRICTION = 3,
    MAX_REACTIONS = 16,
    MAX_BEHAVIOURS = 8,
    MAX_TAGS = 64,
    RULE_ARGUMENTS = 3,
    NAME_SIZE = 24,
    UNBREAKABLE = 100, // a strength
    HEAT_MIN = -273,
    HEAT_MAX = 4000,
    CERTAIN = 10000, // chances are in hundredths of a percent
};

typedef enum { PHASE_GAS, PHASE_LIQUID, PHASE_POWDER, PHASE_SOLID } Phase;

// A material's part in a circuit.
typedef enum {
    MACHINE_NONE,
    MACHINE_SPARK,
    MACHINE_BATTERY,
    MACHINE_SWITCH,
    MACHINE_SENSOR,
    MACHINE_LAMP,
    MACHINE_INVERTER,
    MACHINE_MOTOR, // on, unless it is wired and the wire is dead
    MACHINE_VALVE,
    MACHINE_CROSSING,
} Machine;

typedef enum {
    STRUCTURE_NONE,
    STRUCTURE_BLOCK,
    STRUCTURE_ROPE,
    STRUCTURE_BALL,
    STRUCTURE_HINGE,
} Structure;

// What a fixed solid does when it is cut off from the ground.
typedef enum {
    COLLAPSE_AUTO,     // holds if it is a machine, a source or unbreakable, and else falls
    COLLAPSE_FALLS,    // as a body
    COLLAPSE_CRUMBLES, // into its rubble
    COLLAPSE_RIDES,    // holds nothing up, but goes with a piece that falls
    COLLAPSE_HOLDS,    // it counts as ground
    COLLAPSE_NONE,     // it neither holds nor falls
} Collapse;

// A Kind, or SELECT_TAG plus the number of a tag: every material that bears it.
typedef uint16_t Selector;
enum { SELECT_TAG = 256 };

// A change of state, past a temperature. With no chance, there is none.
typedef struct {
    int16_t heat, chance;
    Kind into;
    Kind residue; // unless it is air, stays behind while `into` leaves
} Change;

// What a cell and a neighbour turn into. The neighbour may be left as it is.
typedef struct {
    Selector with;
    int16_t chance;
    Kind into, other_into;
    bool keeps_other;
} Reaction;

// One use of a rule (core/rules/rule.h), with the arguments that the materials file gave it.
typedef struct {
    int16_t rule, chance;
    Selector materials[RULE_ARGUMENTS];
    int16_t numbers[RULE_ARGUMENTS];
} Behaviour;

typedef struct {
    char name[NAME_SIZE];
    char group[16];
    char about[80];
    uint8_t origin;          // 1 more than its kind in the built-in table, or 0 for a user's own
    char symbol;             // its character in a drawing, or NUL
    char glyphs[4];          // for the upper cell of a character, the lower, and both
    uint32_t colors[SHADES]; // 0xRRGGBB
    int16_t favourite;       // its place in the status line's strip, from 1; 0 for none
    int16_t transparency;    // how much of what is behind it shows, in percent
    bool glows;              // gives light, and is not shaded
    bool hidden;             // a passing state of something else, left out of the palette
    bool directed;           // its aux starts with a direction, which the brush sets

    Phase phase;
    int16_t density;   // water is 1000 and air 10
    int16_t friction;  // how slowly a powder slides, a liquid flows or a gas drifts
    int16_t life;      // the aux of a fresh cell
    int16_t strength;  // the blast that breaks a solid, of 100; at 100 nothing does
    int16_t blast;     // the power of its explosion
    int16_t drag;      // how readily wind carries it, in percent
    int16_t expansion; // the gas that a vapour or an explosive adds, in percent of a cell
    Kind rubble;       // what a blast breaks it into
    uint64_t tags;

    int16_t resistance;  // the charge that a spark loses in each cell; 0 for an insulator
    Structure structure; // what joined cells of a solid make
    int16_t bounce;      // of a structure, in percent
    int16_t brittle;     // how far short of the top speed a blow cracks a block, in percent
    int16_t stiffness;   // above 0, a rope is a spring
    int16_t rpm;         // above 0, a hinge is a motor that turns so often in a minute
    int16_t torque;      // of a motor, in percent of the weight that it joins times its radius
    Collapse collapse;

    Machine machine;
    bool hero; // its cells turn into characters

    int16_t heat;       // of a fresh cell, in degrees Celsius; ambient is 0
    int16_t conduction; // in percent of the fastest; of two neighbours, the lower counts
    int16_t cooling;    // how fast its heat fades by itself, in percent of the fastest
    Change above, below;

    int16_t flammability; // the chance of catching from a flame
    int16_t ignition;     // the heat at which it lights by itself; 0 for never
    int16_t fuel;         // the life of what it burns into; 0 for that material's own
    int16_t breath;       // the cells of air whose oxygen it uses in burning
    int16_t smoulders;    // the ticks that it glows on without oxygen, on average
    Kind burns_into;
    bool oxidiser; // burns without air
    bool porous;   // lets air through to a fire

    bool lively; // may change with no heat about: it reacts, behaves or is unstable
    uint8_t reaction_count, behaviour_count;
    Reaction reactions[MAX_REACTIONS];
    Behaviour behaviours[MAX_BEHAVIOURS];
} Material;

// Flat, so that it copies by assignment.
typedef struct {
    int count, tag_count;
    Material of[MAX_KINDS + 1];
    char tags[MAX_TAGS][NAME_SIZE];
} Materials;

// Finds a material by name, in any letter case.
bool materials_find(const Materials *materials, const char *name, Kind *kind);
// Numbers the materials as Kind requires, and mends their references. Air must be first already.
void materials_sort(Materials *materials);
// Replaces each kind that a material names by its entry in `kinds`.
void material_renumber(Material *material, const Kind kinds[MAX_KINDS + 1]);
// Sets the flag of everything that a flagged material can make or names.
void materials_reach(const Materials *materials, bool flags[MAX_KINDS + 1]);

// The first material that makes heroes, or air.
Kind materials_hero(const Materials *materials);

static inline bool materials_match(const Materials *materials, Selector selector, Kind kind) {
    if (selector < SELECT_TAG) return selector == kind;
    return materials->of[kind].tags >> (selector - SELECT_TAG) & 1;
}

// A solid so slight that roots and heroes pass through it: a leaf, a stem, an ant.
static inline bool material_is_foliage(const Material *material) {
    return material->phase == PHASE_SOLID && material->strength < 5 && !material->structure &&
           material->density > 0;
}

// How a rule is written in a materials file.
typedef struct {
    const char *name;
    // Its arguments in order: 'm' a material, 's' a material or a tag, 'n' a number.
    const char *arguments;
} RuleForm;

// NULL past the last rule.
const RuleForm *rule_form(int rule);
