// Rules for things that fly: fireworks and rockets.
#include "core/air/blast.h"
#include "core/rules/deferred.h"
#include "core/rules/rule.h"

// Is there air at that place, and a straight way to it, one side at a time?
static bool is_in_sight(const RuleContext *ctx, Offset to) {
    if (!ctx_is_free(ctx, to)) return false;
    for (Offset at = HERE; at.x != to.x || at.y != to.y;) {
        if (abs(to.x - at.x) > abs(to.y - at.y))
            at.x += sign_of(to.x);
        else
            at.y += sign_of(to.y);
        if (!ctx_in_world(ctx, at) || ctx_phase(ctx, at) == PHASE_SOLID) return false;
    }
    return true;
}

static int8_t star_speed(RuleContext *ctx, int speed) {
    return (int8_t)clamp_int(speed + (int)ctx_random(ctx, 5) - 2, -SPEED_MAX, SPEED_MAX);
}

// A ball of stars in one shade, each as fast as it is far from the middle, so that it swells.
static void burst(DeferredChange *change) {
    enum { RADIUS = 4, COST = 8 };
    RuleContext *ctx = &change->ctx;
    if (blast_must_wait(ctx->world)) return;
    blast_count(ctx->world, COST);
    const Kind stars = behaviour_kind(change->behaviour, 0);
    const uint8_t shade = (uint8_t)ctx_random(ctx, SHADES);
    const int speed = change->behaviour->numbers[0];
    for (Offset at = {0, -RADIUS}; at.y <= RADIUS; at.y++)
        for (at.x = -RADIUS; at.x <= RADIUS; at.x++) {
            if (at.x * at.x + at.y * at.y > RADIUS * (RADIUS + 1) || !is_in_sight(ctx, at))
                continue;
            Cell star = ctx_fresh(ctx, at, stars);
            star.shade = shade;
            star.vx = star_speed(ctx, at.x * speed / RADIUS);
            star.vy = star_speed(ctx, at.y * speed * 3 / 2 / RADIUS); // it fades sooner
            ctx_set(ctx, at, star);
        }
    ctx_put(ctx, HERE, stars);
}

// Leaps most of the way to the sky, leaving a trail, and bursts when it stops rising.
static bool soar(RuleContext *ctx, const Behaviour *behaviour) {
    Cell cell = ctx_get(ctx, HERE);
    ctx_stay_awake(ctx);
    if (cell.aux) {
        const int height = (ctx->world->height - ctx->y) * (50 + (int)ctx_random(ctx, 30)) / 100;
        cell.vy = (int8_t)min_int((int)square_root((uint32_t)(2 * SPEED_UNIT * height)), SPEED_MAX);
        cell.vx = (int8_t)((int)ctx_random(ctx, 9) - 4);
        cell.aux = 0;
        ctx_set(ctx, HERE, cell);
    } else if (cell.vy <= SPEED_UNIT / 4) {
        deferred_add(ctx, burst, behaviour, 0);
    } else if (ctx_is_free(ctx, BELOW)) {
        ctx_put(ctx, BELOW, behaviour_kind(behaviour, 1));
    }
    return false;
}

static bool can_copy(const RuleContext *ctx, Offset at) {
    const Kind kind = ctx_kind(ctx, at);
    return kind != KIND_AIR && kind != ctx->kind && ctx_in_world(ctx, at) &&
           ctx_material(ctx, at)->strength < UNBREAKABLE;
}

// Turns into another material at the touch of anything that it can copy, which it then holds.
static bool launch(RuleContext *ctx, const Behaviour *behaviour) {
    const unsigned sides =
        ctx_where(ctx, SIDES, can_copy) & ~ctx_matching(ctx, SIDES, behaviour->materials[0]);
    Offset side;
    if (!ctx_pick(ctx, sides, &side) || !ctx_chance(ctx, behaviour->chance)) return false;
    Cell cell = ctx_fresh(ctx, HERE, behaviour_kind(behaviour, 0));
    cell.holds = ctx_kind(ctx, side);
    cell.aux = (uint16_t)(cell.aux * DIRECTIONS + 1 + ctx_random(ctx, 3));
    ctx_set(ctx, HERE, cell);
    return true;
}

static bool can_fly(const RuleContext *ctx, Offset at, Kind trail) {
    const Kind kind = ctx_kind(ctx, at);
    const Phase phase = ctx_phase(ctx, at);
    return ctx_in_world(ctx, at) && !ctx_corner_is_blocked(ctx, at) &&
           (phase == PHASE_GAS || (kind == trail && phase != PHASE_SOLID));
}

// Its aux is its life times DIRECTIONS, plus its direction.
static void fly_on(DeferredChange *change) {
    RuleContext *ctx = &change->ctx;
    const unsigned aux = ctx_aux(ctx, HERE), life = aux / DIRECTIONS;
    const Kind trail = ctx_holds(ctx, HERE);
    if (life == 0) {
        ctx_put(ctx, HERE, trail);
        return;
    }
    unsigned direction = aux % DIRECTIONS;
    if (ctx_roll(ctx, change->behaviour->chance))
        direction += ctx_random(ctx, 2) ? 1 : DIRECTIONS - 1;
    const Offset ahead = direction_offset(direction);
    const bool moves = can_fly(ctx, ahead, trail);
    if (!moves) direction = ctx_random(ctx, DIRECTIONS);
    ctx_set_aux(ctx, (life - 1) * DIRECTIONS + direction % DIRECTIONS);
    if (!moves) return;
    const Cell cell = ctx_get(ctx, HERE);
    ctx_put(ctx, HERE, trail);
    ctx_set(ctx, ahead, cell);
}

// Flies while its life lasts, swerving by chance, and leaves a trail of what it holds.
static bool fly(RuleContext *ctx, const Behaviour *behaviour) {
    deferred_add(ctx, fly_on, behaviour, 0);
    return false;
}

const Rule firework_rules[] = {
    {{"soar", "mmn"}, .act = soar},
    {{"launch", "m"}, .act = launch},
    {{"fly", ""}, .act = fly},
    {.act = NULL},
};
