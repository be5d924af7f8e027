#include "core/bodies/outline.h"

#include "core/bodies/grid.h"
#include "core/bodies/sheet.h"

enum {
    LEVEL = ONE / 3, // a tilt that moves no cell farther does not show
    SKEW = ONE * 3 / 4,
    MAX_SEAM = 2,

    // How much of a cell of the grid the turned shape covers.
    COVER_FULL = 256,
    COVER_WORTH_FILLING = COVER_FULL * 2 / 5,
    COVER_GAIN = COVER_FULL / 16, // the least that is worth a move
    // How many cells of the outline are searched for one to spare.
    NEAR_SEARCH = 48,
    FAR_SEARCH = 1024,
    SHEET_MARGIN = 3,
    TIDYING_PASSES = 4, // while a wall still has a gap
    BULGING_PASSES = 4,
    MAX_BULGE = 3,
    SPARE_ROOM = 2, // for corners that the ground makes useless
};

// A rotation as three shears, each of which slides whole rows or columns: no two cells meet, and
// no hole opens.
typedef struct {
    int quarters;
    Fixed first, upward, last;
} Shears;

static Shears shears_of(const Body *body) {
    if (body->structure != STRUCTURE_BLOCK) return (Shears){0};
    const int quarters = nearest_quarter(body->pose.angle);
    const Vec turn = vec_rotate_quarters(body->rotation, -quarters);
    if (fixed_mul(llabs(turn.y), body->shape.radius) < LEVEL) return (Shears){quarters, 0, 0, 0};
    // Two roundings along a row fray the outline, so the last shear does as much of the first's
    // work as it can without visibly skewing the body.
    const Fixed across = -fixed_div(turn.y, ONE + turn.x);
    const Fixed spared =
        clamp_abs(across, fixed_div(SKEW, fixed_mul(llabs(turn.y), body->shape.radius)));
    return (Shears){quarters, across - spared, turn.y, across + spared};
}

static inline Point target_of(const Body *body, const Shears *shears, const Member *member) {
    const Vec at = body->pose.at, middle = cell_centre((Point){member->column, member->row});
    const Vec arm = vec_rotate_quarters(vec_sub(middle, body->shape.centre), shears->quarters);
    const Fixed x = arm.x + to_fixed(fixed_floor(fixed_mul(shears->first, arm.y) + HALF));
    const int row = fixed_floor(at.y + arm.y + fixed_mul(shears->upward, x));
    return (Point){fixed_floor(at.x + x + fixed_mul(shears->last, to_fixed(row) + HALF - at.y)),
                   row};
}

// A thin wall that was turned cell by cell would open at the seams, so each keeps to its leader.
static Point close_seam(Point target, Point leader) {
    const Point kept = {clamp_int(target.x, leader.x - 1, leader.x + 1),
                        clamp_int(target.y, leader.y - 1, leader.y + 1)};
    return manhattan_distance(target, kept) <= MAX_SEAM ? kept : target;
}

typedef struct {
    Sheet sheet;
    const Body *body;
    MovingCell *moving; // a cell of the sheet holds one more than its index in this
    int around[AROUND_COUNT];
} Outline;

static int cover_at(Outline *outline, int index) {
    SheetCell *cell = &outline->sheet.cells[index];
    if (cell->cover) return cell->cover;
    const Body *body = outline->body;
    const Vec arm = vec_sub(cell_centre(sheet_place(&outline->sheet, index)), body->pose.at);
    const Vec at =
        vec_sub(vec_add(vec_unrotate(arm, body->rotation), body->shape.centre), (Vec){HALF, HALF});
    const Point low = cell_of(at);
    const Vec part = {at.x - to_fixed(low.x), at.y - to_fixed(low.y)};
    Fixed rows[2];
    for (int i = 0; i < 2; i++) {
        const uint32_t bits = shape_row(&body->shape, low.x, low.y + i);
        rows[i] = (bits & 1 ? ONE - part.x : 0) + (bits & 2 ? part.x : 0);
    }
    return cell->cover =
               1 + (int)((rows[0] + fixed_mul(rows[1] - rows[0], part.y)) * COVER_FULL / ONE);
}

static int groups_at(const Outline *outline, int index) {
    unsigned filled = 0;
    for (int i = 0; i < AROUND_COUNT; i++)
        filled |= (unsigned)(outline->sheet.cells[index + outline->around[i]].number != 0) << i;
    return groups_around(filled);
}

static void place(Outline *outline, int index, int number) {
    outline->sheet.cells[index].number = number;
    outline->moving[number - 1].to = sheet_place(&outline->sheet, index);
}

