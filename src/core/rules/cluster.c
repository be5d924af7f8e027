#include "core/rules/cluster.h"

#include <stdlib.h>

void cluster_find(Cluster *cluster, RuleContext *ctx, Offset start, int reach,
                  ClusterJoins *joins) {
    enum { SIDE = 2 * CLUSTER_REACH + 1 };
    ASSERT(reach <= CLUSTER_REACH);
    uint64_t seen[SIDE][2] = {{0}};
    seen[CLUSTER_REACH][CLUSTER_REACH / 64] = 1ULL << CLUSTER_REACH % 64;
    const Kind first = ctx_kind(ctx, start);
    const int side = ctx_random(ctx, 2) ? 1 : -1;
    const Offset steps[] = {{0, -1}, {side, 0}, {-side, 0}, {0, 1}};

    cluster->cells[0] = start;
    cluster->count = 1;
    cluster->has_opening = false;
    for (int i = 0; i < cluster->count; i++)
        for (int step = 0; step < 4; step++) {
            const Offset at = offset_plus(cluster->cells[i], steps[step], 1);
            const int dx = at.x - start.x, dy = at.y - start.y;
            if (abs(dx) > reach || abs(dy) > reach || !ctx_in_world(ctx, at)) continue;
            uint64_t *word = &seen[CLUSTER_REACH + dy][(CLUSTER_REACH + dx) / 64];
            const uint64_t bit = 1ULL << (CLUSTER_REACH + dx) % 64;
            if (*word & bit) continue;
            *word |= bit;
            if (joins(ctx, at, first)) {
                if (cluster->count < CLUSTER_CELLS) cluster->cells[cluster->count++] = at;
            } else if (!cluster->has_opening && ctx_material(ctx, at)->phase == PHASE_GAS) {
                cluster->has_opening = true;
                cluster->opening = at;
            }
        }
}
