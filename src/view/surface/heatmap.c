#include "view/surface/heatmap.h"

#include "room/clock.h"

#include <limits.h>
#include <math.h>

static const HeatmapScale scales[] = {
    [LENS_HEAT] = {"heat, C",
                   2,
                   {{INT_MIN, 0x005fff, '<', "cold"},
                    {-40, 0x00d7ff, '-', "-40"},
                    {-2, 0x6c6c6c, '.', "0"},
                    {10, 0x8700af, '1', "10"},
                    {100, 0xd70087, '2', "100"},
                    {250, 0xff0000, '3', "250"},
                    {500, 0xff8700, '4', "500"},
                    {900, 0xffd700, '5', "900"},
                    {1500, 0xffffd7, '6', "1500"}}},
    [LENS_PRESSURE] = {"pressure",
                       4,
                       {{INT_MIN, 0x87ffff, 'd', "low"},
                        {-150, 0x00afff, 'c', "-150"},
                        {-40, 0x005fd7, 'b', "-40"},
                        {-10, 0x00005f, 'a', "-10"},
                        {-2, 0x6c6c6c, '.', "calm"},
                        {3, 0x5f0000, '1', "3"},
                        {10, 0xaf0000, '2', "10"},
                        {40, 0xff5f00, '3', "40"},
                        {DEEPEST_LEVEL, 0xffd75f, '4', "150"}}},
    [LENS_SPEED] = {"speed, cells/s",
                    0,
                    {{INT_MIN, 0x6c6c6c, '.', "0"},
                     {1, 0x000087, '1', "1"},
                     {10, 0x005fd7, '2', "10"},
                     {20, 0x00afd7, '3', "20"},
                     {40, 0x00d787, '4', "40"},
                     {60, 0x87ff00, '5', "60"},
                     {100, 0xffd700, '6', "100"},
                     {150, 0xff8700, '7', "150"},
                     {220, 0xff0000, '8', "220"}}},
};

const HeatmapScale *heatmap_scale(Lens lens) {
    return &scales[lens];
}

int cells_per_second(int speed) {
    return speed * BEATS_PER_SECOND / SPEED_UNIT;
}

static int speed(int vx, int vy) {
    return cells_per_second((int)sqrt(vx * vx + vy * vy));
}

// What is falling weighs nothing.
static bool presses(const Materials *materials, const Cell *cell) {
    return materials->of[cell->kind].phase == PHASE_LIQUID && cell->vy > -SPEED_UNIT / 2;
}

void heatmap_weigh_row(const World *world, Point first, const Cell *cells, int count, int span,
                       int *weights) {
    enum { WATER_DENSITY = 1000 };
    const Materials *materials = world_materials(world);
    for (int from = 0, to; from < count; from = to + 1) {
        // Pressure spreads sideways, under any roof.
        int most = INT_MIN;
        for (to = from; to < count && presses(materials, &cells[to]); to++)
            most = max_int(most, weights[to]);
        most = min_int(most, DEEPEST_LEVEL * AMOUNT_FULL);
        for (int i = from; i < to; i++)
            weights[i] = most + cells[i].amount * materials->of[cells[i].kind].density /
                                    WATER_DENSITY * span;
        if (to < count)
            weights[to] = (int)((int64_t)world_pressure(world, first.x + to * span, first.y) *
                                AMOUNT_FULL / WATER_DENSITY);
    }
}

static int reading(Lens lens, const World *world, const Cell *cell, int x, int y, int weight) {
    if (lens == LENS_HEAT) return cell->heat;
    const Phase phase = world_materials(world)->of[cell->kind].phase;
    const Wind wind = phase == PHASE_GAS ? world_wind(world, x, y) : (Wind){0};
    if (lens == LENS_PRESSURE) return wind.pressure + weight / AMOUNT_FULL;
    const Point own =
        phase == PHASE_SOLID ? world_velocity(world, x, y) : (Point){cell->vx, cell->vy};
    return own.x || own.y ? speed(own.x, own.y) : speed(wind.vx, wind.vy);
}

Dot heatmap_dot(Lens lens, const World *world, Dot dot, const Cell *cell, int x, int y,
                int weight) {
    const HeatmapScale *scale = &scales[lens];
    const int value = reading(lens, world, cell, x, y, weight);
    int level = 0;
    while (level + 1 < LEVELS && value >= scale->levels[level + 1].from) level++;
    if (cell->kind != KIND_AIR || level != scale->rest) dot.tone = (uint8_t)(TONE_LEVEL + level);
    return dot;
}
