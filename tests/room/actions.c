#include "room/room.h"
#include "support/picture.h"

enum { PLAYERS = 3, ACTIONS = 120 };

static Action random_action(uint64_t *state, uint64_t beat, const World *clip) {
    static const char *const materials[] = {"sand", "water", "stone", "block", "air"};
    static const ActionType types[] = {ACTION_EDIT,    ACTION_EDIT,  ACTION_HOLD,   ACTION_HOLD,
                                       ACTION_RELEASE, ACTION_PASTE, ACTION_UNDO,   ACTION_REDO,
                                       ACTION_SCRUB,   ACTION_EDGES, ACTION_RESIZE, ACTION_SPEED};
    Action action = {.player = random_below(state, PLAYERS), .beat = beat, .new_step = true};
    action.type = types[random_below(state, COUNT_OF(types))];
    const int x = random_below(state, 40), y = random_below(state, 30);
    if (action.type == ACTION_EDIT || action.type == ACTION_HOLD) {
        action.edit = (Edit){.x0 = x, .y0 = y, .x1 = x + 3, .y1 = y, .size = 2};
        materials_find(builtin_materials(), materials[random_below(state, COUNT_OF(materials))],
                       &action.edit.kind);
    }
    if (action.type == ACTION_PASTE) action.paste.clip = clip, action.paste.corner = (Point){x, y};
    if (action.type == ACTION_SCRUB) action.number = x - 30;
    if (action.type == ACTION_EDGES) action.edges = (Edges)(x % 3);
    if (action.type == ACTION_RESIZE) action.resize.size = (Point){30 + x, 20 + y};
    if (action.type == ACTION_SPEED) action.number = x % 3 - 1;
    return action;
}

static uint64_t play(const Action *actions, bool beat_by_beat) {
    Room *room = room_new(&(RoomSetup){.world = empty_world(48, 32, 1),
                                       .materials = builtin_materials(),
                                       .history_budget = HISTORY_BUDGET});
    for (int player = 0; player < PLAYERS; player++)
        ck_assert_int_eq(room_join(room, NULL, ROLE_OWNER), player);
    for (const Action *action = actions; action < actions + ACTIONS; action++) {
        while (beat_by_beat && room_clock(room)->beat < action->beat) room_advance(room, 1);
        ck_assert_int_ne(room_apply(room, action), ACTION_OUT_OF_MEMORY);
    }
    ck_assert_uint_gt(room_edits(room), 0);
    const uint64_t hash = world_hash(room_world(room)) ^ world_tick(room_world(room));
    room_free(room);
    return hash;
}

TEST_EACH(a_list_of_actions_alone_decides_the_world, 6) {
    World *clip = PICTURE("##", "::");
    Action actions[ACTIONS];
    uint64_t state = _i + 1, beat = 0;
    for (int i = 0; i < ACTIONS; i++)
        actions[i] = random_action(&state, beat += random_below(&state, 8), clip);
    ck_assert_uint_eq(play(actions, true), play(actions, false));
    world_free(clip);
}
