#include "core/bodies/group.h"

#include "core/bodies/hinge.h"
#include "core/bodies/tie.h"
#include "core/bodies/work.h"

static int find_leader(GroupMember *members, int index) {
    while (members[index].leader != index)
        index = members[index].leader = members[members[index].leader].leader;
    return index;
}

void groups_merge(Bodies *bodies, int a, int b) {
    GroupMember *members = bodies->groups.items;
    a = find_leader(members, a), b = find_leader(members, b);
    if (a == b) return;
    GroupMember *first = &members[min_int(a, b)], *second = &members[max_int(a, b)];
    second->leader = first->leader;
    first->joined = true;
    first->anchored |= second->anchored;
    first->work += second->work;
}

// A leader comes before its members, so one pass is enough.
void groups_flatten(Bodies *bodies) {
    GroupMember *members = bodies->groups.items;
    for (int index = 1; index < bodies->groups.count; index++)
        members[index].leader = members[members[index].leader].leader;
}

static bool is_anchor(const World *world, int index) {
    return index == GROUND || body_of(world, index)->sleep.packed;
}

static void add_joint(World *world, int a, int b, int work) {
    GroupMember *members = world->bodies->groups.items;
    const bool anchor_a = is_anchor(world, a), anchor_b = is_anchor(world, b);
    if (!anchor_a && !anchor_b) groups_merge(world->bodies, a, b);
    GroupMember *group = &members[find_leader(members, anchor_a ? b : a)];
    group->joined = true;
    group->anchored |= anchor_a || anchor_b;
    group->work += work;
}

bool groups_find(World *world) {
    Bodies *bodies = world->bodies;
    bodies->groups.count = 0;
    if (!RESERVE(world, bodies->groups, bodies->all.count)) return false;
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
