// Bodies that ties or pins join make a group. A group is in the crowd, or out of it, as a whole.
#pragma once

#include "core/bodies/set.h"

// One for each slot of Bodies.all, good for part of a tick. It is small, so that the sweeps of
// drop.c stay in the processor's cache.
typedef struct GroupMember {
    uint16_t leader; // the first body of its group
    uint16_t weight; // of a cell, if it is in the crowd; 0 if it is hollow, and so floats
    bool in_crowd;
    uint8_t drop; // the cells that it falls in this tick

    // Of a leader, for the whole group.
    bool joined, anchored;
    bool chosen, unsettled;
    uint8_t speed; // of its fall, in the units of Cell
    int rank;
    int64_t work;
} GroupMember;

// Fills Bodies.groups. A group's `work` is that of its joints. False if memory ran out.
bool groups_find(World *world);
// Makes one group of those that have since been joined in the forest.
void groups_flatten(Bodies *bodies);

static inline GroupMember *group_of(const Bodies *bodies, int index) {
    return &bodies->groups.items[bodies->groups.items[index].leader];
}
