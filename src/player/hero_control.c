#include "player/hero_control.h"

#include <stdlib.h>

enum { FIRST_AIM = 12 }; // cells ahead

// Rewinding must not be undone by a key that changes nothing.
static bool steer(Player *player, HeroControls controls) {
    const Hero *hero = player_hero(player);
    const bool same = controls.x.way == hero->want_x.way &&
                      controls.x.ticks == hero->want_x.ticks &&
                      controls.y.way == hero->want_y.way && controls.y.ticks == hero->want_y.ticks;
    if (same && !controls.jump && !controls.use) return false;
    // A cursor that the keys aim turns with the hero.
    const int ahead = (player->cursor.cell.x - hero->x) * hero->facing;
    if (controls.x.way == -hero->facing && hero->want_x.way != controls.x.way && ahead > 0)
        cursor_carry(&player->cursor, &player->camera, player_world(player),
                     (Point){-2 * ahead * hero->facing, 0});
    return player_act(player, (Action){.type = ACTION_STEER, .controls = controls}) == ACTION_DONE;
}

static int nearest_free_hero(const Player *player) {
    const uint64_t taken = members_heroes(room_members(player->room));
    int nearest = -1, least = INT32_MAX;
    for (int number = 0; number < MAX_HEROES; number++) {
        const Hero *hero = world_hero(player_world(player), number);
        if (!hero || taken >> number & 1) continue;
        const int dx = hero->x - player->cursor.cell.x, dy = hero->y - player->cursor.cell.y;
        if (dx * dx + dy * dy < least) nearest = number, least = dx * dx + dy * dy;
    }
    return nearest;
}

bool hero_control_take(Player *player, Error *error) {
    const int number = nearest_free_hero(player);
    if (number < 0)
        return fail(error, world_has_heroes(player_world(player))
                               ? "every hero has a player: paint another with :material hero"
                               : "there is no hero: paint one with :material hero");
    return hero_control_take_number(player, number, error);
}

bool hero_control_take_number(Player *player, int number, Error *error) {
    if (player_act(player, (Action){.type = ACTION_CONTROL, .number = number}) != ACTION_DONE)
        return fail(error, "%s", player->refusal ? player->refusal : "that hero cannot be taken");
    const World *world = player_world(player);
    const Hero *hero = player_hero(player);
    player->steering.keys = (HeroKeys){0};
    player->steering.place = (Point){hero->x, hero->y};
    camera_track(&player->camera, world, (Point){hero->x, hero->y + HERO_HEIGHT / 2});
    cursor_carry(&player->cursor, &player->camera, world,
                 (Point){hero->x + FIRST_AIM * hero->facing - player->cursor.cell.x,
                         hero->y - player->cursor.cell.y});
    // Heroes cannot be thrown, and a click would make another.
    Kind sand;
    if (world_materials(world)->of[player->tool.material].hero &&
        materials_find(world_materials(world), "sand", &sand))
        player_choose_material(player, sand);
    player_notify(player, NOTICE_HINT,
                  "Left and Right walk, Up jumps, Down digs, Space sprays, hjkl aim, @ lets go");
    return true;
}

bool hero_control_open_world(Player *player, World *world) {
    if (!player_replace_world(player, world, false)) return false;
    const Notice notice = player->notice; // of held strokes, which matter more than the keys
    hero_control_take(player, &(Error){0});
    if (notice.kind) player->notice = notice;
    return true;
}

void hero_control_leave(Player *player) {
    player_act(player, (Action){.type = ACTION_CONTROL, .number = -1});
}

void hero_control_tap(Player *player, Facing key) {
    steer(player,
          hero_keys_tap(player_hero(player), key, (int)clock_top_rate(player_clock(player))));
}

bool hero_control_use(Player *player) {
    const Hero *hero = player_hero(player);
    return hero && steer(player, (HeroControls){hero->want_x, hero->want_y, .use = true});
}

static bool arrow_of(Key key, Facing *facing) {
    static const Key arrows[FACINGS] = {K_RIGHT, K_UP, K_LEFT, K_DOWN};
    for (*facing = 0; *facing < FACINGS; ++*facing)
        if (arrows[*facing] == key) return true;
    return false;
}

bool hero_control_handle(Player *player, const Event *event) {
    const Hero *hero = player_hero(player);
    Facing key;
    const bool is_arrow = hero && arrow_of(event->key, &key);
    if (event->type == EVENT_KEY_UP) {
        if (is_arrow && player->steering.keys.down[key])
            steer(player, hero_keys_release(&player->steering.keys, hero, key));
        return true;
    }
    if (event->type != EVENT_KEY || !is_arrow || player->prompt.open || player->menu.kind ||
        bindings_find(&player->bindings, event->key))
        return false;
    if (event->held)
        steer(player, hero_keys_press(&player->steering.keys, hero, key));
    else
        hero_control_tap(player, key);
    return true;
}

void hero_control_finish(Player *player) {
    const Hero *hero = player_hero(player);
    const bool rewound = room_shows_the_past(player->room);
    if (hero && !(rewound && player_clock(player)->paused) &&
        !room_refusal(player->room, player->number, ACTION_STEER))
        steer(player, hero_keys_restate(&player->steering.keys, hero));
}
