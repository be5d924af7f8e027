// A grain that cannot fall tries the two lower diagonals. So does liquid, to get under lighter
// grains, or to trickle down through pores.
#include "core/motion/motion.h"
#include "core/pores.h"

enum { CLIFF = HALO_ROWS }; // as far down as can be read from any cell

// What a sliding cell can trade places with. The tests below avoid branches, which cannot be
// predicted at the foot of a pile.
typedef struct {
    Kind displaces; // the kinds below this one, if they are settled and one of the two is liquid
    bool is_liquid, seeps, needs_deep_drop;
} Slider;

// Only from real rest does it displace anything: what is sinking goes straight down. Some grains of
// a rough powder hold on unless the drop is deeper, so its piles are steeper.
static inline Slider slider_of(const World *world, int x, int y) {
    const uint8_t *cell = cell_at(world, x, y);
    const int shade = cell_byte(world, cell, PLANE_TRAITS) & TRAIT_SHADE,
              phase = cell_phase(world, cell);
    return (Slider){cell_vy(world, cell) ? KIND_AIR : *cell, phase == TRAIT_LIQUID,
                    phase == TRAIT_LIQUID && seeps_at(world, x, y),
                    (phase == TRAIT_POWDER) & (cell_friction(world, cell) + shade > MAX_FRICTION)};
}

// Air and gas let anything in.
static inline bool gives_way(const World *world, Slider slider, const uint8_t *other) {
    const bool has_liquid = slider.is_liquid | (cell_phase(world, other) == TRAIT_LIQUID);
    const bool open = cell_is_open(world, other), settled = cell_is_settled(world, other);
    return open | (has_liquid & settled & (*other < slider.displaces));
}

// The side cell must give way too: that is what makes a diagonal wall hold.
static inline bool can_slide(const World *world, Slider slider, int to_x, int y) {
    const uint8_t *side = cell_at(world, to_x, y), *target = side - world->row_stride;
    const bool beside = gives_way(world, slider, side), under = gives_way(world, slider, target);
    if (slider.is_liquid && cell_phase(world, target) != TRAIT_POWDER &&
        !(slider.seeps && cell_is_open(world, target) && cell_is_open(world, side)))
        return false;
    if (slider.needs_deep_drop && !gives_way(world, slider, target - world->row_stride))
        return false;
    return beside & under & (cell_vy(world, target) != VY_LIFTED);
}

static void apply_slide(World *world, Slide slide) {
    const int to_x = slide.x + slide.side;
    uint8_t *cell = cell_at(world, slide.x, slide.y);
    if (*cell != slide.kind || !can_slide(world, slider_of(world, slide.x, slide.y), to_x, slide.y))
        return;
    // Over a cliff it keeps the speed of its slide, and so gets out of the way of the next.
    if (slide.speed) {
        cell_set_byte(world, cell, PLANE_VY, -SPEED_UNIT);
        cell_set_byte(world, cell, PLANE_VX, slide.side * slide.speed);
    }
    world_swap(world, slide.x, slide.y, to_x, slide.y - 1);
    if (*cell != KIND_AIR) cell_set_byte(world, cell, PLANE_VY, VY_LIFTED);
}

static void choose_side(World *world, StripMotion *motion, int x, int y) {
    const uint8_t *cell = cell_at(world, x, y);
    if (cell_is_open(world, cell)) return;
    const Slider slider = slider_of(world, x, y);
    const bool left = can_slide(world, slider, x - 1, y),
               right = can_slide(world, slider, x + 1, y);
    if (!left && !right) return;
    marks_add(&world->marks, x, y, WAKE_MOTION);
    const uint32_t chance = row_random(world, y, SALT_SLIDE);
    const int side = pick_side(world, x, y, left, right);
    // A needle of grains gives way all at once, or what was left of it would walk off to one side.
    const uint32_t grip = left && right ? row_random(world, -1, SALT_SLIDE) : chance >> 8;
    if (grip & ((1U << cell_friction(world, cell)) - 1)) return;
    int drop = 1;
    while (drop < CLIFF && cell_is_open(world, cell_at(world, x + side, y - 1 - drop))) drop++;
    const int speed = drop == CLIFF ? SPEED_UNIT / 4 + (int)(chance % SPEED_UNIT) : 0;
    const Slide slide = {(int16_t)x, (int16_t)y, (int8_t)side, (int8_t)speed, *cell};
    if (cell_phase(world, cell) == TRAIT_LIQUID)
        apply_slide(world, slide);
    else if (!LIST_ADD(motion->slides, slide))
        world->out_of_memory = true;
}

void slides_choose(World *world, StripMotion *motion, int y, const CellList *list) {
    const bool forward = first_side(world, y) > 0;
    for (int i = 0; i < list->count; i++)
        choose_side(world, motion, list->cells[forward ? i : list->count - 1 - i].x, y);
}

void slides_apply(World *world, StripMotion *motion) {
    for (int i = 0; i < motion->slides.count; i++) apply_slide(world, motion->slides.items[i]);
    motion->slides.count = 0;
}
