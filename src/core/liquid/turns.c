// Liquid that lies in a great many tiny columns makes no waves that could be seen, but costs as
// much as a sea of that width. So it has a turn only now and then, and is levelled directly.
#include "core/liquid/turns.h"

enum {
    DEEPEST_SLICK = 4,
    SET_PAIRS = SLICE_SETS * (SLICE_SETS - 1) / 2,
    MUD_LEDGES =
        WORD_BITS * TILE_ROWS * 3 / 16, // a tile of mud counts as one that is a quarter solid
};

// Turns are further apart the more there is to level.
typedef struct {
    int per_tick; // how much may be levelled in each, on average
    int least_ticks, most_ticks;
} TurnBudget;

static const TurnBudget slick_budget = {2, 4, 64};   // in tiles
static const TurnBudget seep_budget = {1024, 8, 32}; // in ledges

// Of a held tile that has been woken since its last turn.
typedef enum {
    WAIT_NONE,
    WAIT_DUE,
    WAIT_BLANK, // its cells have changed too, so its masks are left empty until then
} TileWait;

// A power of two, so that no turn is put off for long as it changes.
static unsigned ticks_apart(TurnBudget budget, int work) {
    int ticks = budget.least_ticks;
    while (ticks < budget.most_ticks && work > ticks * budget.per_tick) ticks *= 2;
    return (unsigned)ticks;
}

static bool is_slick(const Liquid *liquid, int word, int band) {
    if (!tile_at(liquid, word, band)->burning) return false;
    const LiquidMask *masks = mask_at(liquid, word, band * TILE_ROWS);
    int cells = 0;
    for (int row = 0; row < TILE_ROWS; row++)
        if (masks[row].pooled) cells += __builtin_popcountll(masks[row].pooled);
    return cells <= DEEPEST_SLICK * WORD_BITS && !(band && masks[0].pooled & masks[-1].pooled) &&
           !(masks[TILE_ROWS - 1].pooled & masks[TILE_ROWS].pooled);
}

// Does a current run in a tile, or could one come in from beside it?
static bool is_near_current(const Liquid *liquid, int word, int band) {
    bool near = tile_at(liquid, word, band)->flowing;
    for (int row = 0; row < TILE_ROWS; row++) {
        const uint64_t pooled = mask_at(liquid, word, band * TILE_ROWS + row)->pooled;
        near |= word > 0 && pooled & 1 && tile_at(liquid, word - 1, band)->flowing;
        near |= word + 1 < liquid->words && pooled >> (WORD_BITS - 1) &&
                tile_at(liquid, word + 1, band)->flowing;
    }
    return near;
}

// Fire pits a slick all the time, and the pits make no waves that could be seen. So while it lies
// still, it is levelled only now and then.
void turns_hold_slicks(const World *world) {
    const Liquid *liquid = world->liquid;
    if (!liquid->burning_count) return;
    int slicks = 0;
    for (int band = 0; band < liquid->bands; band++)
        for (int word = 0; word < liquid->words; word++)
            slicks += tile_at(liquid, word, band)->slick = is_slick(liquid, word, band);
    const unsigned ticks = ticks_apart(slick_budget, slicks);
    for (int band = 0; band < liquid->bands; band++)
        for (int word = 0; (world->tick + band) % ticks && word < liquid->words; word++) {
            LiquidTile *tile = tile_at(liquid, word, band);
            if (tile->slick && !is_near_current(liquid, word, band)) tile->due = false;
        }
}

// It falls on an odd tick, as foam fades in those. A vast sponge has as many turns as a small one,
// each of a part.
static bool is_seeping_turn(const World *world) {
    const int work = world->pores->ledges + MUD_LEDGES * world->pores->muddy;
    return world->tick % ticks_apart(seep_budget, world->pores->vast ? 0 : work) == 1;
}

static unsigned pair_in_turn(const World *world) {
    return (unsigned)(world->tick / seep_budget.least_ticks % SET_PAIRS);
}

static unsigned sets_of(unsigned pair) {
    const unsigned apart = 1 + pair % (SLICE_SETS / 2);
    return 1U << pair % SLICE_SETS | 1U << (pair + apart) % SLICE_SETS;
}

