// A bounded flood fill: the cells that are joined to a starting cell, nearest first.
#pragma once

#include "core/rules/context.h"

enum { CLUSTER_REACH = 63, CLUSTER_CELLS = 512 };

// Places are offsets from the rule's cell.
typedef struct {
    int count;
    Offset cells[CLUSTER_CELLS];
    bool has_opening;
    Offset opening; // the nearest cell of air or gas beside the cluster, but not in it
} Cluster;

typedef bool ClusterJoins(const RuleContext *ctx, Offset at, Kind first);

// Spreads from `start` across the sides of cells, at most `reach` cells along each axis.
void cluster_find(Cluster *cluster, RuleContext *ctx, Offset start, int reach, ClusterJoins *joins);
