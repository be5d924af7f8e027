#include "core/bodies/shape.h"

#include <string.h>

static void find_centre(BodyShape *shape, const Member *members, int count) {
    Vec moment = {0};
    for (const Member *member = members; member < members + count; member++) {
        shape->width = max_int(shape->width, member->column + 1);
        shape->height = max_int(shape->height, member->row + 1);
        shape->mass += member->weight;
        moment.x += member->weight * (to_fixed(member->column) + HALF);
        moment.y += member->weight * (to_fixed(member->row) + HALF);
    }
    const int64_t mass = max_int64(shape->mass, 1);
    shape->centre = (Vec){moment.x / mass, moment.y / mass};
}

// `filled` has an empty border, so that the cells round any member can be read as they are.
static int row_bits(const BodyShape *shape) {
    return shape->width + 1;
}

static int bit_of(const BodyShape *shape, int column, int row) {
    return (row + 1) * row_bits(shape) + column + 1;
}

// At least 32 bits, from a cell on.
static uint64_t bits_from(const BodyShape *shape, int column, int row) {
    const unsigned bit = (unsigned)bit_of(shape, column, row);
    return word_at(shape->filled + bit / 8) >> bit % 8;
}

uint32_t shape_row(const BodyShape *shape, int column, int row) {
    if (row < 0 || row >= shape->height || column <= -32 || column >= shape->width) return 0;
    const int first = max_int(column, 0);
    const uint64_t inside = ((uint64_t)1 << min_int(shape->width - first, 32)) - 1;
    return (uint32_t)((bits_from(shape, first, row) & inside) << (first - column));
}

static bool is_filled(const BodyShape *shape, int column, int row) {
    return bits_from(shape, column, row) & 1;
}

// Three cells of the row `dy` above a member, from the one to its left.
static unsigned row_around(const BodyShape *shape, const Member *member, int dy) {
    return bits_from(shape, member->column - 1, member->row + dy) & 7;
}

static bool is_outer(const BodyShape *shape, const Member *member) {
    const unsigned ends = row_around(shape, member, -1) & row_around(shape, member, 1);
    return (row_around(shape, member, 0) & (ends | 5)) != 7;
}

// Whether it is in no square of four.
static bool is_thin(const BodyShape *shape, const Member *member) {
    const unsigned level = row_around(shape, member, 0);
    const unsigned above = level & row_around(shape, member, 1);
    const unsigned below = level & row_around(shape, member, -1);
    return !((above & above >> 1) | (below & below >> 1));
}

// Members are in the order that a flood found them, so each touches an earlier one.
static bool find_leaders(const BodyShape *shape, Member *members, int count) {
    const size_t size = (size_t)bit_of(shape, shape->width + 1, shape->height) * sizeof(uint16_t);
    uint16_t *numbers = malloc(size);
    if (!numbers) return false;
    memset(numbers, UINT8_MAX, size);
    for (int i = 0; i < count; i++) {
        Member *member = &members[i];
        uint16_t *here = &numbers[bit_of(shape, member->column, member->row)];
        *here = (uint16_t)i;
        if (!is_thin(shape, member)) continue;
        int earliest = i;
#pragma GCC unroll 9
        for (int around = 0; around < 9; around++)
            earliest = min_int(earliest, here[(around / 3 - 1) * row_bits(shape) + around % 3 - 1]);
        member->leader = (uint16_t)max_int(member->leader, i - earliest);
    }
    free(numbers);
    return true;
}

enum { SPACE_UNSEEN = UINT8_MAX };

// A cell of a shape's grid.
typedef struct {
    uint8_t column, row;
} ShapeCell;

// Only an empty cell with a member on each side of it in its row can be walled in.
static int mark_gaps(BodyShape *shape, const Member *members, int count, ShapeCell *gaps) {
    uint8_t first[UINT8_MAX + 1], last[UINT8_MAX + 1];
    memset(first, UINT8_MAX, (size_t)shape->height);
    memset(last, 0, (size_t)shape->height);
    for (const Member *member = members; member < members + count; member++) {
        first[member->row] = (uint8_t)min_int(first[member->row], member->column);
        last[member->row] = (uint8_t)max_int(last[member->row], member->column);
    }
    int found = 0;
    for (int row = 0; row < shape->height; row++)
        for (int column = first[row] + 1; column < last[row]; column++) {
            if (is_filled(shape, column, row)) continue;
            shape->chambers[row * shape->width + column] = SPACE_UNSEEN;
            gaps[found++] = (ShapeCell){(uint8_t)column, (uint8_t)row};
        }
    return found;
}

