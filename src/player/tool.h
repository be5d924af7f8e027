// The tool that a player has chosen, and the stroke that they are making with it.
#pragma once

#include "core/scree.h"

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
} ToolKind;

// Each ends in NULL.
extern const char *const tool_names[], *const facing_names[];

typedef struct {
    ToolKind kind;
    Kind material;                 // KIND_AIR is the eraser
    char material_name[NAME_SIZE]; // to find it again in a world that numbers it differently
    int size;
    bool square;
    Facing facing;
} Tool;

// What is holding a tool down. A drag on the minimap or the rewind bar counts, but paints nothing.
typedef enum { STROKE_NONE, STROKE_MOUSE, STROKE_KEYS, STROKE_MINIMAP, STROKE_REWIND } StrokeSource;

typedef struct {
    StrokeSource source;
    ToolKind tool; // the right and middle buttons have their own
    bool erasing;  // with the right button
    bool has_undo_step;
    Point anchor;      // where it went down
    Point anchor_size; // of the cursor there, in cells
    Kind target;       // what was there
} Stroke;

// Does it leave the current material behind?
bool tool_paints(ToolKind tool);
// Does it act for as long as it is held?
bool tool_pours(ToolKind tool);
// Does it reach from where it goes down to where it comes up?
bool tool_stretches(ToolKind tool);

void tool_set_material(Tool *tool, const World *world, Kind material);
// Takes the material of the same name in another world, or else sand.
void tool_find_material(Tool *tool, const World *world);

bool stroke_is_pouring(const Stroke *stroke);
// Lets go, and makes no shape.
void stroke_cancel(Stroke *stroke);

// A material's name as a player chooses it: air is "eraser".
const char *material_label(const World *world, Kind kind);
bool material_from_label(const World *world, const char *label, Kind *kind);

// The brush that a player starts with, in a mode of so many dots across a character.
static inline int tool_first_size(int density) {
    return density + 1;
}
