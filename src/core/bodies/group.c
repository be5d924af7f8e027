#include "core/bodies/group.h"

#include "core/bodies/forest.h"
#include "core/bodies/hinge.h"
#include "core/bodies/tie.h"
#include "core/bodies/work.h"

void groups_flatten(Bodies *bodies) {
    GroupMember *members = bodies->groups.items;
    for (int index = 1; index < bodies->groups.count; index++) {
        GroupMember *member = &members[index];
        const bool led = member->leader == index;
        member->leader = (uint16_t)forest_root(bodies, index);
        if (!led || member->leader == index) continue;
        GroupMember *group = &members[member->leader];
        group->joined = true;
        group->anchored |= member->anchored;
        group->work += member->work;
    }
}

static bool is_anchor(const World *world, int index) {
    return index == GROUND || body_of(world, index)->sleep.packed;
}

static void add_joint(World *world, int a, int b, int work) {
    GroupMember *members = world->bodies->groups.items;
    const bool anchor_a = is_anchor(world, a), anchor_b = is_anchor(world, b);
    if (!anchor_a && !anchor_b) forest_join(world->bodies, a, b);
    GroupMember *group = &members[anchor_a ? b : a];
    group->joined = true;
    group->anchored |= anchor_a || anchor_b;
    group->work += work;
}

bool groups_find(World *world) {
    Bodies *bodies = world->bodies;
    bodies->groups.count = 0;
    if (!RESERVE(world, bodies->groups, bodies->all.count) || !forest_reset(world)) return false;
    for (int index = 0; index < bodies->all.count; index++)
        bodies->groups.items[bodies->groups.count++] = (GroupMember){.leader = (uint16_t)index};
    for (int i = 0; i < bodies->ties.count; i++)
        add_joint(world, bodies->ties.items[i].rope, bodies->ties.items[i].other, WORK_TIE);
    for (int i = 0; i < bodies->pins.count; i++) {
        const Pin *pin = &bodies->pins.items[i];
        add_joint(world, pin->body, pin->base, WORK_PIN);
        add_joint(world, pin->body, pin->hinge, 0);
    }
    groups_flatten(bodies);
    return true;
}
