#include "core/rules/cluster.h"

#include <stdlib.h>

void cluster_find(Cluster *cluster, RuleContext *ctx, int reach, ClusterJoins *joins,
                  Selector argument) {
    ASSERT(reach <= CLUSTER_REACH);
    uint64_t seen[2 * CLUSTER_REACH + 1] = {[CLUSTER_REACH] = 1ULL << CLUSTER_REACH};
    const int side = ctx_random(ctx, 2) ? 1 : -1;
    const Offset steps[] = {{0, -1}, {side, 0}, {-side, 0}, {0, 1}};

    cluster->cells[0] = HERE;
    cluster->count = 1;
    for (int i = 0; i < cluster->count; i++)
        for (int step = 0; step < 4 && cluster->count < CLUSTER_CELLS; step++) {
            const Offset at = offset_plus(cluster->cells[i], steps[step], 1);
            if (abs(at.x) > reach || abs(at.y) > reach) continue;
            const uint64_t bit = 1ULL << (CLUSTER_REACH + at.x);
            if (seen[CLUSTER_REACH + at.y] & bit) continue;
            seen[CLUSTER_REACH + at.y] |= bit;
            if (ctx_in_world(ctx, at) && joins(ctx, at, argument))
                cluster->cells[cluster->count++] = at;
        }
}
