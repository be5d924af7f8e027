#include "room/claims.h"

typedef struct ClaimRun {
    StrokeId strokes[CHANGE_WIDTH];
    uint16_t looks[CHANGE_WIDTH];
} ClaimRun;

// What tells a cell from one that has taken its place. Heat and speed change where it stands.
static uint16_t look_of(Cell cell) {
    return (uint16_t)(cell.kind << 8 | cell.shade);
}

static int run_of(const Claims *claims, Point cell) {
    return cell.y * claims->across + cell.x / CHANGE_WIDTH;
}

const StrokeId *claims_get_run(const Claims *claims, Point cell) {
    const ClaimRun *run = claims->runs ? claims->runs[run_of(claims, cell)] : NULL;
    return run ? run->strokes : NULL;
}

StrokeId claims_get(const Claims *claims, Point cell) {
    const StrokeId *run = claims_get_run(claims, cell);
    return run ? run[cell.x % CHANGE_WIDTH] : 0;
}

static ClaimRun *make_run(Claims *claims, const World *world, Point cell) {
    if (!claims->runs) {
        claims->across = round_up(world_width(world), CHANGE_WIDTH) / CHANGE_WIDTH;
        claims->runs = calloc((size_t)claims->across * world_height(world), sizeof(ClaimRun *));
        if (!claims->runs) return NULL;
        changes_take(&claims->changes, world,
                     (Rect){0, 0, 1, 1}); // from now on it follows this world
    }
    const int place = run_of(claims, cell);
    if (!claims->runs[place] && LIST_ADD(claims->used, place)) {
        claims->runs[place] = calloc(1, sizeof(ClaimRun));
        claims->used.count -= !claims->runs[place];
    }
    return claims->runs[place];
}

bool claims_set(Claims *claims, const World *world, Point cell, StrokeId stroke) {
    ClaimRun *run = make_run(claims, world, cell);
    if (!run) return false;
    run->strokes[cell.x % CHANGE_WIDTH] = stroke;
    run->looks[cell.x % CHANGE_WIDTH] = look_of(world_get(world, cell.x, cell.y));
    return true;
}

// False if no claim is left in it.
static bool update_run(ClaimRun *run, const World *world, Rect area) {
    Cell cells[CHANGE_WIDTH];
    bool claimed = false;
    world_get_row(world, area.x, area.y, area.width, cells);
    for (int i = 0; i < area.width; i++) {
        if (run->looks[i] != look_of(cells[i])) run->strokes[i] = 0;
        claimed |= run->strokes[i] != 0;
    }
    return claimed;
}

void claims_update(Claims *claims, const World *world) {
    for (int i = claims->used.count - 1; i >= 0; i--) {
        const int place = claims->used.items[i], x = place % claims->across * CHANGE_WIDTH;
        const Rect area = {x, place / claims->across, min_int(CHANGE_WIDTH, world_width(world) - x),
                           1};
        if (!changes_take(&claims->changes, world, area) ||
            update_run(claims->runs[place], world, area))
            continue;
        free(claims->runs[place]);
        claims->runs[place] = NULL;
        claims->used.items[i] = claims->used.items[--claims->used.count];
    }
}

void claims_clear(Claims *claims) {
    for (int i = 0; i < claims->used.count; i++) free(claims->runs[claims->used.items[i]]);
    free(claims->runs);
    free(claims->used.items);
    changes_close(&claims->changes);
    *claims = (Claims){0};
}