// The nearest cell along the outline that has less than `cover`, and whose loss would open no gap.
// -1 if there is none.
static int find_spare(Outline *outline, int gap, int cover, int limit) {
    Sheet *sheet = &outline->sheet;
    int count = 0;
    sheet->queue[count++] = gap;
    sheet->cells[gap].search = ++sheet->search;
    for (int next = 0; next < count && count < limit; next++) {
        for (int i = 0; i < AROUND_COUNT; i++) {
            const int index = sheet->queue[next] + outline->around[i];
            SheetCell *cell = &sheet->cells[index];
            if (!cell->number || cell->search == sheet->search) continue;
            cell->search = sheet->search;
            cell->from = sheet->queue[next];
            const int groups = groups_at(outline, index);
            if (groups == 1 && cover_at(outline, index) < cover) return index;
            if (groups || !next) sheet->queue[count++] = index;
        }
    }
    return -1;
}

// Each member between the gap and the spare cell moves one step, so none is far from its place.
static void fill_gap(Outline *outline, int gap) {
    SheetCell *cells = outline->sheet.cells;
    const int cover = cover_at(outline, gap);
    if (cover < COVER_WORTH_FILLING) return;
    const int width = outline->sheet.area.width;
    const bool notch = (cells[gap - 1].number && cells[gap + 1].number) ||
                       (cells[gap - width].number && cells[gap + width].number);
    const bool leaks = (notch || groups_at(outline, gap) > 1) &&
                       (outline->body->shape.closed || cover > COVER_FULL / 2);
    cells[gap].number = -1;
    int spare = find_spare(outline, gap, cover - COVER_GAIN, NEAR_SEARCH);
    if (spare < 0 && leaks) spare = find_spare(outline, gap, COVER_FULL * 3 / 4, FAR_SEARCH);
    cells[gap].number = 0;
    if (spare < 0) return;
    int number = cells[spare].number;
    cells[spare].number = 0;
    for (int index = spare; index != gap;) {
        index = cells[index].from;
        const int next = cells[index].number;
        place(outline, index, number);
        number = next;
    }
}

// A member that close_seam has put on another takes the best cell beside it.
static void place_beside(Outline *outline, int number) {
    const int index = sheet_index(&outline->sheet, outline->moving[number - 1].to);
    int best = -1;
    for (int i = 0; i < AROUND_COUNT; i++) {
        const int beside = index + outline->around[i];
        if (!outline->sheet.cells[beside].number &&
            (best < 0 || cover_at(outline, beside) > cover_at(outline, best)))
            best = beside;
    }
    if (best >= 0) place(outline, best, number);
}

static bool draw_targets(World *world, Outline *outline) {
    const int count = outline->body->count;
    Rect box = {0};
    for (int i = 0; i < count; i++) box = rect_including(box, outline->moving[i].to);
    box = (Rect){box.x - SHEET_MARGIN, box.y - SHEET_MARGIN, box.width + 2 * SHEET_MARGIN,
                 box.height + 2 * SHEET_MARGIN};
    Sheet *sheet = &outline->sheet;
    if (!sheet_open(world, box, sheet)) return false;
    for (int i = 0; i < AROUND_COUNT; i++)
        outline->around[i] = sheet_index(sheet, point_around((Point){box.x, box.y}, i));
    for (int i = count; i > 0; i--)
        sheet->cells[sheet_index(sheet, outline->moving[i - 1].to)].number = i;
    for (int i = 1; i <= count; i++)
        if (sheet->cells[sheet_index(sheet, outline->moving[i - 1].to)].number != i)
            place_beside(outline, i);
    return true;
}

// The shears leave notches and spurs. This moves the spurs into the notches.
static void tidy(Outline *outline) {
    const Sheet *sheet = &outline->sheet;
    const int width = sheet->area.width;
    for (int y = 1; y < sheet->area.height - 1; y++) {
        for (int index = y * width + 1; index < (y + 1) * width - 1; index++) {
            const SheetCell *cell = &sheet->cells[index];
            if (!cell->number &&
                (cell[-1].number || cell[1].number || cell[-width].number || cell[width].number))
                fill_gap(outline, index);
        }
    }
}

static bool is_outside(const Sheet *sheet, int index) {
    return !sheet->cells[index].number && sheet->cells[index].search == sheet->search;
}

static bool is_walled_in(const Sheet *sheet, int index) {
    return !sheet->cells[index].number && sheet->cells[index].search != sheet->search;
}

