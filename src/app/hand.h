// The player's hand: the tool and material that it holds, and the stroke that it is making.
#pragma once

#include "app/camera.h"

typedef struct Game Game;

typedef enum {
    TOOL_BRUSH,
    TOOL_LINE,
    TOOL_BOX,
    TOOL_ELLIPSE,
    TOOL_FILL,
    TOOL_SPRAY,
    TOOL_REPLACE,
    TOOL_WIND,
    TOOL_PICK,
    TOOL_INSPECT, // the view describes the cell under the cursor
    TOOL_OPERATE,
    TOOL_SELECT,
    TOOL_PASTE,
    TOOL_PAN,
    TOOL_COUNT,
} Tool;

// Each ends in NULL.
extern const char *const tool_names[], *const facing_names[];

typedef enum { GRIP_NONE, GRIP_MOUSE, GRIP_KEYS, GRIP_MINIMAP, GRIP_REWIND } Grip;

typedef struct {
    Kind kind; // KIND_AIR is the eraser
    Tool tool;
    int size;
    bool square;
    Facing facing;
    Point cursor;  // a cell of the world
    Point pointer; // the mouse's column and row
    bool by_mouse; // the mouse moved the cursor last

    Grip grip;      // what is holding a tool down
    Tool held;      // which: the right and middle buttons have their own
    bool erasing;   // with the right button
    bool fruitless; // holding it there changes nothing
    bool edited;    // the stroke has its undo step
    Point anchor;   // where it went down
    Kind target;    // what was there
    Point breeze;   // the way that the wind tool last moved
} Hand;

// Does it leave the current material behind?
bool tool_paints(Tool tool);
// Does it act for as long as it is held?
bool tool_pours(Tool tool);
// Does it reach from where it goes down to where it comes up?
bool tool_stretches(Tool tool);

// The tool in use at this moment.
Tool hand_tool(const Hand *hand);
bool hand_is_pouring(const Hand *hand);
// What that tool would do, from a point to the cursor.
Edit hand_edit(const Game *game, Point from);
// What the cursor points at: a material rather than air, if its character shows both.
Point hand_subject(const Game *game);
Kind hand_subject_kind(const Game *game);
// The cells from the anchor to the cursor, in whole characters.
Rect hand_area(const Game *game);

// Puts the cursor on the character that shows a cell, and makes no mark on the way.
void hand_place(Game *game, Point cell);
// Puts the cursor near the top centre of a view of the floor, or of the ground in a tall world.
void hand_go_home(Game *game);
bool hand_is_home(const Game *game);
// Call after the camera or the screen has changed: a held mouse keeps the cursor under it.
void hand_settle(Game *game);
// Moves the cursor, and with it any tool that is down.
void hand_move(Game *game, Point cell);
// The cell at the middle of a character, or the nearest one in view.
Point hand_cell_at(const Game *game, int col, int row);

void hand_press(Game *game, Grip grip, Tool tool, bool erasing);
// Finishes the stroke. A shape, a fill or a paste is made only now, so a drag can aim it.
void hand_release(Game *game);
// Lets go, and makes no shape.
void hand_cancel(Hand *hand);
// What a held tool does in each tick.
void hand_pour(Game *game);

void hand_take_tool(Game *game, Tool tool);
// Also goes back to the brush from a tool that has no use for a material.
void hand_take_material(Game *game, Kind kind);
