// The value of a Set, which may be in quotes or bare.
#pragma once

#include "io/tape/scan.h"

// A longer one is an error.
bool scan_value(TapeScanner *scanner, char *value, size_t size);
bool scan_switch(TapeScanner *scanner, bool *on);
// `unit` may follow it, such as "px" or "%".
bool scan_decimal(TapeScanner *scanner, double least, double most, const char *unit,
                  double *number);
// One of the words, which end in NULL, in any letter case.
bool scan_choice(TapeScanner *scanner, const char *const *words, int *index);
