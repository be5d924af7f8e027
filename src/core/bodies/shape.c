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

static int row_bytes(const BodyShape *shape) {
    return (shape->width + 7) / 8;
}

uint32_t shape_row(const BodyShape *shape, int column, int row) {
    if (row < 0 || row >= shape->height || column <= -32 || column >= shape->width) return 0;
    const int first = max_int(column, 0);
    uint64_t bits;
    memcpy(&bits, shape->filled + row * row_bytes(shape) + first / 8, sizeof bits);
    bits = bits >> first % 8 & (((uint64_t)1 << min_int(shape->width - first, 32)) - 1);
    return (uint32_t)(bits << (first - column));
}

static bool is_filled(const BodyShape *shape, int column, int row) {
    return shape->filled[row * row_bytes(shape) + column / 8] >> column % 8 & 1;
}

static bool is_outer(const BodyShape *shape, const Member *member) {
    const int left = member->column - 1, row = member->row;
    return (shape_row(shape, left, row) & 7) != 7 ||
           !(shape_row(shape, left, row - 1) & shape_row(shape, left, row + 1) & 2);
}

// Whether it is in no square of four.
static bool is_thin(const BodyShape *shape, const Member *member) {
    const int left = member->column - 1, row = member->row;
    const uint32_t level = shape_row(shape, left, row);
    const uint32_t above = level & shape_row(shape, left, row + 1);
    const uint32_t below = level & shape_row(shape, left, row - 1);
    return !(((above & above >> 1) | (below & below >> 1)) & 3);
}

// Members are in the order that a flood found them, so each touches an earlier one.
static bool find_leaders(const BodyShape *shape, Member *members, int count) {
    const int stride = shape->width + 2;
    int *numbers = calloc((size_t)stride * (shape->height + 2), sizeof *numbers);
    if (!numbers) return false;
    for (int i = 0; i < count; i++) {
        Member *member = &members[i];
        int *here = &numbers[(member->row + 1) * stride + member->column + 1];
        *here = i + 1;
        if (!is_thin(shape, member)) continue;
        for (int around = 0; around < 9; around++) {
            const int number = here[(around / 3 - 1) * stride + around % 3 - 1];
            if (number) member->leader = (uint16_t)max_int(member->leader, *here - number);
        }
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
    shape->filled = calloc((size_t)row_bytes(shape) * shape->height + sizeof(uint64_t), 1);
    if (!shape->filled) return false;
    for (const Member *member = members; member < members + count; member++)
        shape->filled[member->row * row_bytes(shape) + member->column / 8] |=
            (uint8_t)(1 << member->column % 8);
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
        if (!is_outer(shape, member)) continue;
        shape->rim_members[shape->rim_count] = (uint16_t)(member - members);
        shape->rim[shape->rim_count++] = arm;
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
