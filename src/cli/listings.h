// The options that print something in place of a run: --help, --version and the lists.
#pragma once

#include "cli/options.h"

bool listings_wanted(const Options *options);
bool listings_write(const Options *options, Error *error);
