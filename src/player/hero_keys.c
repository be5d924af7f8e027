#include "player/hero_keys.h"

// Longer than the gap between the repeats of a key, with some left over for an uneven link.
enum { REPEAT_GAP_MILLISECONDS = 150 };

static HeroControls controls_of(const Hero *hero) {
    return (HeroControls){.x = hero->want_x, .y = hero->want_y};
}

static bool is_upright(Facing key) {
    return key == FACING_UP || key == FACING_DOWN;
}

static int way_of(Facing key) {
    return key == FACING_RIGHT || key == FACING_UP ? 1 : -1;
}

static Facing opposite(Facing key) {
    return (key + 2) % FACINGS;
}

HeroControls hero_keys_tap(const Hero *hero, Facing key, int ticks_a_second) {
    HeroControls controls = controls_of(hero);
    HeroAxis *axis = is_upright(key) ? &controls.y : &controls.x;
    if (axis->way == way_of(key))
        axis->ticks = ticks_a_second * REPEAT_GAP_MILLISECONDS / 1000 + 1;
    else
        *axis = axis->way ? (HeroAxis){0} : (HeroAxis){way_of(key), HERO_LATCHED};
    // Only the last key pressed repeats, so one that was held to walk falls silent at a jump.
    if (is_upright(key) && controls.x.ticks > 0) controls.x.ticks = HERO_LATCHED;
    controls.jump = key == FACING_UP && controls.y.way > 0;
    return controls;
}

HeroControls hero_keys_press(HeroKeys *keys, const Hero *hero, Facing key) {
    HeroControls controls = controls_of(hero);
    *(is_upright(key) ? &controls.y : &controls.x) = (HeroAxis){way_of(key), HERO_HELD};
    controls.jump = key == FACING_UP && !keys->down[key];
    keys->down[key] = true;
    return controls;
}

HeroControls hero_keys_release(HeroKeys *keys, const Hero *hero, Facing key) {
    HeroControls controls = controls_of(hero);
    keys->down[key] = false;
    *(is_upright(key) ? &controls.y : &controls.x) =
        (HeroAxis){keys->down[opposite(key)] ? -way_of(key) : 0, HERO_HELD};
    return controls;
}

static HeroAxis if_down(const HeroKeys *keys, HeroAxis axis, Facing forward) {
    const bool down = keys->down[axis.way > 0 ? forward : opposite(forward)];
    return axis.ticks != HERO_HELD || down ? axis : (HeroAxis){0};
}

HeroControls hero_keys_restate(const HeroKeys *keys, const Hero *hero) {
    return (HeroControls){.x = if_down(keys, hero->want_x, FACING_RIGHT),
                          .y = if_down(keys, hero->want_y, FACING_UP)};
}
