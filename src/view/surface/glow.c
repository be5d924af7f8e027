// Light is swept across the grid from each of its four sides, at four slopes. So the cost is the
// same for one lamp as for a forest fire.
#include "view/surface/glow.h"

#include <math.h>
#include <string.h>

enum { REACH = 34 }; // in nodes: by then the brightest light is too faint to show

static const float FADE = 0.885F; // what is left of a ray after one node
static const float GAIN = 0.56F, BLUR = 0.4F;

// How rays of one slope advance by one line of nodes.
typedef struct {
    float taps[3]; // the parts taken from the three nearest rays of the line before
    float share;   // of what a block emits
} RaySlope;

static RaySlope ray_slope(int index) {
    const float slope = ((float)index + 0.5F) * 2 / RAY_SLOPES - 1, stretch = 1 + slope * slope;
    const float fade = powf(FADE, sqrtf(stretch)), sideways = BLUR + slope * slope;
    return (RaySlope){
        {fade * (sideways + slope) / 2, fade * (1 - sideways), fade * (sideways - slope) / 2},
        GAIN / stretch};
}

// Lines of nodes: where the first begins, and the steps in the index along one and to the next.
typedef struct {
    int start, along, onward;
    int length, lines;
} GlowSweep;

static void sweep(LightGrid *light, GlowSweep way, const RaySlope slopes[RAY_SLOPES]) {
    const int line_size = RAY_SLOPES * (way.length + 2);
    // Rays start far below anything visible, but not at 0: they would fade into slow subnormals.
    const Rgba faint = {1e-6F, 1e-6F, 1e-6F, 0};
    memset(light->rays, 0, 2 * sizeof(Rgba) * (size_t)line_size);
    for (int line = 0; line < way.lines; line++) {
        const Rgba *before = light->rays + line % 2 * line_size + RAY_SLOPES;
        Rgba *rays = light->rays + (line + 1) % 2 * line_size + RAY_SLOPES;
        int at = way.start + line * way.onward;
        for (int i = 0; i < way.length;
             i++, at += way.along, before += RAY_SLOPES, rays += RAY_SLOPES) {
            const LightBlock block = light->blocks[at];
            Rgba total = {0};
            for (int s = 0; s < RAY_SLOPES; s++) {
                const float *taps = slopes[s].taps;
                const Rgba arriving = before[s - RAY_SLOPES] * taps[0] + before[s] * taps[1] +
                                      before[s + RAY_SLOPES] * taps[2];
                total += arriving;
                rays[s] = arriving * block.clear + block.emission * slopes[s].share + faint;
            }
            light->exact[at].glow += total;
        }
    }
}

static Rect within_reach(const LightGrid *light) {
    int left = light->cols, right = -1, bottom = light->rows, top = -1;
    for (int row = 0; row < light->rows; row++) {
        const LightBlock *blocks = light->blocks + light_index(light, 0, row);
        for (int col = 0; col < light->cols; col++) {
            if (blocks[col].emission[ALPHA] == 0) continue;
            left = min_int(left, col), right = max_int(right, col);
            bottom = min_int(bottom, row), top = row;
        }
    }
    if (top < 0) return (Rect){0};
    left = max_int(left - REACH, 0), right = min_int(right + REACH + 1, light->cols);
    bottom = max_int(bottom - REACH, 0), top = min_int(top + REACH + 1, light->rows);
    return (Rect){left, bottom, right - left, top - bottom};
}

Rect glow_spread(LightGrid *light) {
    const Rect area = within_reach(light);
    if (!area.width) return area;
    const int first = light_index(light, area.x, area.y), up = light->stride;
    for (int row = 0; row < area.height; row++)
        for (int at = first + row * up; at < first + row * up + area.width; at++)
            light->exact[at].glow = light->blocks[at].emission * 2;
    RaySlope slopes[RAY_SLOPES];
    for (int s = 0; s < RAY_SLOPES; s++) slopes[s] = ray_slope(s);
    const GlowSweep ways[] = {
        {first, 1, up, area.width, area.height},
        {first + (area.height - 1) * up, 1, -up, area.width, area.height},
        {first, up, 1, area.height, area.width},
        {first + area.width - 1, up, -1, area.height, area.width},
    };
    for (int i = 0; i < 4; i++) sweep(light, ways[i], slopes);
    return area;
}
