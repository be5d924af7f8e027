// A wave is the distance that it has left to go. Each cell takes it from the two cells beside it
// that are nearer the centre, weighted by its bearing. So each is visited once, solids cast
// shadows, and nothing slips between the corners of a diagonal wall.
#include "core/air/blast.h"

#include "core/air/air.h"
#include "core/air/field.h"
#include "core/bodies/push.h"
#include "core/heat/fuel.h"
#include "core/hero/heroes.h"
#include "core/rules/cells.h"

#include <stdlib.h>

enum {
    SALT_BLAST = 0xb1a,
    CELL = 256, // one cell of distance
    MAX_RADIUS = 128,
    PROPELLANT_REACH = 9,  // however large, it breaks only what a wave of so many cells would
    FIREBALL_PERCENT = 55, // flames fill the air where the wave has so much of its way to go
};

typedef struct {
    World *world;
    const Blast *blast;
    int start; // the wave at the centre
} Wave;

// Within 3 percent, times CELL.
static int distance(int dx, int dy) {
    const int high = max_int(abs(dx), abs(dy)), low = min_int(abs(dx), abs(dy));
    return max_int(high * CELL, (7 * high + 4 * low) * CELL / 8);
}

// Outward, and bent upward, as the ground below sends back its share of the wave.
static Offset throw_of(int dx, int dy, int punch, uint32_t dice) {
    const int full = min_int(4 * (int)square_root((uint32_t)punch), SPEED_MAX);
    const int speed = full * (50 + (int)(dice % 51)) / 100;
    const int scatter = (int)(dice >> 8 & 0xff) % 9 - 4, length = distance(dx, dy) + CELL;
    return (Offset){speed * dx * CELL / length + speed * scatter / 32,
                    speed * (dy > 0 ? dy : 0) * CELL / length * 2 / 3 + speed / 3};
}

// The strongest of several waves has its way.
static void throw_cell(World *world, int x, int y, Offset speed) {
    uint8_t *cell = cell_at(world, x, y);
    if (*cell == KIND_AIR || cell_phase(world, cell) == TRAIT_SOLID) return;
    if (abs(speed.x) + speed.y <= abs(cell_vx(world, cell)) + cell_vy(world, cell)) return;
    cell_set_byte(world, cell, PLANE_VX, clamp_int(speed.x, -SPEED_MAX, SPEED_MAX));
    // Deep liquid cannot fly. Its pool takes the sideways push, and makes a wave of it.
    const bool deep = cell_phase(world, cell) == TRAIT_LIQUID &&
                      !cell_is_open(world, cell_at(world, x, y + HALO_ROWS));
    if (!deep) cell_set_byte(world, cell, PLANE_VY, speed.y);
    cell_changed(world, x, y);
}

static void strike_air(const Wave *wave, int x, int y, int dx, int dy, int left) {
    if (left * 100 < wave->start * FIREBALL_PERCENT) return;
    const uint32_t dice = world_random(wave->world, x, y, SALT_BLAST);
    if (dice >> 30 == 0) return;
    world_set(wave->world, x, y, world_fresh(wave->world, wave->blast->flames, x, y));
    throw_cell(wave->world, x, y, throw_of(dx, dy, left / CELL, dice));
}

// Returns how much of the wave the matter takes up.
static int strike_matter(const Wave *wave, int x, int y, int dx, int dy, int left) {
    World *world = wave->world;
    const Material *material = material_at(world, x, y);
    const int violence = wave->blast->violence, punch = left * violence / CELL;
    const RuleContext ctx = {.world = world, .x = x, .y = y};
    if (material->blast && fuel_light(&ctx, HERE)) return 0;
    if (material->phase == PHASE_GAS) return 0; // the wind will carry it
    if (material->phase == PHASE_SOLID && material->strength == 0) return 0;

    const Offset speed = throw_of(dx, dy, punch, world_random(world, x, y, SALT_BLAST));
    int taken = CELL / 4;
    if (material->phase == PHASE_SOLID) {
        const int most =
            wave->blast->shatters ? punch : min_int(punch, PROPELLANT_REACH * violence);
        bodies_push(world, x, y, speed.x, speed.y);
        if (material->strength >= UNBREAKABLE || most < material->strength) return left;
        taken = material->strength * CELL / violence / 2;
        ctx_convert(&ctx, HERE, material->rubble);
    }
    throw_cell(world, x, y, speed);
    return taken;
}

// Returns the wave that goes on from a cell.
static int strike(const Wave *wave, int dx, int dy, int left) {
    const int x = wrap_x(wave->world, wave->blast->x + dx), y = wave->blast->y + dy;
    if (left <= 0 || !is_inside(wave->world, x, y)) return 0;
    wave->world->air->struck++;
    if (wave->world->heroes) {
        const int punch = left * wave->blast->violence / CELL;
        const Offset speed = throw_of(dx, dy, punch, world_random(wave->world, x, y, SALT_BLAST));
        heroes_blast(wave->world, x, y, (Point){speed.x, speed.y}, punch);
    }
    if (kind_at(wave->world, x, y) == KIND_AIR)
        strike_air(wave, x, y, dx, dy, left);
    else
        left -= strike_matter(wave, x, y, dx, dy, left);
    if (left <= 0) return 0;
    air_press(wave->world, x, y, left * wave->blast->violence / CELL / 4);
    return left;
}

// `row` is centred on the blast, and holds the wave that left the last row, then this one.
// Returns whether any of it goes on.
static bool cross_row(const Wave *wave, int dy, int radius, int *row) {
    const int rise = abs(dy);
    int any = row[0] = strike(wave, 0, dy, dy ? row[0] - CELL : wave->start);
    for (int side = -1; side <= 1; side += 2)
        for (int run = 1; run <= radius; run++) {
            const int dx = side * run, sum = run * row[dx - side] + rise * row[dx];
            row[dx] = sum ? strike(wave, dx, dy, (sum - distance(dx, dy)) / (run + rise)) : 0;
            any |= row[dx];
        }
    return any;
}

bool blast_must_wait(const World *world) {
    enum { LEAST_STRIKES = 12000 };
    const int limit = max_int(world->width * world->height / 4, LEAST_STRIKES);
    return world->air && world->air->struck > limit;
}

void blast_count(World *world, int cells) {
    if (air_of(world)) world->air->struck += cells;
}

void blast_spread(World *world, const Blast *blast) {
    const int start = (int)square_root((uint64_t)blast->power * CELL * CELL) + CELL;
    if (!air_of(world)) return;
    const Wave wave = {world, blast, min_int(start, MAX_RADIUS * CELL)};
    const int radius = wave.start / CELL;
    struct {
        int of[2 * MAX_RADIUS + 1];
    } level = {{0}}, row;
    cross_row(&wave, 0, radius, level.of + MAX_RADIUS);
    for (int side = -1; side <= 1; side += 2) {
        row = level;
        int dy = side;
        while (cross_row(&wave, dy, radius, row.of + MAX_RADIUS)) dy += side;
    }
}
