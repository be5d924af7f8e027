#include "core/air/search.h"

enum { SALT_SEARCH = 0x5ea7c, NUMBER_BITS = 16 };

Search *search_begin(World *world) {
    const size_t bytes = (size_t)world->width * world->height * sizeof *world->search->reached;
    if (!world->search) world->search = calloc(1, sizeof *world->search + bytes);
    Search *search = world->search;
    if (!search) return world->out_of_memory = true, NULL;
    if (++search->round == 0) memset(search->reached, 0, bytes), search->round = 1;
    const int first = world_random(world, 0, 0, SALT_SEARCH) & 1 ? 1 : -1;
    const Point steps[] = {{first, 0}, {-first, 0}, {0, 1}, {0, -1}};
    memcpy(search->steps, steps, sizeof steps);
    search->world = world;
    search_restart(search);
    return search;
}

void search_add(Search *search, int x, int y, Point step, int parent, int cost) {
    ASSERT(search_is_new(search, x, y));
    x = wrap_x(search->world, x);
    if (parent != NO_NODE) cost += search->nodes[parent].cost;
    const int number = search->count++;
    search->nodes[number] =
        (SearchNode){(int16_t)x, (int16_t)y, (int16_t)parent, (int8_t)step.x, (int8_t)step.y, cost};
    search->reached[y * search->world->width + x] = search->round;
    const uint64_t key = (uint64_t)cost << NUMBER_BITS | (uint64_t)number;
    int at = search->waiting++;
    for (; at > 0 && search->heap[(at - 1) / 2] > key; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = key;
}

int search_take(Search *search) {
    if (!search->waiting) return NO_NODE;
    uint64_t *heap = search->heap;
    const uint64_t taken = heap[0], last = heap[--search->waiting];
    int at = 0;
    for (int child; (child = 2 * at + 1) < search->waiting; at = child) {
        child += child + 1 < search->waiting && heap[child + 1] < heap[child];
        if (heap[child] > last) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (uint16_t)taken;
}
