#include "core/bodies/cargo.h"

#include "core/bodies/displace.h"
#include "core/bodies/grid.h"
#include "core/bodies/hull.h"
#include "core/bodies/sheet.h"
#include "core/bodies/vacancy.h"

enum { GAPING_PARTS = 4 };

static bool is_between_walls(const Hull *hull, Point at) {
    const CellRange row = hull->rows[at.y - hull->area.y],
                    column = hull->columns[at.x - hull->area.x];
    return row.first < at.x && at.x < row.last && column.first < at.y && at.y < column.last;
}

// Whether a cell is surely not in a pocket between the body and something that it leans on.
static bool is_well_inside(const World *world, const Body *body, const Hull *hull, Point at) {
    if (!is_between_walls(hull, at)) return false;
    bool leans = false;
    for (int i = 0; i < AROUND_COUNT; i += 2) {
        const Point beside = point_around(at, i);
        leans |= phase_at(world, beside) == TRAIT_SOLID &&
                 body_of(world, owner_at(world, beside)) != body;
    }
    if (!leans) return true;
    const Vec arm =
        vec_unrotate(vec_sub(cell_centre(at), body->drawn.at), rotation_of(body->drawn.angle));
    const Vec local = vec_add(arm, body->shape.centre);
    return min_int64(local.x, local.y) > ONE && local.x < to_fixed(body->shape.width - 1) &&
           local.y < to_fixed(body->shape.height - 1);
}

// Adds the cells inside a body to Bodies.sealed, from the lowest up. Other solids count as its
// walls, as one may stand where a cell of the body should be.
static void find_inside(World *world, const Body *body) {
    Hull hull;
    Sheet sheet;
    hull_trace(world, body, HULL_MARGIN, &hull);
    if (!sheet_open(world, hull.area, &sheet)) return;
    const int size = hull.area.width * hull.area.height;
    for (int i = 0; i < size; i++) {
        const Point at = sheet_place(&sheet, i);
        sheet.cells[i].number = phase_at(world, at) == TRAIT_SOLID;
    }
    // If a thin wall has a gap for a tick, the load may trickle out, but must not be left behind.
    const int walled_in = sheet_mark_outside(&sheet);
    const bool gapes = body->shape.box && walled_in * GAPING_PARTS <
                                              body->shape.width * body->shape.height - body->count;
    sheet.search++;
    for (int i = 0; i < size; i++) {
        if (sheet.cells[i].number) continue;
        if (gapes && is_between_walls(&hull, sheet_place(&sheet, i)))
            sheet.cells[i].search = sheet.search;
        else if (!sheet.cells[i].search &&
                 is_well_inside(world, body, &hull, sheet_place(&sheet, i)))
            sheet_spread(&sheet, i);
    }
    for (int i = 0; i < size; i++)
        if (sheet.cells[i].search == sheet.search && in_world(world, sheet_place(&sheet, i)))
            (void)APPEND(world, world->bodies->sealed, sheet_place(&sheet, i));
}

// Takes the loose matter out of the cells of Bodies.sealed from `first` on.
static void take_out(World *world, int index, int first) {
    Bodies *bodies = world->bodies;
    for (int i = first; i < bodies->sealed.count; i++) {
        const Point at = bodies->sealed.items[i];
        if (phase_at(world, at) == TRAIT_AIR || owner_at(world, at) == OWNER_SEALED ||
            !APPEND(world, bodies->cargo, (CargoCell){at, get_at(world, at), index}))
            continue;
        set_at(world, at, (Cell){0});
    }
}

void cargo_lift(World *world, int index) {
    Bodies *bodies = world->bodies;
    BodyCargo *cargo = &body_of(world, index)->cargo;
    cargo->first = bodies->cargo.count;
    find_inside(world, body_of(world, index));
    take_out(world, index, 0);
    bodies->sealed.count = 0;
    cargo->count = bodies->cargo.count - cargo->first;
    // Liquid spreads into whatever room it is given, so it counts by its amount.
    int amount = 0;
    for (int i = cargo->first; i < bodies->cargo.count; i++) {
        const Cell *cell = &bodies->cargo.items[i].cell;
        amount +=
            world->materials.of[cell->kind].phase == PHASE_LIQUID ? cell->amount : AMOUNT_FULL;
    }
    cargo->room = round_up(amount, AMOUNT_FULL) / AMOUNT_FULL;
}

static bool is_sealed_air(const World *world, Point at) {
    return owner_at(world, at) == OWNER_SEALED && phase_at(world, at) == TRAIT_AIR;
}

static void put_back(World *world, CargoCell *cargo, Point at) {
    set_at(world, at, cargo->cell);
    cargo->cell = (Cell){0};
}

// Pours what it can of a liquid into the part-full cells of the same inside.
static void top_up(World *world, CargoCell *cargo, int first) {
    if (world->materials.of[cargo->cell.kind].phase != PHASE_LIQUID) return;
    for (int i = first; i < world->bodies->sealed.count && cargo->cell.kind; i++) {
        Cell cell = get_at(world, world->bodies->sealed.items[i]);
        const int poured = min_int(cargo->cell.amount, AMOUNT_FULL - cell.amount);
        if (cell.kind != cargo->cell.kind || !poured) continue;
        cell.amount = (uint16_t)(cell.amount + poured);
        set_at(world, world->bodies->sealed.items[i], cell);
        cargo->cell.amount = (uint16_t)(cargo->cell.amount - poured);
        if (!cargo->cell.amount) cargo->cell = (Cell){0};
    }
}

void cargo_stow(World *world, int index) {
    Bodies *bodies = world->bodies;
    const Body *body = body_of(world, index);
    const int first = bodies->sealed.count;
    int lowest = first;
    find_inside(world, body);
    take_out(world, index, lowest);
    for (int i = lowest; i < bodies->sealed.count; i++)
        *owner_slot(world, bodies->sealed.items[i]) = OWNER_SEALED;
    for (int i = body->cargo.first; i < body->cargo.first + body->cargo.count; i++)
        if (is_sealed_air(world, bodies->cargo.items[i].from))
            put_back(world, &bodies->cargo.items[i], bodies->cargo.items[i].from);
    for (int i = body->cargo.first; i < body->cargo.first + body->cargo.count; i++) {
        CargoCell *cargo = &bodies->cargo.items[i];
        if (!cargo->cell.kind) continue;
        while (lowest < bodies->sealed.count && !is_sealed_air(world, bodies->sealed.items[lowest]))
            lowest++;
        if (lowest == bodies->sealed.count) {
            top_up(world, cargo, first);
            continue;
        }
        Point at;
        if (!vacancy_sealed(world, cargo->from, &at)) at = bodies->sealed.items[lowest];
        body_give_speed(body, &cargo->cell);
        put_back(world, cargo, at);
    }
}

void cargo_unseal(World *world) {
    Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->sealed.count; i++)
        *owner_slot(world, bodies->sealed.items[i]) = GROUND;
    bodies->sealed.count = bodies->cargo.count = 0;
}
