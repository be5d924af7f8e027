// Finds whether the link can carry an image. It reads no clock.
//
// Small frames cannot tell a slow link from a terminal that takes long over any frame, and a pacer
// that goes by them sends ever less. So when the link seems too slow, it is tried with large ones.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { IMAGE_LEAST_RATE = 200000 }; // in bytes a second

// All zeros is a new one.
typedef struct {
    bool testing; // frames should be filled up to their budget, with any part of the image
    bool too_slow;
    double tested_at; // when the last test began
} ImageLink;

// How many bytes a frame may take, given what the pacer allows and the rate that it has measured.
size_t image_link_budget(ImageLink *link, double now, double rate, size_t allowed);
// A frame has needed more than the pacer allowed.
void image_link_exceeded(ImageLink *link, double now, double rate);
