// The cell that a player points at, with the keys or the mouse.
#pragma once

#include "player/camera.h"

typedef struct {
    Point cell;
    bool exact;      // the cell was named; otherwise it stands for all of its character
    Point pointer;   // the mouse's place on the screen, in CHARACTER_PARTS
    bool by_mouse;   // the mouse moved the cursor last
    Point direction; // of its last move, as a speed for the wind tool
} Cursor;

// Puts the cursor on the character that shows a cell.
void cursor_place(Cursor *cursor, const Camera *camera, const World *world, Point cell);
// Puts it on that very cell.
void cursor_aim(Cursor *cursor, const World *world, Point cell);
// The cells that the cursor covers when it draws or selects.
Rect cursor_area(const Cursor *cursor, const Camera *camera);
// The middle of those: where a brush is centred.
Point cursor_tip(const Cursor *cursor, const Camera *camera);
// The cell that a tool acts on: a material rather than air, if the character shows both.
Point cursor_target(const Cursor *cursor, const Camera *camera, const World *world);
// The same, but a switch, a valve or a machine that turns comes before any other material.
Point cursor_machine(const Cursor *cursor, const Camera *camera, const World *world);
// Brings the camera back onto the world, and the cursor into view or `under_pointer`.
void cursor_settle(Cursor *cursor, Camera *camera, const World *world, bool under_pointer);

// Moves the cursor along with something, but not out of view. One that the mouse moved stays under
// it.
void cursor_carry(Cursor *cursor, const Camera *camera, const World *world, Point moved);

// Puts the cursor near the top centre of a view of the floor, or of the ground in a tall world.
void cursor_go_home(Cursor *cursor, Camera *camera, const World *world);
bool cursor_is_home(const Cursor *cursor, const Camera *camera, const World *world);
