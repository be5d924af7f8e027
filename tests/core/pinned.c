// One hash for a run of every system, on every kernel, compiler and processor. A change to the
// physics or to a built-in material changes it, and with it the outcome of every user's tapes.
#include "support/picture.h"
#include "support/trial.h"

#include <inttypes.h>

TEST_EACH(every_kernel_gives_the_pinned_hash, KERNELS) {
    World *probe = empty_world(1, 1, 1);
    const char *const kernel = require_kernel(probe, _i);
    world_free(probe);
    uint64_t hash = 0;
    ck_assert(trial_run(builtin_materials(), kernel, &hash));
    ck_assert_msg(hash == 0x5c2d8a99ea7f750fU, "%s gives 0x%016" PRIx64, kernel, hash);
}