uint64_t levelled_lanes(const Liquid *liquid, int word) {
    uint64_t lanes = 0;
    for (int lane = 0; lane < WORD_BITS; lane += SLICE_WIDTH)
        if (is_levelled(liquid, word * WORD_BITS + lane))
            lanes |= ((1ULL << SLICE_WIDTH) - 1) << lane;
    return lanes;
}

static BandScan hold_band(World *world, int band, bool holds) {
    Liquid *liquid = world->liquid;
    int blank = 0;
    bool catches_up = false;
    for (int i = band * liquid->words; i < (band + 1) * liquid->words; i++) {
        LiquidTile *tile = &liquid->tiles[i];
        const TileWait wait = liquid->waits[i];
        tile->held = holds && world->pores->tiles[i].seeps;
        tile->stirred = tile->held ? wait == WAIT_BLANK : wait != WAIT_NONE;
        blank += tile->held && wait == WAIT_BLANK;
        if (tile->held || wait == WAIT_NONE) continue;
        catches_up |= wait == WAIT_BLANK;
        liquid->waits[i] = WAIT_NONE;
        liquid->waiting--;
    }
    return catches_up ? SCAN_ALL : blank == liquid->words ? SCAN_NONE : SCAN_AWAKE;
}

void turns_hold_seepage(World *world) {
    Liquid *liquid = world->liquid;
    const bool holds = world_seeps(world) && !is_seeping_turn(world),
               matters = holds || liquid->waiting;
    // In a turn a lake is one pool with what seeps beside it. It may have more to do by itself.
    if (world_seeps(world) && !holds) marks_renew(&world->marks, WAKE_MOTION);
    liquid->levelled =
        world_seeps(world) && !holds && world->pores->vast ? sets_of(pair_in_turn(world)) : 0;
    for (int band = 0; band < liquid->bands; band++)
        liquid->scans[band] = matters ? hold_band(world, band, holds) : SCAN_AWAKE;
}

void turns_wait(Liquid *liquid, int word, int band) {
    const LiquidTile *tile = tile_at(liquid, word, band);
    uint8_t *wait = &liquid->waits[tile - liquid->tiles];
    liquid->turns_owed = (1U << SET_PAIRS) - 1;
    liquid->waiting += *wait == WAIT_NONE;
    if (*wait == WAIT_BLANK) return;
    *wait = tile->stirred ? WAIT_BLANK : WAIT_DUE;
    if (tile->stirred)
        memset(mask_at(liquid, word, band * TILE_ROWS), 0, TILE_ROWS * sizeof(LiquidMask));
}

// Only when no pair of sets has had anything to move is the sponge known to be at rest.
void turns_pass_over(const World *world) {
    Liquid *liquid = world->liquid;
    if (!liquid->levelled) return;
    liquid->turns_owed &= ~(1U << pair_in_turn(world));
    for (int i = 0; i < world->pores->count; i++) {
        LiquidTile *tile = &liquid->tiles[i];
        if (!tile->due || !world->pores->tiles[i].leaks) continue;
        tile->passed_lanes = ~levelled_lanes(liquid, i % liquid->words);
        if (!liquid->turns_owed) continue;
        liquid->waits[i] = WAIT_DUE;
        liquid->waiting++;
    }
}

bool pool_is_slick(const Pool *pool) {
    const Liquid *liquid = pool->world->liquid;
    if (!liquid->burning_count) return false;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->volume &&
            !tile_at(liquid, column->x / WORD_BITS, column->bottom / TILE_ROWS)->slick)
            return false;
    }
    return true;
}

bool pool_seeps(const Pool *pool) {
    if (!world_seeps(pool->world)) return false;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->volume && (column->linked || seeps_at(pool->world, column->x, column->bottom) ||
                               seeps_at(pool->world, column->x, column->top - 1)))
            return true;
    }
    return false;
}

// Slices have few turns together, so they close their gaps at once. A lake that touches them has a
// part in every turn, and would lose its waves.
int pool_seep_shift(const Pool *pool) {
    const Liquid *liquid = pool->world->liquid;
    if (!liquid->levelled) return 1;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->volume && !is_levelled(liquid, column->x)) return 2;
    }
    return 0;
}
