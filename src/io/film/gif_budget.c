#include "io/film/gif_budget.h"

#include <math.h>

enum { USUAL_PIXELS = 1200 * 600, MINUTE_BYTES = 7500000, MINUTE = 60 };

// The excess at which frames come at half the usual rate, then a third, then as bytes allow.
enum { HALF_RATE_EXCESS = 200000, THIRD_RATE_EXCESS = 500000, MOST_EXCESS = 800000 };

// At the most, what smoke leaves behind shows.
enum { LEAST_TOLERANCE = 2, MOST_TOLERANCE = 22 };

// A busy stretch may spend faster than the average, early on, since calm ones will spend less.
static const double BURST = 1.3;

GifBudget gif_budget_new(GifPlan plan, int64_t pixels) {
    const double scale = fmax((double)pixels / USUAL_PIXELS, 1);
    if (plan.seconds <= 0) plan.seconds = MINUTE;
    return (GifBudget){plan, scale, scale * MINUTE_BYTES * fmax(plan.seconds / MINUTE, 1), 0, 0};
}

// In bytes a second.
static double pace(const GifBudget *budget) {
    const double spare = budget->left - budget->scale * MOST_EXCESS + budget->excess;
    const double least = budget->scale * MINUTE_BYTES / MINUTE / 4;
    const double seconds = fmax(budget->plan.seconds - budget->elapsed, 1);
    return fmax((seconds > budget->plan.seconds / 2 ? BURST : 1) * spare / seconds, least);
}

void gif_budget_spend(GifBudget *budget, long bytes, int delay) {
    const double seconds = delay / 100.0;
    budget->excess = fmax(budget->excess + (double)bytes - pace(budget) * seconds, 0);
    budget->left -= (double)bytes;
    budget->elapsed += seconds;
    if (budget->elapsed > budget->plan.seconds)
        budget->left += budget->scale * MINUTE_BYTES * seconds / MINUTE;
}

// One who wants every frame cares more for the picture than for its size.
int gif_budget_tolerance(const GifBudget *budget) {
    const double most = budget->plan.keeps_frames ? HALF_RATE_EXCESS : MOST_EXCESS;
    const double excess = fmin(budget->excess / budget->scale, most);
    return LEAST_TOLERANCE + (int)((MOST_TOLERANCE - LEAST_TOLERANCE) * excess / MOST_EXCESS);
}

int gif_budget_delay(const GifBudget *budget) {
    enum { HALF_RATE = 6, THIRD_RATE = 9, SLOWEST = 100 };
    const double excess = budget->excess / budget->scale;
    if (budget->plan.keeps_frames || excess < HALF_RATE_EXCESS) return 0;
    if (excess < THIRD_RATE_EXCESS) return HALF_RATE;
    const double wait = 100 * (excess - MOST_EXCESS) * budget->scale / pace(budget);
    return (int)fmin(fmax(wait, THIRD_RATE), SLOWEST);
}
