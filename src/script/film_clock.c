#include "script/film_clock.h"

#include "room/clock.h"

#include <math.h>

FilmClock film_clock_new(double framerate) {
    return (FilmClock){framerate > 0 ? framerate : DEFAULT_FRAMERATE, BEATS_PER_SECOND, 0};
}

void film_clock_set_speed(FilmClock *clock, int64_t beat, double speed) {
    if (clock->rate == BEATS_PER_SECOND * speed) return;
    const double seconds = film_clock_seconds(clock, beat);
    clock->rate = BEATS_PER_SECOND * speed;
    clock->origin = (double)beat - seconds * clock->rate;
}

double film_clock_seconds(const FilmClock *clock, int64_t beat) {
    return ((double)beat - clock->origin) / clock->rate;
}

int64_t film_clock_next_frame(const FilmClock *clock, int64_t from) {
    const double beats = clock->rate / clock->framerate;
    const double frame = floor(((double)from - 1 - clock->origin) / beats) + 1;
    const int64_t next = (int64_t)ceil(clock->origin + frame * beats);
    return next > from ? next : from;
}
