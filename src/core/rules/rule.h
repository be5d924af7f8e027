// Small named rules, which a materials file picks and tunes: `behaviour = emit fire 30%`.
//
// Each tick, every awake cell runs its material's behaviours in order, then its reactions. Rows go
// from the bottom up, a material at a time, and each in a random direction. A cell whose kind was
// just changed by a neighbour waits for the next tick. A rule that looks only at the eight cells
// around it can ignore sleep, provided that it calls ctx_chance last, once it knows that it could
// act.
#pragma once

#include "core/rules/cells.h"
#include "core/rules/intake.h"

// When a rule is called.
typedef enum {
    EVERY_TICK,    // the default
    NEAR_MATERIAL, // while the behaviour's first material is among the eight cells around
    NEAR_OR_SKY,   // the same, or in the top row
    NEAR_FUEL,     // by the behaviour's chance, while fuel that could burn is among those
    // With the rest, a cell never sleeps.
    BY_CHANCE,
    WITH_MATERIAL, // the same, once the world has the behaviour's first material
    BY_AGE,        // by that chance the cell loses a life, and the rule is called for its last
    BY_BURNING,    // by that chance it burns, and there is no `act`: see kernel/burn.c
} Trigger;

// What a cell turns into at the end of its life, by a chance. Otherwise it leaves air.
typedef struct {
    Kind kind;
    int chance;
} Remains;

// How a rule keeps a direction in a cell's aux, which must turn when the cell is turned.
typedef enum {
    HEADING_NONE,
    HEADING_DIRECTION, // aux % DIRECTIONS
    HEADING_LEFTWARD,  // the lowest bit
} Heading;

struct Pools;

// Returns whether it has matter to move, and moves it only if `acts`. See rules/transfer.c.
typedef bool TransferRule(RuleContext *ctx, const Behaviour *behaviour, struct Pools *pools,
                          bool acts);

// Returns true if the cell has moved or become something else, which ends its turn.
typedef bool RuleAct(RuleContext *ctx, const Behaviour *behaviour);

typedef struct {
    RuleForm form;
    RuleAct *act;
    Trigger trigger;
    // One call does too little to be seen, so calls may be gathered into some ticks and rows.
    bool is_gradual;
    Intake intake; // what a `transfer` needs for a turn
    // With BY_AGE: what `act` leaves, since the kernel can turn one gas into another by itself.
    Remains (*remains)(const Behaviour *behaviour);
    RuleAct *begin; // with BY_AGE: for a cell that loses its first life, and `holds` nothing

    // In place of `act`: with BY_CHANCE, for some of the 64 cells from the context's on.
    void (*act_on_word)(const RuleContext *ctx, const Behaviour *behaviour, uint64_t cells);
    TransferRule *transfer; // in place of all these
    // With `transfer`: would its turn now keep within STRIP_REACH, and search no pool?
    bool (*keeps_near)(const RuleContext *ctx);
} Rule;

// Each table ends with a NULL name, and is listed in behaviours/table.c.
extern const Rule matter_rules[], fire_rules[], plant_rules[], animal_rules[], explosive_rules[],
    firework_rules[], machine_rules[], pipe_rules[], gas_rules[], flower_rules[], feeding_rules[];

const Rule *rule_get(int rule);
// The material's use of the named rule, or NULL.
const Behaviour *material_behaviour(const Material *material, const char *rule);
Heading material_heading(const Material *material);

// A behaviour's nth material, where its form allows no tag.
static inline Kind behaviour_kind(const Behaviour *behaviour, int nth) {
    return (Kind)behaviour->materials[nth];
}

// Its first number, as a speed that a cell may have.
static inline int behaviour_speed(const Behaviour *behaviour) {
    return clamp_int(behaviour->numbers[0], 0, SPEED_MAX);
}

// Picks a side where a cell matches, and then asks ctx_chance.
static inline bool ctx_try_side(RuleContext *ctx, Selector selector, int chance, Offset *side) {
    return ctx_pick(ctx, ctx_matching(ctx, SIDES, selector), side) && ctx_chance(ctx, chance);
}

// Tries a reaction with one of the four sides. True if it took place.
bool reaction_try(RuleContext *ctx, const Reaction *reaction);
