#include "core/gas/piston.h"

#include "core/bodies/grid.h"
#include "core/bodies/hinge.h"
#include "core/bodies/push.h"
#include "core/bodies/sheet.h"
#include "core/gas/liquid.h"

enum {
    // From here on a pocket resists any body, and not only a close-fitting one.
    WORKING_PRESSURE = ATMOSPHERE / 16,
    PISTON_FRICTION = ATMOSPHERE / 16, // against a cell a tick, so that it does not bounce for ever
    // Up to this speed it has none, or the loss of it would wake a body that has just fallen
    // asleep.
    CREEP = AMOUNT_FULL / 48,
    MANY_BODIES = 1000,
    SMALLEST_PISTON = 16, // cells, among so many
};

// The first of the sides that bare_sides has given.
static PocketFace face_of(const Member *member, unsigned sides) {
    const Point out = point_around((Point){0, 0}, __builtin_ctz(sides));
    return (PocketFace){member->x + out.x, member->y + out.y, -out.x, -out.y, NULL};
}

#define EACH_BARE_SIDE(world, body, member, sides)                                                 \
    EACH_MEMBER(body, member)                                                                      \
    for (unsigned(sides) = bare_sides(world, place_of(member)); sides; (sides) &= (sides)-1)

static Point pressed_cell(PocketFace face) {
    return (Point){face.x + face.dx, face.y + face.dy};
}

// The first cell along a line that no body has.
static Point past_bodies(const World *world, Point cell, int dx, int dy) {
    for (int i = 0; i < MAX_BODY_SIDE && owner_at(world, cell) != GROUND; i++)
        cell = point_offset(cell, dx, dy);
    return cell;
}

bool face_is_backed(const World *world, PocketFace face) {
    return is_wall(world, past_bodies(world, pressed_cell(face), face.dx, face.dy));
}

static bool is_bore(const World *world, Point cell) {
    return is_wall(world, cell) && owner_at(world, cell) == GROUND;
}

// Is a face at one end of a row of one body's cells that reaches from wall to wall?
static bool spans_a_bore(const World *world, PocketFace face, int body) {
    const Point along = {abs(face.dy), abs(face.dx)};
    Point cell = pressed_cell(face);
    if (!is_bore(world, point_offset(cell, -along.x, -along.y))) return false;
    for (int i = 0; i < MAX_BODY_SIDE && owner_at(world, cell) == body; i++)
        cell = point_offset(cell, along.x, along.y);
    return is_bore(world, cell);
}

// Notes a body in each sealed pocket that it touches, and lists it once for each.
static void find_contacts(World *world, int body) {
    EACH_BARE_SIDE(world, body_of(world, body), member, sides) {
        const PocketFace face = face_of(member, sides);
        Pocket *pocket = pocket_at(world, face.x, face.y);
        if (!is_sealed(pocket)) continue;
        PocketBodies *bodies = &pocket->bodies;
        if (bodies->last != body) {
            if (!GAS_ADD(world, world->gas->contacts, (PocketContact){pocket, body})) return;
            bodies->count++;
            bodies->last = body;
        }
        if (bodies->piston != body && spans_a_bore(world, face, body)) bodies->piston = body;
    }
}

static bool is_working(const Pocket *pocket) {
    return abs(pocket->state.pressure) >= WORKING_PRESSURE;
}

static bool is_crevice(const Pocket *pocket) {
    return pocket->volume < LEAST_VOLUME && !pocket->bodies.piston;
}

// Cells that touch are airtight, but real things that touch are not. So the space under a leaning
// plank or within a pile must not act as a spring, while that under a piston or a bell must.
static bool holds_against_bodies(const Pocket *pocket) {
    return pocket->bodies.piston || is_working(pocket) ||
           (pocket->surface && pocket->bodies.count == 1);
}

// The pocket at a cell beside a body, or the one that presses on the liquid there. Only a pocket
// that touches the body is of interest, and its liquid stands no higher than the body's top.
// The ways up from its faces soon meet, so a cell of the sheet notes the first face to come by.
static Pocket *pocket_over(const World *world, Sheet *sheet, Point at) {
    const Rect area = sheet->area;
    const int face = world->gas->faces.count;
    do {
        if (!rect_holds(area, at)) continue;
        SheetCell *cell = &sheet->cells[sheet_index(sheet, at)];
        if (cell->number) return world->gas->faces.items[cell->number - 1].pocket;
        cell->number = face + 1;
    } while (at.y < area.y + area.height && liquid_step_up(world, &at, area.width));
    return pocket_at(world, at.x, at.y);
}