// Numbers the gaps that are joined to one, unless they are open to the outside. Returns whether
// they are a chamber.
static bool flood_space(BodyShape *shape, ShapeCell from, int number, ShapeCell *queue) {
    static const Point steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    bool open = false;
    int count = 0;
    queue[count++] = from;
    shape->chambers[from.row * shape->width + from.column] = (uint8_t)number;
    for (int next = 0; next < count; next++)
        for (int i = 0; i < 4; i++) {
            const int column = queue[next].column + steps[i].x, row = queue[next].row + steps[i].y;
            if (row < 0 || row == shape->height) {
                open = true;
                continue;
            }
            uint8_t *space = &shape->chambers[row * shape->width + column];
            open |= !*space && !is_filled(shape, column, row);
            if (*space != SPACE_UNSEEN) continue;
            *space = (uint8_t)number;
            queue[count++] = (ShapeCell){(uint8_t)column, (uint8_t)row};
        }
    for (int i = 0; open && i < count; i++)
        shape->chambers[queue[i].row * shape->width + queue[i].column] = 0;
    return !open;
}

static bool find_chambers(BodyShape *shape, const Member *members, int count) {
    if (shape->width < 3 || shape->height < 3) return true;
    const size_t size = (size_t)shape->width * shape->height;
    ShapeCell *gaps = malloc(2 * size * sizeof *gaps); // and then a queue
    if (!gaps || !(shape->chambers = calloc(size, 1))) return free(gaps), false;
    const int gap_count = mark_gaps(shape, members, count, gaps);
    int found = 0;
    for (int i = 0; i < gap_count && found <= MAX_CHAMBERS; i++)
        if (shape->chambers[gaps[i].row * shape->width + gaps[i].column] == SPACE_UNSEEN)
            found += flood_space(shape, gaps[i], found + 1, gaps + gap_count);
    shape->chamber_count = found <= MAX_CHAMBERS ? found : 0;
    free(gaps);
    return true;
}

bool shape_build(BodyShape *shape, Member *members, int count, bool round) {
    enum { COARSE = 1 << 10 }; // keeps the moment of the largest body in range
    find_centre(shape, members, count);
    shape->filled =
        calloc((size_t)bit_of(shape, shape->width, shape->height) / 8 + sizeof(uint64_t), 1);
    if (!shape->filled) return false;
    for (const Member *member = members; member < members + count; member++) {
        const int bit = bit_of(shape, member->column, member->row);
        shape->filled[bit / 8] |= (uint8_t)(1 << bit % 8);
    }
    size_t outer = 1;
    for (const Member *member = members; member < members + count; member++)
        outer += is_outer(shape, member);
    shape->rim = malloc(outer * (sizeof *shape->rim + sizeof *shape->rim_members));
    if (!shape->rim) return false;
    shape->rim_members = (uint16_t *)(shape->rim + outer);

    Fixed inertia = 0, farthest = 0;
    for (const Member *member = members; member < members + count; member++) {
        const Vec arm = shape_arm(shape, member);
        inertia += (vec_dot(arm, arm) + ONE / 6) / COARSE * member->weight;
        farthest = max_int64(farthest, vec_dot(arm, arm));
        shape->rim_members[shape->rim_count] = (uint16_t)(member - members);
        shape->rim[shape->rim_count] = arm;
        shape->rim_count += is_outer(shape, member);
    }
    shape->radius = round ? to_fixed(shape->width + shape->height) / 4
                          : square_root((uint64_t)farthest * ONE) + ONE * 3 / 4;
    const Fixed gyration = square_root((uint64_t)(inertia / shape->mass) * COARSE * ONE);
    shape->gyration = max_int64(gyration, shape->radius / 4);
    if (round || count == shape->width * shape->height) return true;
    return find_chambers(shape, members, count) && find_leaders(shape, members, count);
}

void shape_free(BodyShape *shape) {
    free(shape->filled);
    free(shape->rim);
    free(shape->chambers);
}
