// The set of bodies, and the geometry of one.
#include "core/bodies/grid.h"

bool bodies_open(World *world) {
    if (world->bodies) return true;
    Bodies *bodies = world->bodies = calloc(1, sizeof *bodies);
    if (bodies) bodies->owners = calloc((size_t)world->width * world->height, sizeof(uint16_t));
    if (bodies && bodies->owners && APPEND(world, bodies->all, (Body){0})) return true;
    bodies_close(world);
    return note_no_memory(world);
}

void bodies_close(World *world) {
    Bodies *bodies = world->bodies;
    if (!bodies) return;
    for (int index = 0; index < bodies->all.count; index++) body_free(body_of(world, index));
    void *blocks[] = {bodies->all.items,
                      bodies->ties.items,
                      bodies->pushes.items,
                      bodies->owners,
                      bodies->awake.items,
                      bodies->neighbours.items,
                      bodies->contacts[0].items,
                      bodies->contacts[1].items,
                      bodies->pulls.items,
                      bodies->carried.items,
                      bodies->loose.items,
                      bodies->piece.items,
                      bodies};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
    world->bodies = NULL;
}

void body_free(Body *body) {
    free(body->members);
    free(body->form.filled);
    free(body->form.rim);
    *body = (Body){0};
}

static Vec unturned_arm(const Form *form, const Member *member) {
    return minus(middle_of((Point){member->column, member->row}), form->centre);
}

static void find_centre(Body *body) {
    Form *form = &body->form;
    Vec moment = {0};
    for (const Member *member = body->members; member < body->members + body->count; member++) {
        form->width = max_int(form->width, member->column + 1);
        form->height = max_int(form->height, member->row + 1);
        form->mass += member->weight;
        moment.x += member->weight * (fixed_of(member->column) + HALF);
        moment.y += member->weight * (fixed_of(member->row) + HALF);
    }
    const int64_t mass = fixed_max(form->mass, 1);
    form->centre = (Vec){moment.x / mass, moment.y / mass};
}

static int row_bytes(const Form *form) {
    return (form->width + 7) / 8;
}

uint32_t form_row(const Form *form, int column, int row) {
    if (row < 0 || row >= form->height || column <= -32 || column >= form->width) return 0;
    const int first = max_int(column, 0);
    uint64_t bits;
    memcpy(&bits, form->filled + row * row_bytes(form) + first / 8, sizeof bits);
    bits = bits >> first % 8 & (((uint64_t)1 << min_int(form->width - first, 32)) - 1);
    return (uint32_t)(bits << (first - column));
}

static bool is_outer(const Form *form, const Member *member) {
    const int left = member->column - 1, row = member->row;
    return (form_row(form, left, row) & 7) != 7 ||
           !(form_row(form, left, row - 1) & form_row(form, left, row + 1) & 2);
}

bool body_shape(World *world, Body *body) {
    enum { COARSE = 1 << 10 }; // keeps the moment of the largest body in range
    Form *form = &body->form;
    find_centre(body);
    const Member *end = body->members + body->count;
    form->filled = calloc((size_t)row_bytes(form) * form->height + sizeof(uint64_t), 1);
    if (!form->filled) return note_no_memory(world);
    for (const Member *member = body->members; member < end; member++)
        form->filled[member->row * row_bytes(form) + member->column / 8] |=
            (uint8_t)(1 << member->column % 8);
    size_t outer = 1;
    for (const Member *member = body->members; member < end; member++)
        outer += is_outer(form, member);
    form->rim = malloc(outer * sizeof *form->rim);
    if (!form->rim) return note_no_memory(world);

    Fixed inertia = 0, farthest = 0;
    for (const Member *member = body->members; member < end; member++) {
        const Vec arm = unturned_arm(form, member);
        inertia += (dot(arm, arm) + ONE / 6) / COARSE * member->weight;
        farthest = fixed_max(farthest, dot(arm, arm));
        if (is_outer(form, member)) form->rim[form->rim_count++] = arm;
    }
    form->radius = body->structure == STRUCTURE_BLOCK
                       ? square_root((uint64_t)farthest * ONE) + ONE * 3 / 4
                       : fixed_of(form->width + form->height) / 4;
    const Fixed gyration = square_root((uint64_t)(inertia / form->mass) * COARSE * ONE);
    form->gyration = fixed_max(gyration, form->radius / 4);
    body->turn = turn_of(body->pose.angle);
    return true;
}

bool bodies_are_full(World *world) {
    Bodies *bodies = world->bodies;
    int *slot = &bodies->first_free;
    while (*slot < bodies->all.count && (*slot == GROUND || body_of(world, *slot)->structure))
        ++*slot;
    return *slot > MAX_BODIES;
}

int body_add(World *world, Body body) {
    Bodies *bodies = world->bodies;
    if (bodies_are_full(world) || !RESERVE(world, bodies->all, 1)) return GROUND;
    const int index = bodies->first_free;
    bodies->all.count = max_int(bodies->all.count, index + 1);
    bodies->all.items[index] = body;
    for (int i = 0; i < body.count; i++)
        *owner_slot(world, place_of(&body.members[i])) = (uint16_t)index;
    return index;
}

Vec body_arm(const Body *body, const Member *member) {
    return turned(unturned_arm(&body->form, member), body->turn);
}

Vec body_velocity_at(const Body *body, Vec arm) {
    const Vec around = scaled(left_of(arm), over(body->velocity.spin, body->form.gyration));
    return (Vec){body->velocity.x + around.x, body->velocity.y + around.y};
}

Fixed body_speed(const Body *body, Motion motion) {
    const Fixed straight = extent_of((Vec){motion.x, motion.y});
    if (body->structure != STRUCTURE_BLOCK || !motion.spin) return straight;
    return straight + llabs(motion.spin) * body->form.radius / body->form.gyration;
}

Fixed body_distance(const World *world, const Body *body, Pose pose) {
    const Fixed angle = llabs(body->pose.angle - pose.angle) % FULL_TURN;
    return extent_of(way_between(world, pose.at, body->pose.at)) +
           times(fixed_min(angle, FULL_TURN - angle), body->form.radius);
}

Rect body_bounds(const Body *body, int margin) {
    const Vec half = {fixed_of(body->form.width) / 2, fixed_of(body->form.height) / 2};
    const Vec middle = plus(body->pose.at, turned(minus(half, body->form.centre), body->turn));
    const Fixed cosine = llabs(body->turn.x), sine = llabs(body->turn.y);
    const Vec reach = {dot(half, (Vec){cosine, sine}) - HALF,
                       dot(half, (Vec){sine, cosine}) - HALF};
    const Point low = cell_of(minus(middle, reach)), high = cell_of(plus(middle, reach));
    return (Rect){low.x - margin, low.y - margin, high.x - low.x + 1 + 2 * margin,
                  high.y - low.y + 1 + 2 * margin};
}
