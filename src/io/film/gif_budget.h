// Keeps a GIF small enough to publish: under 8 MB at 1200x600, and as much again for each minute
// after the first. While bytes are plenty it asks for every change. As they run short it lets
// slight changes pass, and then slows the frames.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double seconds;    // how long the film is expected to be; 0 if that is not known
    bool keeps_frames; // however large that makes it
} GifPlan;

typedef struct {
    GifPlan plan;
    double scale;   // of every allowance, for a larger picture
    double left;    // bytes, for the rest of the film
    double excess;  // bytes that it has lately spent beyond its pace
    double elapsed; // seconds
} GifBudget;

// Delays are in hundredths of a second.

GifBudget gif_budget_new(GifPlan plan, int64_t pixels);
// A frame of so many bytes was shown for so long.
void gif_budget_spend(GifBudget *budget, long bytes, int delay);
// The most by which a channel of a changing pixel may be left wrong.
int gif_budget_tolerance(const GifBudget *budget);
// The least time for which the next frame is to show.
int gif_budget_delay(const GifBudget *budget);
