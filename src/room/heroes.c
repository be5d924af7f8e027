#include "room/heroes.h"
#include "room/undo.h"

ActionResult room_steer_hero(struct Room *room, int player, HeroControls controls) {
    const RoomMember *member = &room->members.of[player];
    if (!member->has_hero) return ACTION_NO_EFFECT;
    const Edit steer = {
        .effect = EFFECT_STEER, .hero = (uint8_t)member->hero, .controls = controls};
    if (!history_edit(room->history, room->world, &steer)) return ACTION_NO_EFFECT;
    undo_set_author(room, player);
    room->edits++;
    return ACTION_DONE;
}

ActionResult room_control_hero(struct Room *room, int player, int number) {
    RoomMember *member = &room->members.of[player];
    if (number >= 0 &&
        (!world_hero(room->world, number) || members_heroes(&room->members) >> number & 1))
        return ACTION_NO_EFFECT;
    const Hero *old = member->has_hero ? world_hero(room->world, member->hero) : NULL;
    if (old && (old->want_x.way || old->want_y.way) && !history_ticks_ahead(room->history))
        room_steer_hero(room, player, (HeroControls){0});
    member->has_hero = number >= 0;
    member->hero = max_int(number, 0);
    return ACTION_DONE;
}

void room_check_heroes(struct Room *room, bool new) {
    for (RoomMember *member = room->members.of; member < room->members.of + room->members.end;
         member++)
        member->has_hero = member->has_hero && !new &&world_hero(room->world, member->hero);
}
