// Pockets of ordinary air are not kept, as they can be found from the cells. The others are kept
// with their outlines, since the cells may have been changed after the pockets were last found.
#include "core/gas/save.h"

#include "core/gas/flood.h"
#include "core/gas/relabel.h"

enum { PRESSURE_OFF = -1 }; // in place of the number of pockets

// Cells of one row, from `from` up to `to`.
typedef struct {
    int y, from, to;
} GasRun;

// What is left of a pocket whose runs are being taken, in order of place.
typedef struct {
    CellBits cells;
    const CellBits *next, *end;
} RunCursor;

static RunCursor runs_of(Pocket *pocket) {
    pocket->sorted &= pocket->rim_count == pocket->word_count;
    pocket->rim_count = pocket->word_count;
    pocket_sort(pocket);
    return (RunCursor){.next = pocket->words, .end = pocket->words + pocket->word_count};
}

// False if there are no more.
static bool next_run(RunCursor *cursor, GasRun *run) {
    CellBits *cells = &cursor->cells;
    *run = (GasRun){0};
    while (cells->bits || cursor->next < cursor->end) {
        if (!cells->bits) *cells = *cursor->next++;
        const Point start = first_cell(*cells);
        if (!run->to) *run = (GasRun){start.y, start.x, start.x};
        if (start.y != run->y || start.x != run->to) break;
        const uint64_t before = cells->bits;
        take_run(&cells->bits);
        run->to += count_bits(before ^ cells->bits);
    }
    return run->to;
}

static void write_outline(Writer *writer, Pocket *pocket) {
    GasRun run;
    int count = 0, y = 0;
    for (RunCursor cursor = runs_of(pocket); next_run(&cursor, &run);) count++;
    write_number(writer, count);
    for (RunCursor cursor = runs_of(pocket); next_run(&cursor, &run); y = run.y) {
        write_number(writer, run.y - y);
        write_number(writer, run.from);
        write_number(writer, run.to - run.from);
    }
}

void gas_write(const World *world, Writer *writer) {
    const Gas *gas = world->gas;
    if (world->pressure_off) write_number(writer, PRESSURE_OFF);
    if (!gas || !gas->active.count) return;
    write_number(writer, gas->active.count);
    pockets_sort(gas, gas->active.items, gas->active.count);
    for (int i = 0; i < gas->active.count; i++) {
        Pocket *pocket = &gas->pockets.items[gas->active.items[i]];
        write_number(writer, pocket->state.pressure);
        write_number(writer, pocket->state.vapour);
        write_number(writer, pocket->state.spent);
        write_number(writer, pocket->state.warmth);
        write_outline(writer, pocket);
    }
}

static bool is_labelled(const World *world, int x, int y) {
    return is_inside(world, x, y) && has_bit(gas_word(world->gas, x / MASK_BITS, y)->pocket, x);
}

// False if it touches another run, or memory ran out.
static bool restore_run(World *world, GasRun run) {
    if (is_labelled(world, run.from - 1, run.y) || is_labelled(world, run.to, run.y)) return false;
    for (int x = run.from, end; x < run.to; x = end) {
        end = min_int(round_up(x + 1, MASK_BITS), run.to);
        const CellBits cells = {run.y, x / MASK_BITS,
                                UINT64_MAX >> (MASK_BITS - (end - x)) << x % MASK_BITS};
        if (gas_word(world->gas, cells.word, run.y)->pocket & cells.bits ||
            !flood_add(world, cells))
            return false;
        set_labelled(world->gas, cells, true);
    }
    return true;
}

static bool restore_pocket(World *world, GasState state) {
    Pocket *pocket = pocket_add(world);
    if (pocket) pocket->state = state;
    world->gas->flood.count = 0;
    return pocket;
}

static bool read_pocket(World *world, Reader *reader) {
    GasState state;
    state.pressure = (int)read_number(reader, MIN_GAS_PRESSURE, MAX_GAS_PRESSURE);
    state.vapour = (int)read_number(reader, 0, WHOLE_SHARE);
    state.spent = (int)read_number(reader, 0, WHOLE_SHARE);
    state.warmth = (int)read_number(reader, HEAT_MIN * DEGREE, HEAT_MAX * DEGREE);
    int y = 0;
    for (int64_t runs = read_number(reader, 1, WORLD_MAX_CELLS); runs > 0; runs--) {
        y += (int)read_number(reader, 0, world->height - 1 - y);
        const int from = (int)read_number(reader, 0, world->width - 1);
        const int to = from + (int)read_number(reader, 1, world->width - from);
        if (reader->failed || !restore_run(world, (GasRun){y, from, to})) return false;
    }
    return restore_pocket(world, state);
}

static void finish_restoring(World *world, bool sound) {
    if (sound) {
        pockets_list(world);
    } else {
        gas_free(world->gas);
        world->gas = NULL;
    }
}

void gas_read(World *world, Reader *reader) {
    int64_t count = read_number(reader, PRESSURE_OFF, WORLD_MAX_CELLS);
    world->pressure_off = count == PRESSURE_OFF;
    if (count <= 0) return;
    world->gas = gas_new(world);
    bool sound = world->gas;
    while (sound && count--) sound = read_pocket(world, reader);
    reader->failed |= !sound;
    finish_restoring(world, sound);
}

static bool shift_pocket(World *world, Pocket *pocket, int shift) {
    GasRun run;
    for (RunCursor cursor = runs_of(pocket); next_run(&cursor, &run);) {
        const int from = max_int(run.from + shift, 0), to = min_int(run.to + shift, world->width);
        if (run.y < world->height && from < to && !restore_run(world, (GasRun){run.y, from, to}))
            return false;
    }
    return !world->gas->flood.count || restore_pocket(world, pocket->state);
}

void gas_resized(World *world, int shift) {
    Gas *old = world->gas;
    world->gas = old && old->active.count ? gas_new(world) : NULL;
    bool sound = world->gas;
    for (int i = 0; sound && i < old->active.count; i++)
        sound = shift_pocket(world, &old->pockets.items[old->active.items[i]], shift);
    finish_restoring(world, sound);
    gas_free(old);
}
