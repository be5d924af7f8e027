// Which bodies each hinge pins, and where. The cells of a hinge are a body of their own, which
// stays in place if it pins one body, and is carried by the heaviest if it pins more.
#pragma once

#include "core/bodies/body.h"

enum { MAX_MOTOR_LAG = ONE / 32 };

// Keeps a point of `body` at a point of `base`. Each point is counted from the centre of mass,
// before the body is turned. The base may be the ground, and then its point is a place in the
// world.
typedef struct Pin {
    int hinge, body, base;
    Vec at, base_at;
    bool axle; // the body is a wheel, pinned at its middle
    Fixed lag; // of a motor: the angle by which the body is behind
    int next;  // in the list that BodyJoints.first_pin starts
} Pin;

// Pins the bodies in Bodies.loose, which are new, to the hinges that they touch, and new hinges to
// their bodies.
void hinges_attach_new(World *world);
// Lets each hinge that has no body catch one that has come to touch it.
void hinges_catch(World *world);
// Hands the pins of Bodies.broken to their pieces.
void hinges_transfer(World *world);
// Fills in each body's BodyJoints, which a save does not hold, but for what motors do.
void hinges_find_pinned(World *world);
// The same with motors, and wakes the bodies of those that run.
void hinges_prepare(World *world);

// Radians a substep, anticlockwise; 0 if it is off, or no motor.
Fixed hinge_speed(const World *world, const Body *hinge);
// The pin that joins two bodies, or a body and its hinge. NULL if there is none.
const Pin *pin_between(const World *world, const Body *a, const Body *b);
// What is hinged to a crank passes over that crank and its motor, as if it lay in front of them.
bool joined_bodies_pass(const World *world, const Body *a, const Body *b);
// Whether a place is so near a pin that its two bodies may overlap there, to let the joint bend.
bool pin_covers(const World *world, const Pin *pin, Vec at);
