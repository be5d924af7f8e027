#include "support/stage.h"

#include "support/places.h"

Stage stage_new(int width, int height, int number) {
    const int scale = 1 + number / 2;
    return (Stage){empty_world(width * scale, height * scale, 1 + (uint64_t)number), scale,
                   number % 2};
}

static Rect mirror(const Stage *stage, Rect area) {
    if (stage->mirrored) area.x = world_width(stage->world) - area.x - area.width;
    return area;
}

Rect stage_area(const Stage *stage, Rect area) {
    const int scale = stage->scale;
    return mirror(stage,
                  (Rect){area.x * scale, area.y * scale, area.width * scale, area.height * scale});
}

void stage_fill(const Stage *stage, const char *material, Rect area) {
    fill(stage->world, material, stage_area(stage, area));
}

void stage_paint(const Stage *stage, const char *material, Rect area) {
    area = stage_area(stage, area);
    world_edit(stage->world, &(Edit){.x0 = area.x,
                                     .y0 = area.y,
                                     .x1 = area.x + area.width - 1,
                                     .y1 = area.y + area.height - 1,
                                     .size = 1,
                                     .shape = SHAPE_BLOCK,
                                     .facing = stage->mirrored ? FACING_LEFT : FACING_RIGHT,
                                     .kind = kind_named(material)});
}

Rect stage_bounds(const Stage *stage, const char *material) {
    return mirror(stage, bounds_of(stage->world, material));
}

int stage_cells(const Stage *stage, const char *material, Rect area) {
    return cells_in(stage->world, material, stage_area(stage, area));
}