// Lists the bare faces of a body, each with the pocket that is over it.
static void list_faces(World *world, const Body *body) {
    Sheet sheet;
    if (!sheet_open(world, body_bounds(body, 2), &sheet)) return;
    EACH_BARE_SIDE(world, body, member, sides) {
        PocketFace face = face_of(member, sides);
        face.pocket = pocket_over(world, &sheet, (Point){face.x, face.y});
        if (!GAS_ADD(world, world->gas->faces, face)) return;
    }
}

// Adds the faces of a body on which there is a pocket that has chosen it.
static void add_pressed_faces(World *world, int body) {
    Gas *gas = world->gas;
    int kept = gas->faces.count;
    list_faces(world, body_of(world, body));
    for (int i = kept; i < gas->faces.count; i++) {
        const PocketFace face = gas->faces.items[i];
        Pocket *pocket = face.pocket;
        if (!pocket || pocket->bodies.pressed != body || face_is_backed(world, face)) continue;
        gas->faces.items[kept++] = face;
        Point velocity = {0};
        bodies_velocity_at(world, face.x + face.dx, face.y + face.dy, &velocity);
        pocket->bodies.swept -= (velocity.x * face.dx + velocity.y * face.dy) * (AMOUNT_FULL / 256);
        pocket->bodies.faces++;
    }
    gas->faces.count = kept;
}

// The crowd is ground to any slight pressure, and the crevices of a pile leak.
static bool presses(const Pocket *pocket, const Body *body) {
    if (is_crevice(pocket)) return false;
    if (body->crowd.state) return is_working(pocket);
    return pocket->state.pressure || holds_against_bodies(pocket);
}

static void take_stroke(World *world, Pocket *pocket) {
    PocketBodies *bodies = &pocket->bodies;
    if (holds_against_bodies(pocket)) {
        pocket_compress(world, pocket, bodies->swept, bodies->faces * PISTON_CUSHION);
        const int64_t speed = dead_zone(bodies->swept / bodies->faces, CREEP);
        bodies->friction = (int)(speed * PISTON_FRICTION / AMOUNT_FULL);
    }
    bodies->faces = 0;
}

// Whether any pocket could press on the crowd, or act by how many bodies touch it.
static bool crowd_matters(const Gas *gas) {
    for (int i = 0; i < gas->pockets.count; i++) {
        const Pocket *pocket = &gas->pockets.items[i];
        if (is_sealed(pocket) && (is_working(pocket) || (pocket->surface && !is_crevice(pocket))))
            return true;
    }
    return false;
}

// Among a great many bodies, those of the crowd are ground to gas, unless they may be of a machine.
static bool is_rubble(const Bodies *bodies, const Body *body) {
    return bodies->count > MANY_BODIES && !body->joints.pinned &&
           (body->count < SMALLEST_PISTON || body_is_hollow(body));
}

void pistons_press(World *world) {
    Gas *gas = world->gas;
    if (!world->bodies || !gas->sealed_count) return;
    gas->contacts.count = gas->faces.count = 0;
    const bool with_crowd = crowd_matters(gas);
    if (with_crowd) hinges_find_pinned(world);
    EACH_BODY(world, index, body) {
        if (body_can_be_pinned(body) &&
            (!body->crowd.state || (with_crowd && !is_rubble(world->bodies, body))))
            find_contacts(world, index);
    }
    for (int i = 0; i < gas->contacts.count;) {
        const int body = gas->contacts.items[i].body;
        bool is_pressed = false;
        for (; i < gas->contacts.count && gas->contacts.items[i].body == body; i++) {
            Pocket *pocket = gas->contacts.items[i].pocket;
            if (!presses(pocket, body_of(world, body))) continue;
            pocket->bodies.pressed = body;
            is_pressed = true;
        }
        if (is_pressed) add_pressed_faces(world, body);
    }
    gas->cells_pressed += gas->contacts.count + gas->faces.count;
    for (int i = 0; i < gas->faces.count; i++) {
        const PocketFace face = gas->faces.items[i];
        if (face.pocket->bodies.faces) take_stroke(world, face.pocket);
        bodies_press(world, face.x + face.dx, face.y + face.dy, face.dx, face.dy,
                     face.pocket->state.pressure + face.pocket->bodies.friction);
    }
    for (int i = 0; i < gas->contacts.count; i++) {
        PocketBodies *bodies = &gas->contacts.items[i].pocket->bodies;
        if (bodies->piston) bodies_guide(world, bodies->piston);
        *bodies = (PocketBodies){0};
    }
}
