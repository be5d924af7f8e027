#include "core/bodies/enclosure.h"

#include "core/bodies/cargo.h"
#include "core/bodies/hold.h"
#include "core/bodies/outline.h"
#include "core/bodies/sheet.h"

#include <limits.h>

enum {
    MARGIN = 3,
    MAX_DENT = 3, // how far a member may be pushed in by what the body leans on
    SHIFT_RANGE = 2,
    // In cells of distance, for the choice of a member to fill a gap.
    COST_OF_SPARE = 8,
    COST_OF_NEEDED = 4 * MAX_BODY_SIDE,
};

typedef struct {
    World *world;
    Body *body;
    MovingCell *moving; // a cell of the sheet holds one more than its index in this
    Sheet sheet;
    ShapeMap map;
    int sides[4];
    int walls; // the cells beside the holds, each of which takes a member
} Enclosure;

static Hold *hold_for(const Enclosure *plan, int chamber) {
    return hold_of(plan->world, hold_in(plan->body, chamber));
}

static bool is_own_hold(const Enclosure *plan, Point at) {
    const int hold = hold_at(plan->world, at);
    return hold && body_of(plan->world, hold_of(plan->world, hold)->body) == plan->body;
}

// A cell is blocked if it is another's, or the body could only get there through a wall.
static void mark_blocked(Enclosure *plan) {
    const World *world = plan->world;
    const Body *body = plan->body;
    Sheet *sheet = &plan->sheet;
    const int size = sheet->area.width * sheet->area.height;
    EACH_SHEET_PLACE(sheet, i, at) {
        const bool solid = phase_at(world, at) == TRAIT_SOLID;
        const bool twice =
            world->edges == EDGES_WRAP &&
            !point_equal(at, cell_near(world, (Point){wrap_x(world, at.x), at.y}, body->drawn.at));
        sheet->cells[i].number =
            twice || !sheet_is_inner(sheet, at) || (solid && is_wall(world, at));
        sheet->cells[i].blocked = (solid && body_of(world, owner_at(world, at)) != body) ||
                                  (hold_at(world, at) && !is_own_hold(plan, at));
    }
    sheet->search++;
    EACH_MEMBER(body, member)
    sheet_spread(sheet, sheet_index(sheet, cell_near(world, place_of(member), body->drawn.at)));
    for (int i = 0; i < size; i++) {
        sheet->cells[i].blocked |= !sheet->cells[i].search;
        sheet->cells[i].number = 0;
    }
}

static bool open_sheet(Enclosure *plan) {
    const Body *body = plan->body;
    Rect area = {0};
    for (int i = 0; i < body->count; i++)
        area = rect_including(rect_including(area, plan->moving[i].to),
                              cell_near(plan->world, place_of(&body->members[i]), body->drawn.at));
    // The flat sides of a box may have to swell into the points of a diamond.
    const int swelling =
        body->cargo.items.end > body->cargo.items.first ? min_int(area.width, area.height) / 6 : 0;
    if (!sheet_open(plan->world, rect_grown(area, MARGIN + swelling), &plan->sheet)) return false;
    const int width = plan->sheet.area.width;
    memcpy(plan->sides, (int[]){-1, 1, -width, width}, sizeof plan->sides);
    mark_blocked(plan);
    return true;
}

static bool is_hold_wall(const SheetCell *cell) {
    return !cell->chamber && cell->beside;
}

// Adds a cell to the hold of a chamber or, with 0, takes it out.
static void set_chamber(Enclosure *plan, int index, int chamber) {
    SheetCell *cell = &plan->sheet.cells[index];
    const int change = chamber ? 1 : -1;
    if (!cell->blocked) hold_for(plan, chamber ? chamber : cell->chamber)->room += change;
    cell->chamber = (uint8_t)chamber;
    if (cell->beside) plan->walls -= change;
    for (int i = 0; i < 4; i++) {
        SheetCell *next = cell + plan->sides[i];
        plan->walls -= is_hold_wall(next);
        next->beside = (uint8_t)(next->beside + change);
        plan->walls += is_hold_wall(next);
    }
}

static bool touches_other_chamber(const Enclosure *plan, int index, int chamber) {
    for (int i = 0; i < 4; i++) {
        const int other = plan->sheet.cells[index + plan->sides[i]].chamber;
        if (other && other != chamber) return true;
    }
    return false;
}

static bool can_be_walled(const Enclosure *plan, int index) {
    for (int i = 0; i < 4; i++) {
        const SheetCell *next = &plan->sheet.cells[index + plan->sides[i]];
        if (next->blocked && !next->chamber) return false;
    }
    return true;
}