static bool is_free_outside(const World *world, const Sheet *sheet, int index) {
    const Point at = sheet_place(sheet, index);
    const Rect area = sheet->area;
    return rect_holds((Rect){area.x + 1, area.y + 1, area.width - 2, area.height - 2}, at) &&
           is_outside(sheet, index) && !is_wall(world, at);
}

// The nearest cell outside that a member can be left in. -1 if there is none close by.
static int find_outside(const World *world, Outline *outline, int from) {
    const Sheet *sheet = &outline->sheet;
    const Point centre = sheet_place(sheet, from);
    for (int reach = 1; reach <= MAX_BULGE; reach++) {
        int best = -1;
        for (int i = 0; i < (2 * reach + 1) * (2 * reach + 1); i++) {
            const Point at =
                point_offset(centre, i % (2 * reach + 1) - reach, i / (2 * reach + 1) - reach);
            const int index = sheet_index(sheet, at);
            if (rect_holds(sheet->area, at) && is_free_outside(world, sheet, index) &&
                (best < 0 || cover_at(outline, index) > cover_at(outline, best)))
                best = index;
        }
        if (best >= 0) return best;
    }
    return -1;
}

// Moves a cell of the wall outward, if it has just so many sides on the outside and one within.
static bool bulge(const World *world, Outline *outline, int index, int open_sides) {
    Sheet *sheet = &outline->sheet;
    int outside = 0, inside = 0, to = -1;
    for (int i = 0; i < AROUND_COUNT; i += 2) {
        const int beside = index + outline->around[i];
        inside += is_walled_in(sheet, beside);
        if (is_outside(sheet, beside)) outside++, to = beside;
    }
    if (!inside || outside != open_sides) return false;
    if (!outside) to = find_outside(world, outline, index);
    if (to < 0 || !is_free_outside(world, sheet, to)) return false;
    place(outline, to, sheet->cells[index].number);
    sheet->cells[index] = (SheetCell){0};
    return true;
}

// A turned box may hold a few cells fewer than it did, so its walls give. False if they cannot.
static bool make_room(const World *world, Outline *outline, int cargo, int spare) {
    Sheet *sheet = &outline->sheet;
    const int size = sheet->area.width * sheet->area.height;
    int room = sheet_mark_outside(sheet);
    // The ground stands in for the members that would be in it.
    for (int index = 0; room && index < size; index++) {
        const int number = sheet->cells[index].number;
        if ((!number && is_outside(sheet, index)) || !is_wall(world, sheet_place(sheet, index)))
            continue;
        const int to = number ? find_outside(world, outline, index) : -1;
        if (to >= 0) place(outline, to, number);
        room -= to < 0;
        sheet->cells[index].number = -1;
    }
    for (int pass = 0; room && pass < BULGING_PASSES; pass++)
        for (int index = 0; room < cargo + spare && index < size; index++)
            room += sheet->cells[index].number > 0 && bulge(world, outline, index, pass % 2);
    return room >= cargo;
}

// Moves the cells as they lie, without turning them, unless that would leave some outside the
// limits.
static void keep_last_outline(const World *world, const Body *body, Rect limits,
                              MovingCell *moving) {
    Vec sum = {0};
    for (int i = 0; i < body->count; i++)
        sum = vec_add(sum, vec_between(world, cell_centre(place_of(&body->members[i])),
                                       cell_centre(moving[i].to)));
    const Point shift = cell_of((Vec){sum.x / body->count + HALF, sum.y / body->count + HALF});
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < body->count; i++) {
            const Point from =
                cell_near(world, place_of(&body->members[i]), cell_centre(moving[i].to));
            const Point to = point_offset(from, shift.x, shift.y);
            if (!rect_holds(limits, to)) return;
            if (pass) moving[i].to = to;
        }
    }
}

void outline_find_targets(World *world, const Body *body, int cargo, MovingCell *moving) {
    const Shears shears = shears_of(body);
    for (int i = 0; i < body->count; i++) {
        const Member *member = &body->members[i];
        moving[i].to = target_of(body, &shears, member);
        if (member->leader) moving[i].to = close_seam(moving[i].to, moving[i - member->leader].to);
    }
    Outline outline = {.body = body, .moving = moving};
    if (!(shears.upward || cargo) || !draw_targets(world, &outline)) return;
    if (shears.upward) tidy(&outline);
    for (int pass = 1;
         cargo && pass < TIDYING_PASSES && 2 * sheet_mark_outside(&outline.sheet) < cargo; pass++)
        tidy(&outline);
    if (cargo && !make_room(world, &outline, cargo, shears.upward ? SPARE_ROOM : 0))
        keep_last_outline(world, body, outline.sheet.area, moving);
}
