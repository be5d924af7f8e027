// Ratios are comparable only while this stays as it is: do not tune it.
#include "baseline.h"

#include <stdlib.h>
#include <time.h>

enum { AIR, WATER, SAND, WALL, STRIDE = 4096 + 32 };

typedef struct {
    uint8_t kind, stamp;
} Site;

// The top row is y = 0.
static Site *grid;
static int width, height;
static uint32_t state;

static int coin(void) {
    state ^= state << 13, state ^= state >> 17, state ^= state << 5;
    return (int)(state & 1);
}

static int try_move(int x, int y, int dx, int dy, uint8_t stamp) {
    if (x + dx < 0 || x + dx >= width || y + dy >= height) return 0;
    Site *from = &grid[y * STRIDE + x], *to = from + dy * STRIDE + dx;
    if (to->kind >= from->kind) return 0;
    const Site moved = {from->kind, stamp};
    *from = *to;
    *to = moved;
    return 1;
}

static void step(uint8_t stamp) {
    for (int y = height - 1; y >= 0; y--) {
        const int leftward = coin();
        for (int i = 0; i < width; i++) {
            const int x = leftward ? width - 1 - i : i;
            const Site site = grid[y * STRIDE + x];
            if (site.kind == AIR || site.kind == WALL || site.stamp == stamp) continue;
            const int side = coin() ? 1 : -1;
            if (try_move(x, y, 0, 1, stamp) || try_move(x, y, side, 1, stamp) ||
                try_move(x, y, -side, 1, stamp))
                continue;
            if (site.kind == WATER && !try_move(x, y, side, 0, stamp))
                try_move(x, y, -side, 0, stamp);
        }
    }
}

double baseline_seconds(const World *world, int ticks) {
    static const uint8_t kinds[] = {
        [PHASE_GAS] = AIR, [PHASE_LIQUID] = WATER, [PHASE_POWDER] = SAND, [PHASE_SOLID] = WALL};
    width = min_int(world_width(world), STRIDE), height = world_height(world), state = 1;
    grid = calloc((size_t)STRIDE * height, sizeof *grid);
    if (!grid) return -1;
    const Material *materials = world_materials(world)->of;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            grid[y * STRIDE + x].kind =
                kinds[materials[world_get(world, x, height - 1 - y).kind].phase];
    const clock_t start = clock();
    for (int tick = 0; tick < ticks; tick++) step((uint8_t)(tick % 255 + 1));
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    free(grid);
    return seconds;
}
