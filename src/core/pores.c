#include "core/pores.h"

#include "core/system.h"
#include "core/workers.h"

#include <string.h>

enum {
    POROUS_LEDGES = 3 * PORE_TILE_WIDTH / 2, // in a tile; any one floor has fewer
    POROUS_SPECKS = PORE_TILE_WIDTH / 2,     // and any rough ground has fewer of these
    MOST_LEDGES = 2048,                      // in all porous tiles, for liquid to flow among them
    VAST_LEDGES = 8192,                      // and for all of it to be levelled in one tick
    MOST_LAYERED = 7,                        // tiles, for a layer of mud to flow
};

static Rect tile_area(const World *world, int column, int band) {
    const int x = column * PORE_TILE_WIDTH, y = band * PORE_TILE_ROWS;
    return (Rect){x, y, min_int(world->width - x, PORE_TILE_WIDTH),
                  min_int(world->height - y, PORE_TILE_ROWS)};
}

typedef struct {
    int ledges, muddy;
} PoreGain;

static void survey_tile(World *world, int column, int band, PoreGain *gain) {
    PoreSurvey *old = &world->pores->tiles[band * world->pores->across + column].is;
    PoreSurvey new = world->kernel->survey_pores(world, tile_area(world, column, band),
                                                 world->pores->powder_floats);
    if (new.ledges < POROUS_LEDGES &&new.specks < POROUS_SPECKS) new.ledges = new.specks = 0;
    gain->ledges += new.ledges - old->ledges;
    gain->muddy += new.muddy - old->muddy;
    // Most stay as they are, and another thread's tiles may share the cache line.
    if (memcmp(old, &new, sizeof new) != 0) *old = new;
}

static void add_gain(World *world, const void *argument) {
    const PoreGain *gain = argument;
    world->pores->ledges += gain->ledges;
    world->pores->muddy += gain->muddy;
}

// The row under a band counts too, as its solids make ledges.
static bool is_band_marked(const uint8_t *marks, uint8_t wanted) {
    _Static_assert(PORE_TILE_ROWS == 2 * sizeof(uint64_t), "a band is two words of marks");
    return (marks[-1] | word_at(marks) | word_at(marks + sizeof(uint64_t))) & EACH_BYTE(wanted);
}

// Takes the marks that call for a survey, or NULL to survey all.
static void survey_strip(World *world, Strip strip, void *marks) {
    const uint8_t *wanted = marks;
    PoreGain gain = {0};
    for (int y = 0; y < world->height; y += PORE_TILE_ROWS) {
        if (wanted && !is_band_marked(world->marks.rows + y, *wanted)) continue;
        for (int x = strip.span.from; x < strip.span.to; x += PORE_TILE_WIDTH) {
            const uint8_t *runs = marks_at(&world->marks, x, y);
            if (!wanted || is_band_marked(runs, *wanted) ||
                is_band_marked(runs + MARK_COLUMN, *wanted))
                survey_tile(world, x / PORE_TILE_WIDTH, y / PORE_TILE_ROWS, &gain);
        }
    }
    CHANGE_SHARED(world, add_gain, gain);
}

static bool create(World *world) {
    const int across = div_up(world->width, PORE_TILE_WIDTH);
    const int count = across * div_up(world->height, PORE_TILE_ROWS);
    world->pores = calloc(1, sizeof(Pores) + (size_t)count * sizeof(PoreTile));
    world->out_of_memory |= !world->pores;
    if (!world->pores) return false;
    world->pores->across = across;
    world->pores->count = count;
    return true;
}

static bool may_seep(const World *world) {
    return world->phases & phase_bit(TRAIT_LIQUID) &&
           world->phases & (phase_bit(TRAIT_SOLID) | phase_bit(TRAIT_POWDER));
}

// Mud with air or clear liquid beside it would run, or make waves. Returns how many tiles have
// neither.
static int find_layers(PoreTile *band, int across) {
    int found = 0;
    for (int first = 0, end; first < across; first = end + 1) {
        int muddy = 0, empty = 0;
        for (end = first; end < across && !band[end].is.walled; end++)
            muddy += band[end].is.muddy, empty += band[end].is.empty;
        const bool fills = !empty && 4 * muddy >= 3 * (end - first);
        for (int i = first; i < min_int(end + 1, across); i++)
            found += band[i].layer = fills && i < end;
    }
    return found;
}

// A layer takes in the tile under it, the liquid that lies on it, and one tile more for its
// surface.
static void decide_column(World *world, int first, bool has_layers, bool was_vast) {
    Pores *pores = world->pores;
    bool over_mud = false;
    for (int i = first; i < pores->count; i += pores->across) {
        PoreTile *tile = &pores->tiles[i];
        const bool under_mud = i + pores->across < pores->count && tile[pores->across].layer;
        const bool leaks = pores->ledges > MOST_LEDGES && tile->is.ledges;
        const bool seeps = leaks || (has_layers && (over_mud || tile->layer || under_mud));
        over_mud = tile->layer || (over_mud && tile->is.wet);
        // What was at rest under one rule may not be under another.
        if (seeps != tile->seeps || leaks != tile->leaks || (leaks && was_vast != pores->vast))
            marks_add_area(&world->marks, tile_area(world, first, i / pores->across), WAKE_MOTION);
        tile->seeps = seeps;
        tile->leaks = leaks;
    }
}

void pores_update(World *world, bool aged) {
    const bool is_new = !world->pores;
    if (is_new && !(may_seep(world) && create(world))) return;
    Pores *pores = world->pores;
    pores->powder_floats = world_floats_powder(world);
    uint8_t wanted = WAKE_MOTION | (aged ? WAKE_MOTION << MARK_AGED : 0);
    strips_at_once(world, survey_strip, is_new ? NULL : &wanted);
    int layered = 0;
    for (int i = 0; pores->muddy && i < pores->count; i += pores->across)
        layered += find_layers(pores->tiles + i, pores->across);
    const bool was_seeping = pores->seeping, was_vast = pores->vast;
    pores->vast = pores->ledges > VAST_LEDGES;
    pores->seeping = pores->ledges > MOST_LEDGES || layered > MOST_LAYERED;
    for (int i = 0; (pores->seeping || was_seeping) && i < pores->across; i++)
        decide_column(world, i, layered > MOST_LAYERED, was_vast);
}

static void release(World *world) {
    free(world->pores);
    world->pores = NULL;
}

const System pore_system = {.release = release};
