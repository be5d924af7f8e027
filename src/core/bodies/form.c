// The form of a body: what follows from its members, wherever they are.
#include "core/bodies/grid.h"

static Vec unturned_arm(const Form *form, const Member *member) {
    return minus(middle_of((Point){member->column, member->row}), form->centre);
}

static void find_centre(Body *body) {
    Form *form = &body->form;
    Vec moment = {0};
    EACH_MEMBER(body, member) {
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

// Whether it is in no square of four.
static bool is_thin(const Form *form, const Member *member) {
    const int left = member->column - 1, row = member->row;
    const uint32_t level = form_row(form, left, row);
    const uint32_t above = level & form_row(form, left, row + 1);
    const uint32_t below = level & form_row(form, left, row - 1);
    return !(((above & above >> 1) | (below & below >> 1)) & 3);
}

// Members are in the order that a flood found them, so each touches an earlier one.
static bool find_leaders(World *world, Body *body) {
    const Form *form = &body->form;
    const int stride = form->width + 2;
    int *numbers = calloc((size_t)stride * (form->height + 2), sizeof *numbers);
    if (!numbers) return note_no_memory(world);
    for (int i = 0; i < body->count; i++) {
        Member *member = &body->members[i];
        int *here = &numbers[(member->row + 1) * stride + member->column + 1];
        *here = i + 1;
        if (!is_thin(form, member)) continue;
        for (int around = 0; around < 9; around++) {
            const int number = here[(around / 3 - 1) * stride + around % 3 - 1];
            if (number) member->leader = (uint16_t)max_int(member->leader, *here - number);
        }
    }
    free(numbers);
    return true;
}

bool body_shape(World *world, Body *body) {
    enum { COARSE = 1 << 10 }; // keeps the moment of the largest body in range
    Form *form = &body->form;
    find_centre(body);
    form->filled = calloc((size_t)row_bytes(form) * form->height + sizeof(uint64_t), 1);
    if (!form->filled) return note_no_memory(world);
    EACH_MEMBER(body, member)
    form->filled[member->row * row_bytes(form) + member->column / 8] |=
        (uint8_t)(1 << member->column % 8);
    size_t outer = 1;
    EACH_MEMBER(body, member)
    outer += is_outer(form, member);
    form->rim = malloc(outer * sizeof *form->rim);
    if (!form->rim) return note_no_memory(world);

    Fixed inertia = 0, farthest = 0;
    EACH_MEMBER(body, member) {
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
    return !body_is_hollow(body) || find_leaders(world, body);
}

Vec body_arm(const Body *body, const Member *member) {
    return turned(unturned_arm(&body->form, member), body->turn);
}
