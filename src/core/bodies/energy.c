#include "core/bodies/energy.h"

#include "core/bodies/grid.h"
#include "core/potential.h"
#include "core/system.h"

enum {
    LEAST_COLUMNS = 200,
    DAMPED_TICKS = 300,
    FIRST_SURVEY = 600, // idle ticks; most motion is over by then, and costs no survey
    SURVEY_TICKS = 60,
    TICKS_PER_CELL = 256, // that are paid for if the weight of the moving bodies comes down a cell
    LEAST_MASS = 4000,    // or one twitching cell of rope would run for long on next to nothing
};

// A wide sea takes longer to calm, and a boat must ride it until it does.
static int allowance(const World *world) {
    const int ticks = SLOSH_TICKS * max_int(world->width, LEAST_COLUMNS);
    return ticks - ticks % SURVEY_TICKS;
}

bool energy_is_low(const World *world) {
    return world->bodies->energy.idle_ticks >= allowance(world) - DAMPED_TICKS;
}

bool energy_is_spent(const World *world) {
    return world->bodies->energy.idle_ticks >= allowance(world);
}

void energy_renew(World *world) {
    if (world->bodies) world->bodies->energy = (BodyEnergy){0};
}

static bool has_cell_of(const World *world, int kind) {
    for (int y = 0; world->present[kind] && y < world->height; y++)
        if (memchr(plane_row(world, PLANE_KIND, y), kind, (size_t)world->width)) return true;
    return false;
}

static bool has_source(const World *world) {
    for (int kind = 0; kind < world->materials.count; kind++) {
        const Material *material = &world->materials.of[kind];
        const bool acts = material->behaviour_count && collapse_of(material) == COLLAPSE_HOLDS;
        if ((material->machine == MACHINE_MOTOR || acts) && has_cell_of(world, kind)) return true;
    }
    return false;
}

// Of the time between two surveys.
static int64_t price(const World *world) {
    int64_t mass = LEAST_MASS;
    EACH_BODY(world, index, body) mass += body_is_active(body) ? body->shape.mass : 0;
    return mass * DENSITY_PER_WEIGHT * AMOUNT_FULL / POTENTIAL_UNIT * SURVEY_TICKS / TICKS_PER_CELL;
}

// Only a new low pays, or a body could earn its time by lifting water and letting it fall. A change
// of weight shows that matter burns, boils, reacts, or comes or goes.
static void settle_account(World *world, BodyEnergy *energy) {
    const Potential now = potential_measure(world);
    if (energy->weight && now.weight != energy->weight) {
        energy_renew(world);
        return;
    }
    if (!energy->weight) energy->weight = now.weight, energy->lowest = now.energy;
    const int64_t each = price(world), periods = max_int64(energy->lowest - now.energy, 0) / each;
    energy->lowest -= periods * each;
    const int idle = min_int(energy->idle_ticks, allowance(world));
    energy->idle_ticks = idle - (int)min_int64(periods, idle / SURVEY_TICKS) * SURVEY_TICKS;
}

static void step(World *world) {
    Bodies *bodies = world->bodies;
    if (!bodies || !(bodies->awake.count || bodies->crowded)) return;
    const int idle = ++bodies->energy.idle_ticks;
    if (idle < FIRST_SURVEY || idle % SURVEY_TICKS) return;
    if (has_source(world))
        energy_renew(world);
    else
        settle_account(world, &bodies->energy);
}

static void write_energy(const World *world, Writer *writer) {
    const BodyEnergy energy = world->bodies ? world->bodies->energy : (BodyEnergy){0};
    if (!energy.idle_ticks && !energy.weight) return;
    write_number(writer, energy.idle_ticks);
    write_number(writer, energy.weight);
    write_number(writer, energy.lowest);
}

static void read_energy(World *world, Reader *reader) {
    BodyEnergy energy;
    energy.idle_ticks = (int)read_number(reader, 0, allowance(world) + SURVEY_TICKS);
    energy.weight = read_number(reader, INT64_MIN, INT64_MAX);
    energy.lowest = read_number(reader, INT64_MIN / 2, INT64_MAX / 2);
    if (bodies_init(world)) world->bodies->energy = energy;
}

static void resize_energy(World *world, int shift) {
    (void)shift;
    energy_renew(world);
}

const System energy_system = {
    .step = step,
    .tag = "IDLE",
    .is_clock = true,
    .write = write_energy,
    .read = read_energy,
    .resized = resize_energy,
    .release = energy_renew,
};
