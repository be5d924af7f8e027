#include "core/bodies/remnant.h"

#include "core/bodies/grid.h"

enum { SMALLEST_REMNANT = 16 };

// The members of `old` that the piece has, in their order. Returns the box round them in its grid.
static Rect find_members(const World *world, const Body *piece, const Body *old, Member *found) {
    Rect box = {0};
    EACH_MEMBER(old, member) {
        if (!is_inside(world, member->x, member->y) ||
            owner_at(world, place_of(member)) != owner_at(world, place_of(piece->members)))
            continue;
        *found++ = *member;
        box = rect_including(box, (Point){member->column, member->row});
    }
    return box;
}

static Pose pose_within(const World *world, Pose whole, Vec arm) {
    Vec at = vec_add(whole.at, vec_rotate(arm, rotation_of(whole.angle)));
    at.x += to_fixed(wrap_x(world, fixed_floor(at.x)) - fixed_floor(at.x));
    return (Pose){at, whole.angle};
}

void remnant_keep_shape(World *world, Body *piece, const Body *old) {
    if (old->structure != STRUCTURE_BLOCK || !old->pose.angle || old->damage.stuck ||
        old->damage.lost_cells || piece->count < SMALLEST_REMNANT || 2 * piece->count <= old->count)
        return;
    Body kept = {.structure = piece->structure, .fallen = piece->fallen, .count = piece->count};
    kept.members = calloc((size_t)kept.count, sizeof *kept.members);
    if (!kept.members) {
        note_no_memory(world);
        return;
    }
    const Rect box = find_members(world, piece, old, kept.members);
    EACH_MEMBER(&kept, member) {
        member->column = (uint8_t)(member->column - box.x);
        member->row = (uint8_t)(member->row - box.y);
        member->leader = 0;
    }
    kept.pose.angle = old->pose.angle;
    if (max_int(box.width, box.height) > kept.count ||
        !(body_build_shape(&kept) || note_no_memory(world))) {
        body_free(&kept);
        return;
    }
    const Vec corner = {to_fixed(box.x), to_fixed(box.y)};
    const Vec arm = vec_sub(vec_add(corner, kept.shape.centre), old->shape.centre);
    kept.pose = kept.sleep.home = pose_within(world, old->pose, arm);
    kept.drawn = pose_within(world, old->drawn, arm);
    body_free(piece);
    *piece = kept;
}
