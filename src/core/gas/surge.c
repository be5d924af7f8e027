#include "core/gas/surge.h"

#include "core/gas/liquid.h"
#include "core/gas/sponge.h"

enum {
    SALT_SURGE = 0x5e76e,
    WIDEST = 6,
    SHORTEST = 5,  // and a shaft is at least twice as tall as it is wide
    FURTHEST = 24, // that a bubble is followed up to a shaft, or along a roof
    LIFT = 4,      // the cells of liquid that a cell of gas throws out, on average
};

// An upright stretch of narrow rows.
typedef struct {
    int x, bottom, height, cells;
} Shaft;

static bool is_solid(const World *world, int x, int y) {
    return cell_phase(world, cell_at(world, x, y)) == TRAIT_SOLID;
}

// The cells between the walls of a row. If there are none near, it is wider than WIDEST.
static Rect between_walls(const World *world, int x, int y) {
    Rect row = {x, y, 1, 1};
    while (row.width <= WIDEST && !is_solid(world, row.x - 1, y)) row.x--, row.width++;
    while (row.width <= WIDEST && !is_solid(world, row.x + row.width, y)) row.width++;
    return row;
}

// The tallest on a bubble's way to the open air, if that has liquid in it and not much over it.
static bool find_shaft(const World *world, Point at, int most_cells, Shaft *tallest) {
    Shaft shaft = *tallest = (Shaft){0};
    int surface = 0;
    for (int rows = 0; is_inside(world, at.x, at.y); rows++) {
        if (rows > FURTHEST + 2 * tallest->height || tallest->cells > most_cells) return false;
        if (cell_phase(world, cell_at(world, at.x, at.y)) == TRAIT_LIQUID) surface = at.y + 1;
        const int width = between_walls(world, at.x, at.y).width;
        if (width <= WIDEST) {
            if (at.x != shaft.x || at.y != shaft.bottom + shaft.height)
                shaft = (Shaft){.x = at.x, .bottom = at.y};
            shaft.cells += width;
            if (++shaft.height > tallest->height) *tallest = shaft;
        }
        if (!liquid_step_up(world, &at, FURTHEST)) break;
        at.x = wrap_x(world, at.x);
    }
    const Pocket *pocket = pocket_at(world, at.x, at.y);
    const int height = tallest->height, depth = surface - tallest->bottom;
    return (pocket ? !is_sealed(pocket) : is_open_air(world, at.x, at.y)) && height >= SHORTEST &&
           height * height >= 2 * tallest->cells && tallest->cells <= most_cells && depth > 0 &&
           depth <= height * 3 / 2;
}

// The lowest liquid just clears the mouth, and the highest flies as high as the shaft is deep. What
// lies or falls just over the mouth goes too, or it would stop all the rest.
static void throw_out(World *world, const Shaft *shaft) {
    const int height = shaft->height, mouth = shaft->bottom + height;
    const int speed = min_int((int)square_root(2ULL * SPEED_UNIT * (height + SHORTEST)), SPEED_MAX);
    const int top = min_int(mouth + height / 2, world->height);
    for (int y = shaft->bottom; y < top; y++) {
        const Rect row = between_walls(world, shaft->x, min_int(y, mouth - 1));
        for (int x = row.x; x < row.x + row.width; x++) {
            uint8_t *cell = cell_at(world, wrap_x(world, x), y);
            if (cell_is_open(world, cell) || is_solid(world, x, y)) continue;
            const int aside = (int)(world_random(world, wrap_x(world, x), y, SALT_SURGE) % 7) - 3;
            cell_set_byte(world, cell, PLANE_VX, aside);
            cell_set_byte(world, cell, PLANE_VY, max_int(speed, cell_vy(world, cell)));
            cell_changed(world, x, y);
        }
    }
}

// A gas that never condenses, as from an electrode, comes off in bubbles too fine to lift anything.
static bool is_fizz(const Material *material) {
    return material->phase == PHASE_GAS && material->expansion && !material->below.chance;
}

bool surge_from(World *world, GasRelease release) {
    if (is_sponge(world->gas, release.x / MASK_BITS, release.y) ||
        is_fizz(material_at(world, release.x, release.y)))
        return false;
    const int draw = (int)(world_random(world, release.x, release.y, SALT_SURGE) % AMOUNT_FULL) + 1;
    const int most_cells = LIFT * release.amount / draw;
    Shaft shaft;
    if (most_cells < SHORTEST ||
        !find_shaft(world, (Point){release.x, release.y}, most_cells, &shaft))
        return false;
    throw_out(world, &shaft);
    return true;
}
