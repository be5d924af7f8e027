// The arrows as a hero's controls.
//
// Where the terminal reports releases, a hero goes while the key is down. Elsewhere a tap starts it
// and another stops it. A second press may also be the first repeat of a key that is held, so that
// stop waits a moment, and each further repeat puts it off again.
#pragma once

#include "core/scree.h"

typedef struct {
    bool down[FACINGS]; // of the keys whose release will be reported
} HeroKeys;

// Each gives the controls that follow from those that the hero has now.

HeroControls hero_keys_tap(const Hero *hero, Facing key, int ticks_a_second);
HeroControls hero_keys_press(HeroKeys *keys, const Hero *hero, Facing key);
HeroControls hero_keys_release(HeroKeys *keys, const Hero *hero, Facing key);
// Ends any direction that was held by a key which is not down, as in a world that was rewound.
HeroControls hero_keys_restate(const HeroKeys *keys, const Hero *hero);
