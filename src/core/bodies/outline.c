#include "core/bodies/outline.h"

#include "core/bodies/grid.h"
#include "core/bodies/sheet.h"

enum {
    LEVEL = ONE / 3,  // a tilt that moves no cell farther does not show
    STEADY = ONE / 8, // nor does a smaller move, so a body on a boundary does not flicker
    SKEW = ONE * 3 / 4,
    LONG_AFLOAT = 600, // ticks
    MAX_SEAM = 2,

    // How much of a cell of the grid the turned shape covers.
    COVER_FULL = 256,
    COVER_WORTH_FILLING = COVER_FULL * 2 / 5,
    COVER_GAIN = COVER_FULL / 16, // the least that is worth a move
    // How many cells of the outline are searched for one to spare.
    NEAR_SEARCH = 48,
    FAR_SEARCH = 1024,
    SHEET_MARGIN = 3,
};

// A rotation as three shears, each of which slides whole rows or columns: no two cells meet, and
// no hole opens.
typedef struct {
    int quarters;
    Fixed first, upward, last;
} Shears;

// `turn` is the rotation from the nearest quarter.
static bool is_level(const Body *body, Vec turn) {
    return fixed_mul(llabs(turn.y), body->shape.radius) < LEVEL;
}

static Shears shears_of(const Body *body) {
    if (body->structure != STRUCTURE_BLOCK) return (Shears){0};
    const int quarters = nearest_quarter(body->pose.angle);
    const Vec turn = vec_rotate_quarters(body->rotation, -quarters);
    if (is_level(body, turn)) return (Shears){quarters, 0, 0, 0};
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
            const int groups = sheet_groups_at(&outline->sheet, index);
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
    const bool leaks = (notch || sheet_groups_at(&outline->sheet, gap) > 1) &&
                       (outline->body->shape.chamber_count || cover > COVER_FULL / 2);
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
    box = rect_grown(box, SHEET_MARGIN);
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

void outline_find_targets(World *world, const Body *body, MovingCell *moving) {
    const Shears shears = shears_of(body);
    for (int i = 0; i < body->count; i++) {
        const Member *member = &body->members[i];
        moving[i].to = target_of(body, &shears, member);
        if (member->leader) moving[i].to = close_seam(moving[i].to, moving[i - member->leader].to);
    }
    Outline outline = {.body = body, .moving = moving};
    if (shears.upward && draw_targets(world, &outline)) tidy(&outline);
}

bool outline_is_steady(const World *world, const Body *body) {
    // Each time that a floating body crosses a row it pumps its pool, which could keep it bobbing.
    if (body->forces.afloat && body->sleep.awake_ticks > LONG_AFLOAT)
        return body_distance(world, body, body->drawn, body->pose) <= HALF;
    // A strand must follow closely to have no gaps.
    const Fixed steady = body_is_strand(body) ? STEADY / 8 : body_is_jammed(body) ? HALF : STEADY;
    return body->sleep.home_ticks > 1 &&
           body_distance(world, body, body->drawn, body->pose) <= steady;
}

ShapeMap outline_map(const Body *body, Pose pose) {
    const int quarters = nearest_quarter(pose.angle);
    const Vec rotation = rotation_of(pose.angle);
    const bool level = is_level(body, vec_rotate_quarters(rotation, -quarters));
    // The least step up and right makes a cell on a boundary round as it does in target_of.
    return (ShapeMap){&body->shape, vec_add(pose.at, (Vec){1, 1}),
                      level ? vec_rotate_quarters((Vec){ONE, 0}, quarters) : rotation};
}
