#include "core/air/search.h"

#include "core/cell.h"

enum { SALT_SEARCH = 0x5ea7c, NUMBER_BITS = 16 };

void search_begin(Search *search, const World *world) {
    search->world = world;
    search->count = search->waiting = 0;
    memset(search->table, 0, sizeof search->table);
}

// The slot of the table that holds a place, or would.
static size_t slot_of(const Search *search, int x, int y) {
    enum { SLOTS = 2 * SEARCH_LIMIT };
    size_t slot = scramble((uint32_t)y << 16 | (uint32_t)x) % SLOTS;
    for (; search->table[slot]; slot = (slot + 1) % SLOTS) {
        const SearchNode *node = &search->nodes[search->table[slot] - 1];
        if (node->x == x && node->y == y) break;
    }
    return slot;
}

bool search_is_new(const Search *search, int x, int y) {
    x = wrap_x(search->world, x);
    return search->count < SEARCH_LIMIT && is_inside(search->world, x, y) &&
           !search->table[slot_of(search, x, y)];
}

void search_add(Search *search, int x, int y, Point step, int parent, int cost) {
    ASSERT(search_is_new(search, x, y));
    x = wrap_x(search->world, x);
    if (parent != NO_NODE) cost += search->nodes[parent].cost;
    const int number = search->count++;
    search->nodes[number] =
        (SearchNode){(int16_t)x, (int16_t)y, (int16_t)parent, (int8_t)step.x, (int8_t)step.y, cost};
    search->table[slot_of(search, x, y)] = (uint16_t)(number + 1);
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

Point search_step(const Search *search, int nth) {
    if (nth >= 2) return (Point){0, nth == 2 ? 1 : -1};
    return (Point){(world_random(search->world, 0, 0, SALT_SEARCH) + nth) & 1 ? 1 : -1, 0};
}
