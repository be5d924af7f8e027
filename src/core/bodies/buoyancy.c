// Each row of a body is lifted by the weight of the liquid that stands beside it.
#include "core/bodies/buoyancy.h"

#include "core/bodies/grid.h"
#include "core/bodies/hull.h"

enum {
    MAX_LOOK = 64, // past other bodies, for the liquid that they share
    HIDDEN = -1,
};

// The weight of the liquid beside a body, unless a wall hides it.
static int sample(const World *world, Point at, int side, Burden *burden) {
    for (int far = 0; far < MAX_LOOK && owner_at(world, at) != GROUND; far++) at.x += side;
    if (phase_at(world, at) > TRAIT_LIQUID) return HIDDEN;
    if (!rests_there(world, at, TRAIT_LIQUID)) return 0;
    const uint8_t *cell = cell_at(world, at.x, at.y);
    burden->flow += cell_vx(world, cell) * SPEED_STEP;
    burden->viscosity = max_int(burden->viscosity, cell_friction(world, cell));
    burden->samples++;
    return weight_at(world, at);
}

static int level_beside(const World *world, const Hull *hull, int row, Burden *burden) {
    const Rect area = hull->area;
    Extent extent = hull->rows[row];
    if (extent.first > extent.last) extent = (Extent){area.x + 1, area.x + area.width - 2};
    const int left = sample(world, (Point){extent.first - 1, area.y + row}, -1, burden);
    const int right = sample(world, (Point){extent.last + 1, area.y + row}, 1, burden);
    return left == HIDDEN || right == HIDDEN ? max_int(left, right) : (left + right) / 2;
}

// A body that fits its tank has no liquid beside it. It rests on what is under it, if that is
// dense enough, and rises through any that gets on top.
static int level_in_bore(const World *world, const Body *body, const Hull *hull, Burden *burden) {
    const int column = hull->area.width / 2, x = hull->area.x + column;
    const Extent extent = hull->columns[column];
    if (extent.first > extent.last) return 0;
    const Point under = {x, extent.first - 1};
    if (!rests_there(world, under, TRAIT_LIQUID)) return 0;
    const int weight = sample(world, under, 0, burden);
    if (phase_at(world, (Point){x, extent.last + 1}) == TRAIT_LIQUID) return weight;
    return min_int(weight, (int)(body->form.mass / body->count));
}

// The weight of a cell of the liquid outside, for each row of the hull.
static void find_levels(const World *world, const Body *body, const Hull *hull, int *levels,
                        Burden *burden) {
    int bore = HIDDEN;
    for (int row = 0; row < hull->area.height; row++) {
        levels[row] = level_beside(world, hull, row, burden);
        if (levels[row] != HIDDEN) continue;
        if (bore == HIDDEN) bore = level_in_bore(world, body, hull, burden);
        levels[row] = bore;
    }
}

// Between its sides a hull displaces liquid too, less any that it has shipped.
static void add_hold(const World *world, const Body *body, Extent sides, int y, int level,
                     Burden *burden) {
    for (int x = sides.first; x < sides.last; x++) {
        const Point at = {x, y};
        const int phase = phase_at(world, at);
        if (phase > TRAIT_LIQUID || !in_world(world, at)) continue;
        const int lift = level - (phase == TRAIT_LIQUID ? weight_at(world, at) : 0);
        *(lift > 0 ? &burden->lift : &burden->load) += abs(lift);
        burden->torque += lift * (middle_of(at).x - body->pose.at.x);
    }
}

// Lift goes by where each cell truly is, not by where it shows, so that there is a balance.
static void add_members(const Body *body, Rect area, const int *levels, Burden *burden) {
    Fixed lift = 0;
    EACH_MEMBER(body, member) {
        const Vec arm = body_arm(body, member);
        const Fixed height = body->pose.at.y + arm.y - HALF - fixed_of(area.y);
        const int *low = &levels[clamp_int(floor_of(height), 0, area.height - 2)];
        const int step = low[0] - low[1];
        const Fixed share = fixed_of(low[0]) - step * (height & (ONE - 1));
        lift += share;
        burden->torque += times(share, arm.x);
        burden->waterline += max_int(step, 0);
    }
    burden->lift += lift / ONE;
}

void buoyancy_add(const World *world, const Body *body, Burden *burden) {
    if (!(world->phases & phase_bit(TRAIT_LIQUID))) return;
    Hull hull;
    int levels[MAX_HULL_SIDE] = {0};
    hull_trace(world, body, 1, &hull);
    find_levels(world, body, &hull, levels, burden);
    if (!burden->samples) return;
    for (int row = 0; body_is_hollow(body) && row < hull.area.height; row++)
        add_hold(world, body, hull.rows[row], hull.area.y + row, levels[row], burden);
    add_members(body, hull.area, levels, burden);
}
