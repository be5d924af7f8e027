// The JSON object of --stats.
#pragma once

#include "script/run.h"

bool stats_write(const Run *run, const char *path, Error *error);
