// What a sweep of the rules works out once: when each behaviour runs, and which kinds it may meet.
#pragma once

#include "core/rules/rule.h"

typedef struct {
    int count;
    Kind of[MAX_KINDS];
} KindList;

// A behaviour in this tick. It runs in the rows whose low bits are `row`.
typedef struct {
    const Rule *rule;
    int16_t chance;
    uint8_t row, row_bits;
} RulePlan;

typedef struct {
    bool never_sleeps;
    RulePlan rules[MAX_BEHAVIOURS];
} KindPlan;

typedef struct {
    bool listed[MAX_KINDS + 1]; // what was present when the lists were made
    KindList fuels, airy, tagged[MAX_TAGS];
    bool planned[MAX_KINDS];
    KindPlan of[MAX_KINDS];
} RulePlans;

void plans_init(RulePlans *plans, const World *world);
// The lists are of what is present, as few kinds ever are together.
void plans_list_kinds(RulePlans *plans, const World *world);
const KindPlan *plan_of(RulePlans *plans, const World *world, Kind kind);

static inline bool is_passed_over(const RulePlan *plan, int y) {
    return (y & plan->row_bits) != plan->row;
}
