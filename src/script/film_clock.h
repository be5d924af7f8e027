// The time of a tape and its film, in which PlaybackSpeed makes beats longer or shorter.
#pragma once

#include <stdint.h>

enum { DEFAULT_FRAMERATE = 30 };

typedef struct {
    double framerate;
    double rate;   // in beats a second
    double origin; // the beat at which the film would have begun, had it always had this rate
} FilmClock;

// A framerate of 0 is the default.
FilmClock film_clock_new(double framerate);
void film_clock_set_speed(FilmClock *clock, int64_t beat, double speed);
double film_clock_seconds(const FilmClock *clock, int64_t beat);
// The first beat from this one on that has a frame. Frames fall on a fixed grid of time, so a film
// does not depend on how the beats were batched.
int64_t film_clock_next_frame(const FilmClock *clock, int64_t from);
