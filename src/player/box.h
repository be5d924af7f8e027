// A rectangle of the screen, in characters from its top left.
#pragma once

#include <stdbool.h>

typedef struct {
    int col, row, cols, rows;
} Box;

static inline bool box_contains(Box box, int col, int row) {
    return col >= box.col && col < box.col + box.cols && row >= box.row && row < box.row + box.rows;
}
