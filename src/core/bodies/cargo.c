#include "core/bodies/cargo.h"

#include "core/bodies/hinge.h"
#include "core/bodies/hold.h"
#include "core/bodies/outline.h"
#include "core/bodies/sheet.h"
#include "core/bodies/vacancy.h"

enum { HUB_SIDE = 5 }; // of the square round a pin that its hub is in

#define EACH_CARGO(bodies, body, item)                                                             \
    for (int item##_index = (body)->cargo.items.first; item##_index < (body)->cargo.items.end;     \
         item##_index++)                                                                           \
        for (CargoCell * (item) = &(bodies)->cargo.items[item##_index]; item; (item) = NULL)

// Lists the cells that a body's own wall in, from the lowest up. Each space is the hold of the
// chamber that it was drawn for; one that only rounding has closed is no hold.
static void find_holds(World *world, Body *body) {
    Bodies *bodies = world->bodies;
    Rect area = {0};
    EACH_MEMBER(body, member)
    area = rect_including(area, cell_near(world, place_of(member), body->drawn.at));
    Sheet sheet;
    body->cargo.cells.first = body->cargo.cells.end = bodies->hold_cells.count;
    if (!sheet_open(world, rect_grown(area, 1), &sheet)) return;
    EACH_MEMBER(body, member)
    sheet.cells[sheet_index(&sheet, cell_near(world, place_of(member), body->drawn.at))].number = 1;
    sheet.search++;
    sheet_spread(&sheet, 0);
    const ShapeMap map = outline_map(body, body->drawn);
    const int size = sheet.area.width * sheet.area.height;
    for (int i = 0; i < size; i++) {
        if (sheet.cells[i].number || sheet.cells[i].search) continue;
        const int chamber = outline_chamber_at(&map, sheet_place(&sheet, i));
        sheet.search = 1 + chamber;
        if (chamber && !hold_of(world, hold_in(body, chamber))->is_hub) sheet_spread(&sheet, i);
    }
    for (int i = 0; i < size; i++)
        if (sheet.cells[i].search > 1 && in_world(world, sheet_place(&sheet, i)))
            (void)APPEND(
                world, bodies->hold_cells,
                (HoldCell){sheet_place(&sheet, i), hold_in(body, sheet.cells[i].search - 1)});
    body->cargo.cells.end = bodies->hold_cells.count;
}

void cargo_seal(World *world, const Body *body, bool sealed) {
    EACH_HOLD_CELL(world, body, cell) {
        if (in_world(world, cell->at))
            *hold_slot(world, cell->at) = (uint16_t)(sealed ? cell->hold : NO_HOLD);
    }
}

static bool is_loose(const World *world, Point at) {
    return in_world(world, at) && phase_at(world, at) != TRAIT_AIR &&
           phase_at(world, at) != TRAIT_SOLID;
}

static void take_out(World *world, Point at, int hold, int body) {
    if (APPEND(world, world->bodies->cargo, (CargoCell){at, get_at(world, at), hold, body}))
        set_at(world, at, (Cell){0});
}

static void count_in(const World *world, const CargoCell *cargo) {
    Hold *hold = hold_of(world, cargo->hold);
    if (!hold->liquid && world->materials.of[cargo->cell.kind].phase == PHASE_LIQUID)
        hold->liquid = cargo->cell.kind;
    if (cargo->cell.kind == hold->liquid)
        hold->amount += cargo->cell.amount;
    else
        hold->others++;
    hold->cells++;
}

// Puts the cargo of a body back where it was, and frees its holds.
static void release(World *world, Body *body) {
    EACH_CARGO(world->bodies, body, cargo) {
        set_at(world, cargo->from, cargo->cell);
        cargo->cell = (Cell){0};
    }
    cargo_seal(world, body, false);
    body->cargo = (BodyCargo){0};
}

// A cell is in one hold at most. So a body with another closed one in it takes that as cargo, or
// gives way to it if it has no other. False if it gives way.
static bool settle_nesting(World *world, const Body *body) {
    bool laden = false, nested = false;
    EACH_HOLD_CELL(world, body, cell) {
        laden |= is_loose(world, cell->at);
        nested |= hold_at(world, cell->at) != NO_HOLD;
    }
    if (!nested || !laden) return !nested;
    EACH_HOLD_CELL(world, body, cell) {
        const int inner = hold_at(world, cell->at);
        if (inner) release(world, body_of(world, hold_of(world, inner)->body));
    }
    return true;
}

static int chamber_size(const BodyShape *shape, int chamber) {
    int size = 0;
    for (int i = 0; i < shape->width * shape->height; i++) size += shape->chambers[i] == chamber;
    return size;
}

// A hinge stays put as a wheel turns round it, so the hole that it fills cannot be kept tight.
// Returns how many such holes there are.
static int find_hubs(const World *world, const Body *body) {
    const BodyShape *shape = &body->shape;
    int count = 0;
    for (int number = body->joints.first_pin; number;) {
        const Pin *pin = &world->bodies->pins.items[number - 1];
        const Point axis = cell_of(vec_add(pin->at, shape->centre));
        for (int i = 0, last = 0; i < HUB_SIDE * HUB_SIDE; i++) {
            const Point cell =
                point_offset(axis, i % HUB_SIDE - HUB_SIDE / 2, i / HUB_SIDE - HUB_SIDE / 2);
            const int chamber = shape_chamber_at(shape, cell);
            if (!chamber || chamber == last) continue;
            Hold *hold = hold_of(world, hold_in(body, last = chamber));
            if (hold->is_hub ||
                chamber_size(shape, chamber) > 2 * body_of(world, pin->hinge)->count)
                continue;
            hold->is_hub = true;
            count++;
        }
        number = pin->next;
    }
    return count;
}

static void lift(World *world, int index) {
    Bodies *bodies = world->bodies;
    Body *body = body_of(world, index);
    const int chambers = body->shape.chamber_count;
    if (bodies->holds.count + chambers > MAX_HOLDS || !RESERVE(world, bodies->holds, chambers))
        return;
    // Its cells are counted from the side of a wrapped edge that its pose is on.
    body->drawn.at = vec_sub(body->pose.at, vec_between(world, body->drawn.at, body->pose.at));
    body->cargo.first_hold = bodies->holds.count + 1;
    for (int i = 0; i < chambers; i++)
        bodies->holds.items[bodies->holds.count++] = (Hold){.body = index};
    const bool closed = find_hubs(world, body) < chambers;
    if (closed) find_holds(world, body);
    if (!closed || !settle_nesting(world, body)) {
        body->cargo = (BodyCargo){0};
        return;
    }
    cargo_seal(world, body, true);
    body->cargo.items.first = bodies->cargo.count;
    EACH_HOLD_CELL(world, body, cell) {
        if (is_loose(world, cell->at)) take_out(world, cell->at, cell->hold, index);
    }
    body->cargo.items.end = bodies->cargo.count;
    EACH_CARGO(bodies, body, cargo) count_in(world, cargo);
}

void cargo_lift(World *world) {
    Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->awake.count; i++) {
        const Body *body = body_of(world, bodies->awake.items[i]);
        if (body->shape.chamber_count && (body->nearby.count || !outline_is_steady(world, body)))
            (void)APPEND(world, bodies->vessels,
                         (Ranked){body->shape.width * body->shape.height, bodies->awake.items[i]});
    }
    // An inner body comes before the one that it is in.
    ranked_sort(bodies->vessels.items, bodies->vessels.count);
    for (int i = 0; i < bodies->vessels.count; i++) {
        Ranked *vessel = &bodies->vessels.items[i];
        const Body *body = body_of(world, vessel->index);
        lift(world, vessel->index);
        vessel->rank = -body->pose.at.x * sign_of(body->velocity.x / (CELL_PER_TICK / 2)) -
                       body->pose.at.y * (body->velocity.y > CELL_PER_TICK / 2 ? 1 : -1);
    }
    // Of several that go one way, the foremost must move first.
    ranked_sort(bodies->vessels.items, bodies->vessels.count);
}

// Pours liquid from cell to cell, until each hold has room for all of its cells.
static void pack_liquid(World *world, const Body *body) {
    EACH_CARGO(world->bodies, body, cargo) {
        Hold *hold = hold_of(world, cargo->hold);
        if (hold->cells <= hold->room || cargo->cell.kind != hold->liquid) continue;
        Cell *cell = &cargo->cell, *last = hold->part_full ? &hold->part_full->cell : NULL;
        if (last) {
            const int poured = min_int(cell->amount, AMOUNT_FULL - last->amount);
            last->amount = (uint16_t)(last->amount + poured);
            cell->amount = (uint16_t)(cell->amount - poured);
        }
        if (!cell->amount) {
            *cell = (Cell){0};
            hold->cells--;
        } else if (cell->amount < AMOUNT_FULL) {
            hold->part_full = cargo;
        }
    }
}

static bool is_vacant(const World *world, Point at, int hold) {
    return hold_at(world, at) == hold && phase_at(world, at) == TRAIT_AIR;
}

// False if the only room is beyond an open edge, or a body has had to take it.
static bool find_room(World *world, const Body *body, const CargoCell *cargo, Point *found) {
    Hold *hold = hold_of(world, cargo->hold);
    const HoldCell *cells = world->bodies->hold_cells.items;
    if (vacancy_nearby(world, cell_centre(cargo->from), TRAIT_AIR, cargo->hold, found)) return true;
    for (hold->lowest = max_int(hold->lowest, body->cargo.cells.first);
         hold->lowest < body->cargo.cells.end; hold->lowest++)
        if (is_vacant(world, *found = cells[hold->lowest].at, cargo->hold)) return true;
    return false;
}

static void put_back(World *world, CargoCell *cargo, Point at) {
    set_at(world, at, cargo->cell);
    cargo->cell = (Cell){0};
}

static void stow(World *world, int index) {
    const Body *body = body_of(world, index);
    for (int chamber = 1; chamber <= body->shape.chamber_count; chamber++)
        hold_of(world, hold_in(body, chamber))->room = 0;
    EACH_HOLD_CELL(world, body, cell) {
        if (is_loose(world, cell->at)) take_out(world, cell->at, NO_HOLD, index);
        hold_of(world, cell->hold)->room += is_vacant(world, cell->at, cell->hold);
    }
    pack_liquid(world, body);
    EACH_CARGO(world->bodies, body, cargo) {
        if (cargo->cell.kind && is_vacant(world, cargo->from, cargo->hold))
            put_back(world, cargo, cargo->from);
    }
    EACH_CARGO(world->bodies, body, cargo) {
        Point at;
        if (!cargo->cell.kind || !find_room(world, body, cargo, &at)) continue;
        body_give_speed(body, &cargo->cell);
        put_back(world, cargo, at);
    }
}

void cargo_stow(World *world) {
    for (int i = 0; i < world->bodies->vessels.count; i++) {
        const int index = world->bodies->vessels.items[i].index;
        if (body_of(world, index)->cargo.first_hold) stow(world, index);
    }
}

void cargo_unseal(World *world) {
    Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->vessels.count; i++) {
        Body *body = body_of(world, bodies->vessels.items[i].index);
        cargo_seal(world, body, false);
        body->cargo = (BodyCargo){0};
    }
    bodies->vessels.count = bodies->holds.count = 0;
    bodies->hold_cells.count = bodies->cargo.count = 0;
}
