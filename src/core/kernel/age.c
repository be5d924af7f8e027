// The life of flames, smoke and the like, which counts down in a cell's aux.
#include "core/kernel/row.h"
#include "core/kernel/rule_row.h"

// One gas gives way to another with no effect on anything else, unless a pocket or a wire feels it.
static bool is_plain_gas(const Material *material) {
    return material->phase == PHASE_GAS && !material->expansion && !material->resistance;
}

// The lanes of a fresh cell of the gas that is left.
typedef struct {
    Bytes kind, traits, heat_low, heat_high, life_low, life_high;
    Mask keeps_heat;
    Odds odds;
} GasLanes;

static inline GasLanes gas_lanes(const RuleRow *row, Remains remains) {
    const Material *material = &row->world->materials.of[remains.kind];
    const int chance = remains.kind == KIND_AIR ? 0 : remains.chance;
    return (GasLanes){all_bytes(remains.kind),      all_bytes(row->world->traits[remains.kind]),
                      all_bytes(material->heat),    all_bytes((uint16_t)material->heat >> 8),
                      all_bytes(material->life),    all_bytes(material->life >> 8),
                      all(material->heat ? 0 : -1), odds_of(scramble(row->key), chance)};
}

static inline void replace(Vector cells, Plane plane, Mask gone, Mask left, Bytes with) {
    put(cells, plane, (get(cells, plane) & (Bytes)~gone) | (with & (Bytes)left));
}

// What ctx_convert does, to gas where `left` and to air in the rest. A cell keeps its shade.
static inline void convert_lanes(Vector cells, Mask gone, Mask left, const GasLanes *gas) {
    const Mask cleared = gone & ~left, none = {0}, heated = left & ~gas->keeps_heat;
    replace(cells, PLANE_KIND, gone, left, gas->kind);
    replace(cells, PLANE_TRAITS, cleared | (left & all(~TRAIT_SHADE)), left, gas->traits);
#pragma GCC unroll 4
    for (Plane plane = PLANE_VX; plane < PLAIN_PLANES; plane++)
        replace(cells, plane, cleared, none, (Bytes)none);
    if (any(~gas->keeps_heat)) {
        replace(cells, PLANE_HEAT_LOW, heated, heated, gas->heat_low);
        replace(cells, PLANE_HEAT_HIGH, heated, heated, gas->heat_high);
    }
    replace(cells, PLANE_AUX_LOW, gone, left, gas->life_low);
    replace(cells, PLANE_AUX_HIGH, gone, left, gas->life_high);
    replace(cells, PLANE_HOLDS, gone, none, (Bytes)none);
}

// Returns whether it left anything but air.
static bool convert_ended(const RuleRow *row, const MaskList *ended, Remains remains) {
    const Row cells = row_of(row->world, row->y);
    const GasLanes gas = gas_lanes(row, remains);
    const Mask may_leave = all(gas.odds.in_256 ? -1 : 0);
    Mask some = {0};
    for (int i = 0; i < ended->list.count; i++) {
        const int x = ended->list.of[i].x;
        const Mask left = ended->masks[i] & may_leave & wins(cells.world, gas.odds, x);
        convert_lanes(vector_at(cells, x, 0), ended->masks[i], left, &gas);
        mark_changed(cells, x, 0, ended->list.of[i].lanes);
        some |= left;
    }
    return any(some);
}

void IN_KERNEL(age)(const RuleRow *row, Kind kind, Odds odds, Remains remains, CellSet *fresh,
                    CellSet *ended) {
    World *world = row->world;
    const Material *material = &world->materials.of[kind];
    const Row cells = row_of(world, row->y);
    const uint8_t *turns = row->turns;
    const Bytes life_low = all_bytes(material->life), life_high = all_bytes(material->life >> 8);
    const int from = row->span.from, words = words_in(row->span);
    MaskList last;
    last.list.count = 0;
    for (int word = 0; word < words; word++) {
        uint64_t new = 0, over = 0;
        EACH_VECTOR(lane) {
            const int at = word * SET_BITS + lane;
            const Vector here = vector_at(cells, from + at, 0);
            const Bytes low = get(here, PLANE_AUX_LOW), high = get(here, PLANE_AUX_HIGH);
            const Mask won = (load(turns + at) == kind) & (get(here, PLANE_KIND) == kind) &
                             wins(world, odds, from + at);
            const Mask ends = won & (((low & all_bytes(0xfe)) | high) == 0), ages = won ^ ends;
            const Bytes used = (low ^ life_low) | (high ^ life_high) | get(here, PLANE_HOLDS);
            put(here, PLANE_AUX_LOW, low + (Bytes)ages);
            put(here, PLANE_AUX_HIGH, high + (Bytes)(ages & (low == 0)));
            mask_list_add(&last, from + at, ends & (used != 0));
            mark_lanes_branchless(cells, from + at, 0, lane_bits(won), MARK_COUNTED);
            new |= lane_bits(won & (used == 0)) << lane;
            over |= lane_bits(ends) << lane;
        }
        fresh->words[word] = new;
        ended->words[word] = over;
    }
    if (!last.list.count || !is_plain_gas(material) ||
        !is_plain_gas(&world->materials.of[remains.kind]))
        return;
    if (convert_ended(row, &last, remains)) world_note_kind(world, remains.kind);
    // Those that have yet to begin are left.
    for (int word = 0; word < words; word++) ended->words[word] &= fresh->words[word];
}
