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

// Takes the currents at one x that start no higher than `top`. Rows that are new to a face bring no
// momentum, so they dilute its speed.
static inline int mean_speed(const Current *first, const Current *end, int bottom, int top,
                             int density) {
    int64_t momentum = 0;
    int covered = 0, touching = 0;
    while (end != first) {
        end--;
        if (end->density != density && density != ANY_DENSITY) continue;
        if (end->top < bottom) break;
        const int rows = min_int(end->top, top) - max_int(end->bottom, bottom);
        if (!covered && current_covers(end, bottom, top)) return end->speed;
        momentum += (int64_t)rows * end->speed;
        covered += rows;
        touching = end->speed;
    }
    if (!covered) return top - bottom > 1 ? 0 : touching;
    return (int)(momentum / max_int(covered, top - bottom - 1));
}

// Faces come nearly in order of height, so the last one's place is a quicker start than a search.
int currents_search(Liquid *liquid, int x, int bottom, int top, int density) {
    const Current *currents = liquid->currents.items;
    const int first = liquid->current_starts[x + 1], end = liquid->current_starts[x + 2];
    int *cursor = &liquid->current_cursors[x + 1];
    int i = clamp_int(*cursor, first, end);
    if (i > first && currents[i - 1].bottom > top) i = search(currents, first, i, x, top + 1);
    while (i < end && currents[i].bottom <= top) i++;
    *cursor = i;
    return mean_speed(currents + first, currents + i, bottom, top, density);
}

static int speed_in_row(const Liquid *liquid, int x, int y, int density) {
    const Current *currents = liquid->currents.items;
    const int first = liquid->current_starts[x + 1], end = liquid->current_starts[x + 2];
    if (first == end) return 0;
    return mean_speed(currents + first, currents + search(currents, first, end, x, y + 2), y, y + 1,
                      density);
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
    const int left = speed_in_row(liquid, wrap_x(world, x - 1), y, density);
    const int right = speed_in_row(liquid, x, y, density);
    return (left && right ? (left + right) / 2 : left + right) / (FLOW_UNIT >> 16);
}

int liquid_count_currents(const World *world) {
    return world->liquid ? world->liquid->currents.count + world->liquid->mouths.count : 0;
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
    const Liquid *liquid = world->liquid;
    const Current *currents = liquid->currents.items;
    int *starts = liquid->current_starts + 1, x = -1;
    const int count = liquid->currents.count, width = world->width;
    for (int i = 0; i < count; i++)
        while (x <= currents[i].x) starts[x++] = i;
    while (x <= width) starts[x++] = count;
}

void currents_clear(World *world) {
    Liquid *liquid = world->liquid;
    const bool had_any = liquid->currents.count;
    liquid->currents.count = liquid->mouths.count = 0;
    if (had_any) index_currents(world);
}

// By the thread that has the faces in its cache.
static void gather_strip(World *world, Strip strip, void *context) {
    (void)context;
    NetworkPart *part = &world->liquid->parts[strip.index];
    int count = part->currents.count = part->mouths.count = 0;
    if (!LIST_RESERVE(part->currents, part->faces.count)) {
        world->out_of_memory = true;
        return;
    }
    Current *currents = part->currents.items;
    for (int i = 0; i < part->faces.count; i++) {
        const FlowFace *face = part->faces.items[i].face;
        if (!face->speed) continue;
        const Column *left = face->ends[0];
        currents[count] = (Current){left->x, face->bottom, (int16_t)face_top(face),
                                    world->materials.of[left->kind].density, face->speed};
        if (face->down)
            world->out_of_memory |= !LIST_ADD(part->mouths, currents[count]);
        else
            count++;
    }
    part->currents.count = count;
}

static bool append(Currents *all, const Currents *more) {
    if (!more->count) return true;
    if (!LIST_RESERVE(*all, all->count + more->count)) return false;
    memcpy(all->items + all->count, more->items, more->count * sizeof *more->items);
    all->count += more->count;
    return true;
}

bool currents_keep(World *world) {
    Liquid *liquid = world->liquid;
    strips_at_once(world, gather_strip, NULL);
    bool fits = true;
    liquid->currents.count = liquid->mouths.count = 0;
    EACH_PART(liquid, part)
    fits &= append(&liquid->currents, &part->currents) && append(&liquid->mouths, &part->mouths);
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
