#include "player/draft.h"

#include "room/clip.h"
#include "room/geometry.h"

#include <string.h>

enum { DRAFT_HISTORY_BUDGET = 1 << 20 };

Room *draft_new(const Room *over) {
    const World *world = room_world(over);
    Room *draft =
        room_new(&(RoomSetup){.world = world_new(world_materials(world), world_width(world),
                                                 world_height(world), world_seed(world)),
                              .materials = room_materials(over),
                              .paused = true,
                              .history_budget = DRAFT_HISTORY_BUDGET});
    if (draft) room_join(draft, NULL, ROLE_OWNER);
    return draft;
}

static bool suits(const World *own, const World *world) {
    const Materials *one = world_materials(own), *other = world_materials(world);
    bool same = world_width(own) == world_width(world) &&
                world_height(own) == world_height(world) && one->count == other->count;
    for (int kind = 0; same && kind < one->count; kind++)
        same = strcmp(one->of[kind].name, other->of[kind].name) == 0;
    return same;
}

Room *draft_follow(Room *draft, const Room *over, int shift) {
    const World *world = room_world(over);
    if (!shift && suits(room_world(draft), world)) return draft;
    Point corner;
    World *clip = draft_copy(draft, &corner);
    if (!clip) return draft_new(over);
    corner.x += shift;
    const Point far = {corner.x + world_width(clip) - 1, corner.y + world_height(clip) - 1};
    Room *next = corner.x >= 0 && world_contains(world, far.x, far.y) ? draft_new(over) : NULL;
    if (next)
        draft_apply(next,
                    (Action){.type = ACTION_PASTE, .new_step = true, .paste = {clip, corner}});
    world_free(clip);
    return next;
}

bool draft_takes(const Action *action) {
    if (action->type == ACTION_EDIT || action->type == ACTION_HOLD)
        return edit_paints(&action->edit);
    return action->type == ACTION_PASTE || action->type == ACTION_UNDO ||
           action->type == ACTION_REDO;
}

ActionResult draft_apply(Room *draft, Action action) {
    action.player = 0;
    return room_apply(draft, &action);
}

World *draft_copy(const Room *draft, Point *corner) {
    const World *world = room_world(draft);
    const int width = world_width(world);
    Point low = {width, world_height(world)}, high = {-1, -1};
    Cell row[WORLD_MAX_SIDE];
    for (int y = 0; y < world_height(world); y++) {
        world_get_row(world, 0, y, width, row);
        world_show_heroes(world, 0, y, width, row);
        for (int x = 0; x < width; x++) {
            if (!row[x].kind) continue;
            low = (Point){min_int(low.x, x), min_int(low.y, y)};
            high = (Point){max_int(high.x, x), y};
        }
    }
    *corner = low;
    return high.x < 0 ? NULL : clip_copy(world, rect_between(low, high), TURN_NONE);
}
