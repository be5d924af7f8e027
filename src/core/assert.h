// ASSERT states an invariant of the core. It is checked only in builds for testing, which
// `configure --enable-assertions` makes. Input from files or players is never checked this way.
#pragma once

#ifdef SCREE_ASSERTIONS
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
// Compiled but not run, so that it cannot go stale.
#define ASSERT(condition) ((void)(0 && (condition)))
#endif
