#include "core/liquid/currents.h"

#include "core/liquid/liquid.h"

// One number that sorts by x, and then by row.
static inline int place_order(int x, int bottom) {
    return x * (2 * WORLD_MAX_SIDE) + bottom;
}

static inline bool comes_before(const Current *current, int x, int bottom) {
    return place_order(current->x, current->bottom) < place_order(x, bottom);
}

// The first of a sorted range that does not come before that place. No branch hangs on a
// comparison.
static inline int search(const Current *currents, int low, int high, int x, int bottom) {
    if (low == high) return low;
    for (int count = high - low; count > 1; count -= count >> 1)
        low += count >> 1 & -(int)comes_before(&currents[low + (count >> 1)], x, bottom);
    return low + comes_before(&currents[low], x, bottom);
}

// Rows that are new to a face bring no momentum, so they dilute its speed. One is let off, since a
// part-full cell is a whole row.
int currents_recall(const Liquid *liquid, int x, int bottom, int top, int density) {
    const Current *currents = liquid->currents.items;
    const int first = liquid->current_starts[x + 1], end = liquid->current_starts[x + 2];
    if (end - first == 1 && currents[first].density == density &&
        currents[first].bottom <= bottom && currents[first].top > bottom) {
        const int covered = min_int(currents[first].top, top) - bottom;
        if (covered >= top - bottom - 1) return currents[first].speed;
        return (int)((int64_t)covered * currents[first].speed / (top - bottom - 1));
    }
    int64_t momentum = 0;
    int covered = 0, touching = 0;
    for (int i = search(currents, first, end, x, top + 1); i-- > first;) {
        if (currents[i].density != density && density != ANY_DENSITY) continue;
        if (currents[i].top < bottom) break;
        const int rows = min_int(currents[i].top, top) - max_int(currents[i].bottom, bottom);
        momentum += (int64_t)rows * currents[i].speed;
        covered += rows;
        touching = currents[i].speed;
    }
    if (!covered) return top - bottom > 1 ? 0 : touching;
    return (int)(momentum / max_int(covered, top - bottom - 1));
}

int currents_recall_mouth(const Liquid *liquid, int x, int y) {
    const Current *mouths = liquid->mouths.items;
    const int i = search(mouths, 0, liquid->mouths.count, x, y);
    return i < liquid->mouths.count && mouths[i].x == x && mouths[i].bottom == y ? mouths[i].speed
                                                                                 : 0;
}

int liquid_current(const World *world, int x, int y) {
    const Liquid *liquid = world->liquid;
    x = wrap_x(world, x);
    if (!liquid || !is_inside(world, x, y)) return 0;
    const Material *material = material_at(world, x, y);
    const int density = material->phase == PHASE_LIQUID ? material->density : ANY_DENSITY;
    const int left = currents_recall(liquid, wrap_x(world, x - 1), y, y + 1, density);
    const int right = currents_recall(liquid, x, y, y + 1, density);
    return (left && right ? (left + right) / 2 : left + right) / (FLOW_UNIT >> 16);
}

// They come nearly in order, so this is quick.
static void sort(Current *currents, int count) {
    for (int i = 1; i < count; i++) {
        if (currents[i].x > currents[i - 1].x) continue;
        const Current moved = currents[i];
        int to = i;
        for (; to && comes_before(&moved, currents[to - 1].x, currents[to - 1].bottom); to--)
            currents[to] = currents[to - 1];
        currents[to] = moved;
    }
}

static void index_currents(World *world) {
    Liquid *liquid = world->liquid;
    int i = 0;
    for (int x = -1; x <= world->width; x++) {
        while (i < liquid->currents.count && liquid->currents.items[i].x < x) i++;
        liquid->current_starts[x + 1] = i;
    }
}

void currents_clear(World *world) {
    Liquid *liquid = world->liquid;
    const bool had_any = liquid->currents.count;
    liquid->currents.count = liquid->mouths.count = 0;
    if (had_any) index_currents(world);
}

bool currents_keep(World *world) {
    Liquid *liquid = world->liquid;
    bool fits = true;
    liquid->currents.count = liquid->mouths.count = 0;
    for (int i = 0; i < liquid->faces.count; i++) {
        const FlowFace *face = liquid->faces.items[i].face;
        if (!face->speed) continue;
        const Column *left = face->ends[0];
        const Current current = {left->x, face->bottom, (int16_t)face_top(face),
                                 world->materials.of[left->kind].density, face->speed};
        fits &=
            face->down ? LIST_ADD(liquid->mouths, current) : LIST_ADD(liquid->currents, current);
    }
    sort(liquid->currents.items, liquid->currents.count);
    index_currents(world);
    return fits;
}

static void write_list(const Current *currents, int count, Writer *writer) {
    write_number(writer, count);
    for (const Current *current = currents; count--; current++) {
        write_number(writer, current->x);
        write_number(writer, current->bottom);
        write_number(writer, current->top);
        write_number(writer, current->density);
        write_number(writer, current->speed);
    }
}

void currents_write(const Liquid *liquid, Writer *writer) {
    write_list(liquid->currents.items, liquid->currents.count, writer);
    write_list(liquid->mouths.items, liquid->mouths.count, writer);
}

// Each must come at or after the last.
static Current read_current(const World *world, Reader *reader, Current last) {
    Current current;
    current.x = (int16_t)read_number(reader, last.x, world->width - 1);
    current.bottom =
        (int16_t)read_number(reader, current.x == last.x ? last.bottom : 0, world->height - 1);
    current.top = (int16_t)read_number(reader, current.bottom + 1, world->height);
    current.density = (int16_t)read_number(reader, 0, INT16_MAX);
    current.speed = (int)read_number(reader, -FLOW_MAX, FLOW_MAX);
    return current;
}

void currents_read(World *world, Reader *reader) {
    Liquid *liquid = world->liquid;
    Current last = {.x = -1};
    for (int64_t left = read_number(reader, 0, INT32_MAX); left && !reader->failed; left--)
        world->out_of_memory |=
            !LIST_ADD(liquid->currents, last = read_current(world, reader, last));
    last = (Current){0};
    for (int64_t left = read_number(reader, 0, INT32_MAX); left && !reader->failed; left--)
        world->out_of_memory |= !LIST_ADD(liquid->mouths, last = read_current(world, reader, last));
    index_currents(world);
}