// Gives each hold the cells that its chamber covers, less those that could not be walled in. Lists
// them in the queue, and returns how many there were.
static int lay_out_holds(Enclosure *plan) {
    Sheet *sheet = &plan->sheet;
    int count = 0;
    for (int chamber = 1; chamber <= plan->body->shape.chamber_count; chamber++)
        hold_for(plan, chamber)->room = 0;
    EACH_SHEET_PLACE(sheet, i, at) {
        const int chamber = outline_chamber_at(&plan->map, at);
        if (!chamber || hold_for(plan, chamber)->is_hub || !sheet_is_inner(sheet, at) ||
            touches_other_chamber(plan, i, chamber) ||
            (sheet->cells[i].blocked && !is_own_hold(plan, at)))
            continue;
        set_chamber(plan, i, chamber);
        sheet->queue[count++] = i;
    }
    for (int before = -1, removed = 0; before < removed;) {
        before = removed;
        for (int i = 0; i < count; i++) {
            const int index = sheet->queue[i];
            if (!sheet->cells[index].chamber || can_be_walled(plan, index)) continue;
            set_chamber(plan, index, 0);
            removed++;
        }
    }
    return count;
}

static int distance_from_middle(const Enclosure *plan, int index) {
    return manhattan_distance(sheet_place(&plan->sheet, index), cell_of(plan->body->pose.at));
}

// A diagonal wall is longer than its cells, so it has too few to stand upright. The corners of its
// hold are cut off until it has enough.
static void cut_corners(Enclosure *plan, int count) {
    const Sheet *sheet = &plan->sheet;
    for (int far = sheet->area.width + sheet->area.height; far && plan->walls > plan->body->count;
         far--)
        for (int i = 0; i < count && plan->walls > plan->body->count; i++) {
            const int index = sheet->queue[i];
            const SheetCell *cell = &sheet->cells[index];
            if (cell->chamber && !cell->blocked && cell->beside < 3 &&
                distance_from_middle(plan, index) >= far)
                set_chamber(plan, index, 0);
        }
}

static bool is_cramped(const Hold *hold) {
    return hold->room < hold_need(hold);
}

static int count_cramped(const Enclosure *plan) {
    int count = 0;
    for (int chamber = 1; chamber <= plan->body->shape.chamber_count; chamber++)
        count += is_cramped(hold_for(plan, chamber));
    return count;
}

// Moves the wall at one cell outward, if the hold behind it is cramped.
static bool bulge(Enclosure *plan, int index) {
    const SheetCell *cell = &plan->sheet.cells[index];
    int chamber = 0;
    for (int i = 0; i < 4; i++) chamber = max_int(chamber, cell[plan->sides[i]].chamber);
    if (!is_cramped(hold_for(plan, chamber)) || touches_other_chamber(plan, index, chamber) ||
        !can_be_walled(plan, index))
        return false;
    const int covered = outline_chamber_at(&plan->map, sheet_place(&plan->sheet, index));
    if (covered && covered != chamber) return false;
    set_chamber(plan, index, chamber);
    if (plan->walls <= plan->body->count) return true;
    set_chamber(plan, index, 0);
    return false;
}

// A turned or dented hold may have a few cells fewer than it did, so its walls give: first where
// they are deepest in it, a layer at a time. False if they cannot.
static bool make_room(Enclosure *plan) {
    Sheet *sheet = &plan->sheet;
    for (bool grew = true; grew && count_cramped(plan);) {
        int count = 0;
        for (int i = 0; i < sheet->area.width * sheet->area.height; i++)
            if (is_hold_wall(&sheet->cells[i])) sheet->queue[count++] = i;
        grew = false;
        for (int beside = 4; beside > 0 && !grew; beside--)
            for (int i = 0; i < count; i++) {
                const SheetCell *cell = &sheet->cells[sheet->queue[i]];
                if (is_hold_wall(cell) && cell->beside >= beside)
                    grew |= bulge(plan, sheet->queue[i]);
            }
    }
    return !count_cramped(plan);
}

static bool is_placed(const Enclosure *plan, int member) {
    return plan->sheet.cells[sheet_index(&plan->sheet, plan->moving[member].to)].number ==
           member + 1;
}

static void place(Enclosure *plan, int member, int index) {
    if (is_placed(plan, member))
        plan->sheet.cells[sheet_index(&plan->sheet, plan->moving[member].to)].number = 0;
    plan->sheet.cells[index].number = member + 1;
    plan->moving[member].to = sheet_place(&plan->sheet, index);
}

static bool is_vacant(const SheetCell *cell) {
    return !cell->number && !cell->chamber && !cell->blocked;
}

// Best is a member that has no place, and then one whose loss opens no gap.
static int choose_member(const Enclosure *plan, Point gap) {
    int best = 0, best_cost = INT_MAX;
    for (int i = 0; i < plan->body->count; i++) {
        int cost = manhattan_distance(plan->moving[i].to, gap);
        if (cost >= best_cost) continue;
        if (is_placed(plan, i)) {
            const int index = sheet_index(&plan->sheet, plan->moving[i].to);
            if (is_hold_wall(&plan->sheet.cells[index])) continue;
            cost += sheet_groups_at(&plan->sheet, index) == 1 ? COST_OF_SPARE : COST_OF_NEEDED;
        }
        if (cost < best_cost) best = i, best_cost = cost;
    }
    return best;
}

