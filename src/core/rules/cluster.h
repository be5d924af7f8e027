// A bounded flood fill: the cells that are joined to a rule's cell, nearest first.
#pragma once

#include "core/rules/context.h"

enum { CLUSTER_REACH = 31, CLUSTER_CELLS = 640 };

typedef struct {
    int count;
    Offset cells[CLUSTER_CELLS];
} Cluster;

typedef bool ClusterJoins(const RuleContext *ctx, Offset at, Selector argument);

// Spreads across the sides of cells, at most `reach` cells along each axis.
void cluster_find(Cluster *cluster, RuleContext *ctx, int reach, ClusterJoins *joins,
                  Selector argument);
