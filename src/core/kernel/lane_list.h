// Lists of the vectors of a row that need more work. Which those are can seldom be predicted, so
// listing them without a branch, and then going through the list, is quicker than testing each.
#pragma once

#include "core/kernel/lanes.h"

// Each vector has some of its lanes picked out.
typedef struct {
    int count;
    struct {
        uint64_t lanes;
        int x;
    } of[WORLD_MAX_SIDE / LANES + 1];
} LaneList;

static inline void lane_list_add_bits(LaneList *list, int x, uint64_t lanes) {
    list->of[list->count].lanes = lanes;
    list->of[list->count].x = x;
    list->count += lanes != 0;
}

static inline void lane_list_add(LaneList *list, int x, Mask mask) {
    lane_list_add_bits(list, x, lane_bits(mask));
}

// Vectors of a row, each with a mask.
typedef struct {
    LaneList list;
    Mask masks[WORLD_MAX_SIDE / LANES + 1];
} MaskList;

static inline void mask_list_add(MaskList *list, int x, Mask mask) {
    list->masks[list->list.count] = mask;
    lane_list_add(&list->list, x, mask);
}

// Takes the leftmost cell out of the list, of which `done` vectors are empty. Returns its x.
static inline int lane_list_take(LaneList *list, int *done) {
    const uint64_t lanes = list->of[*done].lanes, rest = lanes & (lanes - 1);
    const int x = list->of[*done].x + __builtin_ctzll(lanes);
    list->of[*done].lanes = rest;
    *done += !rest;
    return x;
}

// Empties a list of lanes into the columns of its cells, from the left. Returns how many.
static inline int list_places(LaneList *list, int16_t *places) {
    int count = 0;
    for (int done = 0; done < list->count;) places[count++] = (int16_t)lane_list_take(list, &done);
    return count;
}
