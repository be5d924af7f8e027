// One person in a room: their screen, tool, selection, clipboard and panels. player/input.h turns
// their events into actions.
#pragma once

#include "io/puzzle/results.h"
#include "player/bindings.h"
#include "player/cursor.h"
#include "player/display.h"
#include "player/files.h"
#include "player/hero_keys.h"
#include "player/menu.h"
#include "player/notice.h"
#include "player/prompt.h"
#include "player/tool.h"
#include "room/room.h"

enum { MAX_FAVOURITES = 16 };

typedef struct {
    int cols, rows;
    Glyphs glyphs;
    int pixel_density; // 0 for the usual
    bool restricted;   // may use no command that takes a path, and has the limits of guest.h
    const char *name;  // for others to see; NULL when playing alone
    Role role;         // 0 for an owner
} PlayerSetup;

// How `host` opens the room to others. All NULL, it cannot.
typedef struct {
    void *context;
    bool (*open)(void *context, const char *name, Error *error);
} HostHook;

typedef enum { LAYOUT_UNKNOWN, LAYOUT_GREEK, LAYOUT_OTHER } KeyLayout;

// For player/glyph_mode.h.
typedef struct {
    Glyphs wanted;     // which the terminal may be unable to show
    int pixel_density; // as asked for
    // Since the choice was last followed:
    bool named;          // a command has named a mode
    int steps;           // of `g`
    Glyphs stepped_from; // by the last of those
} ModeChoice;

// Whoever runs a player may be able to play a demo for them, and takes the request from here.
typedef struct {
    bool possible;
    char name[32]; // or empty
} DemoRequest;

// How the world is shown.
typedef struct {
    Lens lens;
    bool unlit;   // flat colours, with no sky, light or shadow
    bool minimap; // wanted, whenever some of the world is out of view
} ViewChoice;

// The last one, so that the next goes back to the same place.
typedef struct {
    Rect from, to;
} LastRotation;

typedef struct {
    HeroKeys keys;
    Point place; // where the hero that they control was last seen
} HeroSteering;

typedef struct {
    PuzzleResults results;
    bool changed; // the results, since whoever keeps them last looked
    int number;   // of the last puzzle that their tool was set up for
} PuzzleProgress;

typedef struct {
    Room *room;

    RoomListener listener;
    FileAccess files;
    HostHook host;
    const char *refusal; // why the room last refused them, until a command reports it
    int number;          // in the room
    bool restricted;
    bool quit;
    bool kicked; // so `number` is no longer theirs
    DemoRequest demo;

    int cols, rows; // of the screen
    Camera camera;
    Glyphs glyphs;
    ModeChoice mode;
    int world_density; // of the mode for which a world that follows the screen is sized
    bool opened_scene; // and it has yet to be enlarged
    ViewChoice view;

    Cursor cursor;
    Tool tool;
    Stroke stroke;
    HeroSteering steering;
    Rect selection; // empty if there is none
    LastRotation rotation;
    World *clipboard; // or NULL
    Room *draft;      // takes their strokes while they hold them still; or NULL

    Menu menu;
    Prompt prompt;
    Notice notice;
    PreviewCache gallery_preview;
    bool title_card;     // is showing
    bool has_last_world; // for it to offer
    bool clicking;       // the last press was of a button, so they may not want to type
    // Names of materials, or "eraser"; the rest are empty.
    char favourites[MAX_FAVOURITES][NAME_SIZE];
    Bindings bindings;
    PuzzleProgress puzzles;
    uint64_t chat_debt; // the beat by which what they have said will have been read
    KeyLayout layout;   // by the last letter that they pressed
} Player;

// The size of a world that fills such a screen.
Point player_first_world_size(const PlayerSetup *setup);
// Joins a room, which must outlive the player. NULL if it is full or memory ran out.
Player *player_new(Room *room, const PlayerSetup *setup);
void player_free(Player *player);

static inline const World *player_world(const Player *player) {
    return room_world(player->room);
}

// NULL in free play.
static inline const Puzzle *player_puzzle(const Player *player) {
    return room_attempt(player->room)->puzzle;
}

static inline const Clock *player_clock(const Player *player) {
    return room_clock(player->room);
}

// The one that they control, or NULL.
static inline const Hero *player_hero(const Player *player) {
    const RoomMember *member = &room_members(player->room)->of[player->number];
    return member->has_hero && !player->kicked ? world_hero(player_world(player), member->hero)
                                               : NULL;
}

// Applies an action as this player's, now. If it is refused or memory runs out, a notice says so.
ActionResult player_act(Player *player, Action action);
// Gives the room another world, which undo takes back. False if memory ran out.
bool player_replace_world(Player *player, World *world, bool auto_resize);
void player_set_screen(Player *player, int cols, int rows);
// The dots across a character in the player's mode: fewer than asked for on a vast screen.
int player_density(const Player *player);
// The size of a new world: as many cells as the screen shows at the `world_density`.
Point player_capacity(const Player *player);
// That of the present world, unless it follows the screen and was sized for another mode.
Point player_new_world_size(const Player *player);
// Call when the world has another size: keeps the zoom as far as it still makes sense.
void player_refit_camera(Player *player);
// Tells the room how many cells the screen shows, so that a world that follows the screen grows.
void player_fill_screen(Player *player);

void player_notify(Player *player, NoticeKind kind, const char *format, ...) PRINTF_LIKE(3);
// Call after the room has advanced.
void player_expire_notice(Player *player);
// How many beats can pass before anything seen may change: 0 in play, BEATS_FOREVER at rest.
uint64_t player_idle_beats(const Player *player);
// Replaces any open panel, and the notice, with an empty panel.
void player_open_menu(Player *player, MenuKind kind, const char *title);

// Of the item that the picker has selected, or NULL.
const PickerPreview *player_picker_preview(const Player *player);

// The tool in use at this moment: the stroke's, if there is one.
ToolKind player_active_tool(const Player *player);
void player_choose_tool(Player *player, ToolKind tool);
// Also goes back to the brush from a tool that has no use for a material.
void player_choose_material(Player *player, Kind material);
// Takes the clip, which may be NULL.
void player_set_clipboard(Player *player, World *clip);

// Brings the camera and the cursor along with their hero, if they have one.
void player_show_hero(Player *player);
// The same, if it has moved.
void player_follow_hero(Player *player);

// As cursor_target and cursor_machine.
Point player_target(const Player *player);
Point player_machine(const Player *player);
const Material *player_machine_material(const Player *player);
Kind player_target_material(const Player *player);
// Call after the camera or the screen has changed: a held mouse keeps the cursor under it.
void player_settle(Player *player);
