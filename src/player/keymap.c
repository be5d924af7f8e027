#include "player/keymap.h"

#include "io/keys.h"
#include "io/layouts.h"

static bool is_typing(const Player *player) {
    const MenuKind menu = player->menu.kind;
    return player->prompt.open || (menu && menu != MENU_HELP && menu != MENU_QUESTION);
}

static bool is_bound(const Player *player, Key key) {
    return !player->prompt.open && !player->menu.kind && bindings_find(&player->bindings, key);
}

static Key by_place(const Player *player, Key key) {
    const Key alt = key & K_ALT;
    if (is_typing(player)) return key;
    return (player->layout == LAYOUT_GREEK && key - alt == ';' ? 'q' : layout_to_latin(key - alt)) |
           alt;
}

// The first that is bound among ever simpler forms of the key, or else the simplest.
static Key resolve(const Player *player, Key key) {
    while (!is_bound(player, key)) {
        const Key simpler = key_simplify(key),
                  next = simpler != key ? simpler : by_place(player, key);
        if (next == key) break;
        key = next;
    }
    return key;
}

static void note_layout(Player *player, Key key) {
    const Key letter = key | ('a' - 'A');
    if (is_typing(player)) return;
    if (layout_is_greek(key)) player->layout = LAYOUT_GREEK;
    if (letter >= 'a' && letter <= 'z') player->layout = LAYOUT_OTHER;
    if (key == ';' && player->layout == LAYOUT_UNKNOWN && !is_bound(player, key)) {
        player->layout = LAYOUT_GREEK;
        player_notify(player, NOTICE_INFO,
                      "; again quits, as q on a Greek keyboard; : is for commands");
    }
}

void keymap_deliver(Player *player, Event event, EventHandler *handle, void *context) {
    const Key pressed = event.key;
    if (event.type == EVENT_KEY || event.type == EVENT_KEY_UP) {
        event.key = resolve(player, pressed);
        if (event.key & K_ALT && !is_bound(player, event.key)) {
            if (event.type == EVENT_KEY)
                handle(context, &(Event){.type = EVENT_KEY, .key = K_ESCAPE});
            event.key = resolve(player, pressed & ~K_ALT);
        }
        note_layout(player, pressed);
    }
    handle(context, &event);
}

Key keymap_default(Key key) {
    for (key &= ~K_ALT; key_simplify(key) != key;) key = key_simplify(key);
    return layout_to_latin(key);
}
