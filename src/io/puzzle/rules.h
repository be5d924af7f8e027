// A puzzle as a value, and the [puzzle] section of its file.
#pragma once

#include "core/scree.h"
#include "io/text.h"

enum { PUZZLE_MAX_ITEMS = 8, PUZZLE_LABEL_SIZE = 24, PUZZLE_ID_SIZE = 56 };

typedef struct {
    Kind kind; // air allows erasing
    int cells;
} Allowance;

typedef enum {
    GOAL_FILL,  // at least `cells` of `kind` in the area
    GOAL_CLEAR, // at most that many
    GOAL_SPARE, // at least that many, as there were at the start
    GOAL_LIGHT, // a lamp in the area is lit
    GOAL_REACH, // a hero is in the area
    GOAL_TYPES,
} GoalType;

typedef struct {
    GoalType type;
    Kind kind;
    int cells;
    Rect area;
    char label[PUZZLE_LABEL_SIZE];
} Goal;

typedef struct {
    char id[PUZZLE_ID_SIZE]; // for its result: a built-in's name, or a title and a checksum
    char title[40], purpose[160], hint[320];
    Allowance allowances[PUZZLE_MAX_ITEMS];
    Rect zones[PUZZLE_MAX_ITEMS]; // where one may build
    Goal goals[PUZZLE_MAX_ITEMS];
    int allowance_count, zone_count, goal_count;
    int hold_ticks; // all goals must be met together for so long
    bool paused;    // at the start
    World *world;   // as it starts; the kinds above are this world's
    char *solution; // a tape, or NULL
    char *text;     // of its whole file
} Puzzle;

// Fills in a puzzle that already has its world.
bool puzzle_read_rules(Puzzle *puzzle, const Document *document, Error *error);
// The name of each key, then NULL.
const char *puzzle_key_name(int index);

// The cells of a material in an area. A liquid counts by its amount, in whole cells.
int puzzle_count(const World *world, Kind kind, Rect area);
