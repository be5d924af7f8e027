#include "player/tool.h"

#include <stdio.h>
#include <strings.h>

const char *const tool_names[] = {"brush",   "line",    "box",   "ellipse", "fill",
                                  "spray",   "replace", "wind",  "pick",    "inspect",
                                  "operate", "select",  "paste", "pan",     NULL};
const char *const facing_names[] = {"right", "up", "left", "down", NULL};

bool tool_paints(ToolKind tool) {
    return tool <= TOOL_REPLACE;
}

bool tool_pours(ToolKind tool) {
    return tool == TOOL_BRUSH || tool == TOOL_SPRAY || tool == TOOL_REPLACE || tool == TOOL_WIND;
}

bool tool_stretches(ToolKind tool) {
    return tool == TOOL_LINE || tool == TOOL_BOX || tool == TOOL_ELLIPSE || tool == TOOL_SELECT;
}

void tool_set_material(Tool *tool, const World *world, Kind material) {
    tool->material = material;
    snprintf(tool->material_name, NAME_SIZE, "%s", material_label(world, material));
}

void tool_find_material(Tool *tool, const World *world) {
    Kind material = KIND_AIR;
    if (!material_from_label(world, tool->material_name, &material))
        material_from_label(world, "sand", &material);
    tool_set_material(tool, world, material);
}

bool stroke_is_pouring(const Stroke *stroke) {
    return stroke->source && tool_pours(stroke->tool);
}

void stroke_cancel(Stroke *stroke) {
    stroke->source = STROKE_NONE;
    stroke->erasing = stroke->has_undo_step = false;
}

const char *material_label(const World *world, Kind kind) {
    return kind == KIND_AIR ? "eraser" : world_materials(world)->of[kind].name;
}

bool material_from_label(const World *world, const char *label, Kind *kind) {
    const bool eraser = strcasecmp(label, "eraser") == 0;
    return materials_find(world_materials(world), eraser ? "air" : label, kind);
}
