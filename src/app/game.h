// The game with no terminal: events in, state out. It reads no clock, so the same events at the
// same beats give the same world. A beat is a sixtieth of a second, whatever the world's speed.
#pragma once

#include "app/camera.h"
#include "app/command.h"
#include "app/hand.h"
#include "app/menu.h"
#include "app/prompt.h"
#include "io/error.h"

enum { BEATS_PER_SECOND = 60, MAX_FAVOURITES = 16 };
enum { MAX_STEP_TICKS = 60 * BEATS_PER_SECOND }; // of one `step` command
enum { SPEED_SLOWEST = -4, SPEED_FASTEST = 4 };

#define BEATS_FOREVER UINT64_MAX

typedef enum { GLYPHS_ASCII, GLYPHS_BLOCKS } Glyphs;
typedef enum { LENS_NORMAL, LENS_HEAT, LENS_PRESSURE, LENS_SPEED } Lens;

// Each ends in NULL.
extern const char *const glyphs_names[], *const lens_names[];

typedef enum { NOTICE_NONE, NOTICE_HINT, NOTICE_INFO, NOTICE_ERROR } NoticeKind;

// One line for the player, shown over the world and safe to print.
typedef struct {
    NoticeKind kind;
    char text[512];
    uint64_t until; // the beat at which it goes; or BEATS_FOREVER, until a key or a click
} Notice;

typedef struct {
    Key key;
    char line[PROMPT_SIZE];
} Binding;

typedef struct {
    const Materials *materials; // of new worlds; must outlive the game
    World *world;               // the game takes it; NULL for an empty one that follows the screen
    uint64_t seed;              // of that empty world
    int cols, rows;
    int tick_rate; // ticks a second; 0 for 60
    Glyphs glyphs;
    bool paused, restricted;
    bool forgetful; // keeps no history: for a run in which nothing can ask for undo
} GameSetup;

struct Game {
    World *world;
    const Materials *materials;
    int world_number; // which of the game's worlds this is: a reset or an open brings the next
    int last_world_number;
    bool automatic; // the world follows a growing screen
    bool restricted;
    bool quit;
    bool out_of_memory;
    bool clicking; // the last press was of a button, so the player may not want to type

    int cols, rows; // of the screen
    Camera camera;
    Glyphs glyphs;
    Lens lens;
    bool minimap; // wanted, whenever some of the world is out of view

    Hand hand;
    Rect selection;   // empty if there is none
    World *clipboard; // or NULL
    Menu menu;
    Prompt prompt;
    Notice notice;
    char favourites[MAX_FAVOURITES]
                   [NAME_SIZE]; // names of materials, or "eraser"; the rest are empty
    LIST(Binding) bindings;

    bool paused;
    int tick_rate;
    int speed;           // the rate is doubled this many times, or halved if negative
    uint64_t beat;       // since the start
    uint64_t tick_part;  // progress towards the next tick
    uint64_t ticks;      // run by this game
    uint64_t tick_limit; // `ticks` stops here; UINT64_MAX at first
    uint64_t edits;      // counts the player's changes to the world, undo and reset among them

    struct History *history;
    struct Files *files; // NULL in a game that has no files
    // If set, runs each command that takes a path in its place: a tape confines and records them.
    bool (*run_path_command)(Game *game, const Command *command, const char *argument,
                             Error *error);
    struct Run *run; // for that to use
};

// NULL if memory ran out.
Game *game_new(const GameSetup *setup);
void game_free(Game *game);

void game_handle(Game *game, const Event *event);
// Runs a command line as if it had been typed: a failure becomes a notice.
void game_command(Game *game, const char *line);

// Passes beats: at no cost, however many, while the game is idle. False if memory ran out.
bool game_advance(Game *game, uint64_t beats);
// How many beats can pass before anything seen may change: 0 in play, BEATS_FOREVER at rest.
uint64_t game_idle_beats(const Game *game);
// Runs ticks at once, even while paused. False if memory ran out.
bool game_step(Game *game, uint64_t ticks);

// Takes a world in place of the current one, which undo brings back. Its size stays. False if
// memory ran out.
bool game_replace_world(Game *game, World *world);
void game_notify(Game *game, NoticeKind kind, const char *format, ...) PRINTF_LIKE(3);
// Makes a key run a command line, or nothing if that is empty. False if memory ran out.
bool game_bind(Game *game, Key key, const char *line);
// A material's name as the player chooses it: air is "eraser".
const char *game_material_name(const Game *game, Kind kind);
bool game_find_material(const Game *game, const char *name, Kind *kind);