// The nearest vacant cell that touches the body. -1 if there is none within `limit`.
static int find_vacant(const Enclosure *plan, Point from, int limit) {
    const Sheet *sheet = &plan->sheet;
    for (int far = 1; far <= limit; far++)
        for (int i = 0; i < 4 * far; i++) {
            const Vec way = vec_rotate_quarters((Vec){far - i / 4, i / 4}, i + 1);
            const Point at = point_offset(from, (int)way.x, (int)way.y);
            if (!sheet_is_inner(sheet, at) || !is_vacant(&sheet->cells[sheet_index(sheet, at)]))
                continue;
            for (int side = 0; side < 4; side++)
                if (sheet->cells[sheet_index(sheet, at) + plan->sides[side]].number)
                    return sheet_index(sheet, at);
        }
    return -1;
}

static bool place_members(Enclosure *plan) {
    Sheet *sheet = &plan->sheet;
    const int count = plan->body->count;
    for (int i = 0; i < count; i++) {
        SheetCell *cell = &sheet->cells[sheet_index(sheet, plan->moving[i].to)];
        if (is_vacant(cell)) cell->number = i + 1;
    }
    for (int i = 0; i < count; i++)
        if (sheet->cells[sheet_index(sheet, plan->moving[i].to)].blocked &&
            !sheet_is_free_near(sheet, plan->moving[i].to, MAX_DENT))
            return false;
    for (int i = 0; i < sheet->area.width * sheet->area.height; i++)
        if (is_hold_wall(&sheet->cells[i]) && !sheet->cells[i].number)
            place(plan, choose_member(plan, sheet_place(sheet, i)), i);
    for (int i = 0; i < count; i++) {
        if (is_placed(plan, i)) continue;
        const int index = find_vacant(plan, plan->moving[i].to, sheet->area.width);
        if (index < 0) return false;
        place(plan, i, index);
    }
    return true;
}

static bool fit_turned(Enclosure *plan) {
    Bodies *bodies = plan->world->bodies;
    const int count = lay_out_holds(plan), size = plan->sheet.area.width * plan->sheet.area.height;
    cut_corners(plan, count);
    if (plan->walls > plan->body->count || !make_room(plan) || !place_members(plan) ||
        !RESERVE(plan->world, bodies->hold_cells, size))
        return false;
    cargo_seal(plan->world, plan->body, false);
    plan->body->cargo.cells.first = bodies->hold_cells.count;
    for (int i = 0; i < size; i++)
        if (plan->sheet.cells[i].chamber)
            bodies->hold_cells.items[bodies->hold_cells.count++] = (HoldCell){
                sheet_place(&plan->sheet, i), hold_in(plan->body, plan->sheet.cells[i].chamber)};
    plan->body->cargo.cells.end = bodies->hold_cells.count;
    plan->body->drawn = plan->body->pose;
    return true;
}

static bool is_open(const Sheet *sheet, Point at, Point shift) {
    at = point_offset(at, shift.x, shift.y);
    return rect_holds(sheet->area, at) && !sheet->cells[sheet_index(sheet, at)].blocked;
}

static bool can_shift(const Enclosure *plan, Point shift) {
    const Body *body = plan->body;
    EACH_MEMBER(body, member) {
        if (!is_open(&plan->sheet, cell_near(plan->world, place_of(member), body->drawn.at), shift))
            return false;
    }
    EACH_HOLD_CELL(plan->world, body, cell) {
        if (!is_open(&plan->sheet, cell->at, shift)) return false;
    }
    return true;
}

// Moves the cells as they lie, as far toward the pose as they can go.
static bool fit_shifted(Enclosure *plan) {
    Body *body = plan->body;
    const Point wanted =
        cell_of(vec_add(vec_sub(body->pose.at, body->drawn.at), (Vec){HALF, HALF}));
    Point shift = {0, 0};
    for (int dy = -SHIFT_RANGE; dy <= SHIFT_RANGE; dy++)
        for (int dx = -SHIFT_RANGE; dx <= SHIFT_RANGE; dx++) {
            const Point tried = point_offset(wanted, dx, dy);
            if (manhattan_distance(tried, wanted) < manhattan_distance(shift, wanted) &&
                can_shift(plan, tried))
                shift = tried;
        }
    if (!shift.x && !shift.y) return false;
    for (int i = 0; i < body->count; i++)
        plan->moving[i].to = point_offset(
            cell_near(plan->world, place_of(&body->members[i]), body->drawn.at), shift.x, shift.y);
    cargo_seal(plan->world, body, false);
    EACH_HOLD_CELL(plan->world, body, cell) cell->at = point_offset(cell->at, shift.x, shift.y);
    body->drawn.at = vec_add(body->drawn.at, (Vec){to_fixed(shift.x), to_fixed(shift.y)});
    return true;
}

bool enclosure_fit(World *world, Body *body, MovingCell *moving) {
    Enclosure plan = {world, body, moving, .map = outline_map(body, body->pose)};
    if (!open_sheet(&plan) || !(fit_turned(&plan) || fit_shifted(&plan))) return false;
    cargo_seal(world, body, true);
    return true;
}
