// Where two bodies touch, or may before they have moved far.
#pragma once

#include "core/bodies/axis.h"
#include "core/bodies/island.h"

// Contacts are good until some body has moved this far.
enum { CONTACT_RANGE = ONE * 5 / 8 };

typedef struct Contact {
    Body *a, *b;
    ConstraintAxis normal, tangent;
    Fixed gap;      // before either has moved
    Fixed deferred; // overlap that is left for later substeps
    Fixed slipped;  // along the tangent; friction holds the bodies there
    Fixed grip;     // the slip that friction can undo, for a unit of overlap undone
    Fixed max_push; // overlap undone in one substep, where a powder gives way
    Fixed pushed;   // overlap undone in this substep, or speed added by a bounce
    Fixed approach; // the speed at which they met, or 0 if they have not
    Vec where;
    struct Contact *next_hit; // of those that share an impact or a bounce
} Contact;

// Finds new contacts for the stale bodies, which have yet to move from their poses.
void contacts_find(World *world, const Island *island, int substeps_left);
