#include "core/bodies/set.h"

#include "core/bodies/matter.h"

enum { FEW_BODIES = 256 };

static int compare_ranks(const void *a, const void *b) {
    const Ranked *first = a, *second = b;
    const int order = sign_of(first->rank - second->rank);
    return order ? order : first->index - second->index;
}

void ranked_sort(Ranked *items, int count) {
    if (count) qsort(items, (size_t)count, sizeof *items, compare_ranks);
}

// With room to read a whole run from any cell.
bool bodies_init_owners(World *world) {
    free(world->bodies->owners);
    world->bodies->owners =
        calloc((size_t)world->width * world->height + RUN, 3 * sizeof(uint16_t));
    return world->bodies->owners;
}

bool bodies_init(World *world) {
    if (world->bodies) return true;
    Bodies *bodies = world->bodies = calloc(1, sizeof *bodies);
    if (!bodies || !bodies_init_owners(world) || !APPEND(world, bodies->all, (Body){0})) {
        bodies_free(world);
        return note_no_memory(world);
    }
    bodies->used[0] = 1 << GROUND;
    for (int kind = 0; kind < world->materials.count; kind++) {
        const Material *material = &world->materials.of[kind];
        bodies->fits[kind] = is_passing_solid(material) ? UINT8_MAX : fits_of(material);
    }
    return true;
}

void bodies_free(World *world) {
    Bodies *bodies = world->bodies;
    if (!bodies) return;
    for (int index = 0; index < bodies->all.count; index++) body_free(body_of(world, index));
    for (IslandOrder *order = bodies->orders; order < bodies->orders + ISLAND_PARTS; order++) {
        free(order->indices.items);
        free(order->starts.items);
    }
    void *blocks[] = {bodies->all.items,
                      bodies->ties.items,
                      bodies->parents.items,
                      bodies->groups.items,
                      bodies->limits.items,
                      bodies->ranked.items,
                      bodies->pins.items,
                      bodies->spring_constraints.items,
                      bodies->pin_constraints.items,
                      bodies->pushes.items,
                      bodies->owners,
                      bodies->awake.items,
                      bodies->free_ties.items,
                      bodies->neighbours.items,
                      bodies->contacts[0].items,
                      bodies->contacts[1].items,
                      bodies->tie_constraints.items,
                      bodies->moving.items,
                      bodies->vacated.items,
                      bodies->cargo.items,
                      bodies->sheet.items,
                      bodies->queue.items,
                      bodies->loose_hinges.items,
                      bodies->vessels.items,
                      bodies->holds.items,
                      bodies->hold_cells.items,
                      bodies->loose.items,
                      bodies->piece.items,
                      bodies->held.items,
                      bodies};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
    world->bodies = NULL;
}

static int first_free(Bodies *bodies) {
    while (bodies->used[bodies->full_words] == UINT64_MAX) bodies->full_words++;
    return bodies->full_words * 64 + __builtin_ctzll(~bodies->used[bodies->full_words]);
}

int bodies_slots_used(const Bodies *bodies) {
    int count = bodies->all.count;
    while (count > 1 && !bodies->all.items[count - 1].structure) count--;
    return count;
}

void bodies_note_added(Bodies *bodies, int index) {
    bodies->used[index / 64] |= 1ULL << index % 64;
    bodies->counts[bodies->all.items[index].structure]++;
    bodies->count++;
}

int body_add(World *world, const Body *body) {
    Bodies *bodies = world->bodies;
    // To copy thousands as the list grows would hold up a tick. Room that is never used is free.
    const int room = bodies->all.count < FEW_BODIES ? 1 : MAX_BODIES + 1 - bodies->all.count;
    if (bodies_are_full(bodies) || !RESERVE(world, bodies->all, room)) return GROUND;
    ASSERT(body->structure && body->count > 0);
    const int index = first_free(bodies);
    bodies->all.count = max_int(bodies->all.count, index + 1);
    bodies->all.items[index] = *body;
    bodies_note_added(bodies, index);
    EACH_MEMBER(body, member) * owner_slot(world, place_of(member)) = (uint16_t)index;
    return index;
}

Body body_take_out(World *world, int index) {
    Bodies *bodies = world->bodies;
    const Body old = *body_of(world, index);
    ASSERT(old.structure);
    *body_of(world, index) = (Body){0};
    bodies->used[index / 64] &= ~(1ULL << index % 64);
    bodies->full_words = min_int(bodies->full_words, index / 64);
    bodies->counts[old.structure]--;
    bodies->count--;
    return old;
}

bool bodies_own_their_cells(const World *world) {
    EACH_BODY(world, index, body) {
        if (!body->structure != !body->count) return false;
        EACH_MEMBER(body, member) {
            if (*owner_slot(world, place_of(member)) != index) return false;
        }
    }
    return true;
}
