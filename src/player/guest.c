#include "player/guest.h"

bool guest_check_size(Point size, Error *error) {
    return (int64_t)size.x * size.y <= GUEST_MAX_CELLS ||
           fail(error, "a restricted game's world has at most %d cells, such as 1024x512",
                GUEST_MAX_CELLS);
}

bool guest_check_rate(uint64_t before, uint64_t after, Error *error) {
    return after <= GUEST_MAX_RATE || after <= before ||
           fail(error, "a restricted game runs at most %d ticks a second", GUEST_MAX_RATE);
}
