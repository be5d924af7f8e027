// What a drawing or a tile map cannot hold of a particular world.
#include "io/drawing.h"
#include "io/formats.h"

#include <string.h>

typedef enum {
    LOSS_AMOUNTS,
    LOSS_SPEEDS,
    LOSS_HEAT,
    LOSS_STATE,
    LOSS_EDGES,
    LOSS_CLOCK,
    LOSS_COUNT,
} Loss;

static const char *const loss_names[LOSS_COUNT] = {
    "exact amounts",         "speeds", "temperatures", "ages, charges and directions", "the edges",
    "shades, seed and tick",
};

static bool holds_amount(Format format, const Material *material, int amount) {
    if (format == FORMAT_TILEMAP) return material->phase == PHASE_LIQUID;
    return strcmp(material->name, "water") == 0 && amount % DRAWING_EIGHTH == 0;
}

static void check_row(Format format, const World *world, int y, bool *lost) {
    Cell cells[WORLD_MAX_SIDE];
    const int width = world_width(world);
    const Materials *materials = world_materials(world);
    world_get_row(world, 0, y, width, cells);
    for (const Cell *cell = cells; cell < cells + width; cell++) {
        const Material *material = &materials->of[cell->kind];
        if (cell->kind != KIND_AIR && cell->amount != AMOUNT_FULL)
            lost[LOSS_AMOUNTS] |= !holds_amount(format, material, cell->amount);
        lost[LOSS_SPEEDS] |= cell->vx || cell->vy;
        lost[LOSS_HEAT] |= cell->heat != material->heat;
        lost[LOSS_STATE] |= cell->aux != material->life || cell->holds;
    }
}

bool format_describe_loss(Format format, const World *world, const char *path, Error *note) {
    if (format != FORMAT_DRAWING && format != FORMAT_TILEMAP) return false;
    bool lost[LOSS_COUNT] = {[LOSS_EDGES] = world_edges(world) != EDGES_SOLID, [LOSS_CLOCK] = true};
    for (int y = 0; y < world_height(world); y++) check_row(format, world, y, lost);
    char list[200] = "", *end = list;
    for (Loss loss = 0; loss < LOSS_COUNT; loss++)
        if (lost[loss]) end += sprintf(end, "%s%s", end > list ? ", " : "", loss_names[loss]);
    fail_at(note, strcmp(path, "-") == 0 ? "standard output" : path, 0,
            "drops %s; .scree keeps everything", list);
    return true;
}
