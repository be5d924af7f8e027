// Liquid that has been moving for longer than any slosh lasts is watched for as long again. If in
// that time nothing but liquid and motion changes a cell, and the world's potential energy stops
// reaching new values, then it is getting nowhere, and it stalls.
#include "core/liquid/stall.h"

#include "core/cell.h"
#include "core/potential.h"
#include "core/system.h"

enum {
    LONGEST_PAUSE = 64,    // in ticks: liquid that lies still for longer has stopped by itself
    LONGEST_PLATEAU = 512, // of the energy, in the slowest real drain
    SAMPLE_TICKS = 16,
};

typedef struct Stall {
    uint64_t began, moved; // the first and the latest tick of this spell of motion

    // While it is watched:
    uint64_t checksum;       // of the cells, as motion left them
    int64_t lowest, highest; // energy
    uint64_t progressed;     // the tick in which one of those was set
    bool watched, stalled;
} Stall;

// The last word of a row may take in some of the halo, which never changes.
static uint64_t checksum(const World *world) {
    uint64_t sum = 2 * world->edges + world->pressure_off;
    for (int y = 0; y < world->height; y++)
        for (int plane = 0; plane < world->planes_in_use; plane++) {
            const uint8_t *row = plane_row(world, plane, y);
            if (plane == PLANE_TRAITS) continue;
            uint64_t words = 0, sums = 0; // the second tells where a change was
            for (int x = 0; x < world->width; x += sizeof words) sums += words += word_at(row + x);
            if (words | sums)
                sum = hash_add(hash_add(sum ^ (uint64_t)(y * PLANE_COUNT + plane), words), sums);
        }
    return sum;
}

static void release(World *world) {
    free(world->stall);
    world->stall = NULL;
}

// A still world takes no steps, so this goes by its clock.
static bool spell_is_over(const World *world) {
    const Stall *stall = world->stall;
    return !stall || (!stall->stalled && world->tick - stall->moved > LONGEST_PAUSE);
}

static Stall *current_spell(World *world) {
    if (spell_is_over(world)) release(world);
    return world->stall;
}

static bool prepare(World *world) {
    if (!world->stall && (world->stall = calloc(1, sizeof *world->stall)))
        world->stall->began = world->tick;
    world->out_of_memory |= !world->stall;
    return world->stall;
}

void stall_note_motion(World *world) {
    if (prepare(world)) world->stall->moved = world->tick;
}

bool stall_holds(World *world) {
    const Stall *stall = current_spell(world);
    if (stall && stall->watched && stall->checksum != checksum(world)) release(world);
    return world->stall && world->stall->stalled;
}

static void sample_energy(const World *world, Stall *stall) {
    const int64_t energy = potential_measure(world).energy;
    if (stall->watched && energy >= stall->lowest && energy <= stall->highest) return;
    stall->lowest = stall->watched ? min_int64(stall->lowest, energy) : energy;
    stall->highest = stall->watched ? max_int64(stall->highest, energy) : energy;
    stall->progressed = world->tick;
    stall->watched = true;
}

static void step(World *world) {
    Stall *stall = current_spell(world);
    if (!stall) return;
    const uint64_t age = world->tick - stall->began;
    const uint64_t slosh = LONGEST_PLATEAU + SLOSH_TICKS * max_int(world->width, world->height);
    if (age < slosh) return;
    if (!stall->watched || age % SAMPLE_TICKS == 0) sample_energy(world, stall);
    stall->checksum = checksum(world);
    stall->stalled |= stall->moved == world->tick && age >= 2 * slosh &&
                      world->tick - stall->progressed >= LONGEST_PLATEAU;
}

static void write(const World *world, Writer *writer) {
    if (spell_is_over(world)) return;
    const Stall *stall = world->stall;
    const int64_t numbers[] = {(int64_t)stall->began,
                               (int64_t)stall->moved,
                               (int64_t)stall->checksum,
                               stall->lowest,
                               stall->highest,
                               (int64_t)stall->progressed,
                               stall->watched + stall->stalled};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) write_number(writer, numbers[i]);
}

static int64_t read_any(Reader *reader) {
    return read_number(reader, INT64_MIN, INT64_MAX);
}

static void read(World *world, Reader *reader) {
    if (!prepare(world)) return;
    Stall *stall = world->stall;
    stall->began = (uint64_t)read_any(reader);
    stall->moved = (uint64_t)read_any(reader);
    stall->checksum = (uint64_t)read_any(reader);
    stall->lowest = read_any(reader);
    stall->highest = read_any(reader);
    stall->progressed = (uint64_t)read_any(reader);
    const int64_t stage = read_number(reader, 0, 2);
    stall->watched = stage >= 1;
    stall->stalled = stage == 2;
}

const System stall_system = {.step = step,
                             .tag = "STAL",
                             .is_clock = true,
                             .write = write,
                             .read = read,
                             .release = release};
