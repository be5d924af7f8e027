#include "core/rules/patch.h"

#include <stdlib.h>

void patch_find(Patch *patch, Site *site, Offset start, int reach, PatchJoins *joins) {
    enum { SIDE = 2 * PATCH_REACH + 1 };
    uint64_t seen[SIDE][2] = {{0}};
    seen[PATCH_REACH][PATCH_REACH / 64] = 1ULL << PATCH_REACH % 64;
    const Kind first = site_kind(site, start);
    const int side = site_random(site, 2) ? 1 : -1;
    const Offset steps[] = {{0, -1}, {side, 0}, {-side, 0}, {0, 1}};

    patch->cells[0] = start;
    patch->count = 1;
    patch->has_opening = false;
    for (int i = 0; i < patch->count; i++)
        for (int step = 0; step < 4; step++) {
            const Offset at = offset_plus(patch->cells[i], steps[step], 1);
            const int dx = at.x - start.x, dy = at.y - start.y;
            if (abs(dx) > reach || abs(dy) > reach || !site_reaches(site, at)) continue;
            uint64_t *word = &seen[PATCH_REACH + dy][(PATCH_REACH + dx) / 64];
            const uint64_t bit = 1ULL << (PATCH_REACH + dx) % 64;
            if (*word & bit) continue;
            *word |= bit;
            if (joins(site, at, first)) {
                if (patch->count < PATCH_CELLS) patch->cells[patch->count++] = at;
            } else if (!patch->has_opening && site_material(site, at)->phase == PHASE_GAS) {
                patch->has_opening = true;
                patch->opening = at;
            }
        }
}
