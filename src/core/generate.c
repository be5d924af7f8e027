// Landscapes from a seed: each is a short recipe of the steps in generate/land.h.
#include "core/generate/land.h"
#include "core/maths.h"

#include <stdlib.h>
#include <strings.h>

static int percent(int whole, int part) {
    return whole * part / 100;
}

// One or two of it fit across a narrow world, and more across a wide one.
static int hill_width(const Land *land) {
    return min_int(land->height, land->width * 2 / 3) + 2;
}

static void lay_soil(Land *land, int x) {
    land_cover(land, x, 2 + land->unit / 6 + land_random(land, 2), land->dirt);
}

static void make_caves(Land *land) {
    land_raise_hills(land, hill_width(land), 68, 80);
    land_lay_rock(land);
    for (int x = 0; x < land->width; x++) lay_soil(land, x);
    land_dig_caves(land, 2, 3);
    land_bury_pockets(land, 6);
    land_pool_caves(land, 2);
    land_grow(land, land->dirt, TREE_LEAFY, 1);
}

// Rounded banks, one after another, rise from the sea bed and out of the water.
static void raise_islands(Land *land) {
    const int size = hill_width(land) / 3 + 2;
    for (int shore = land_random(land, size) - size / 2; shore < land->width;) {
        const int reach = size * 2 / 3 + land_random(land, size * 2 / 3);
        const int64_t height = percent(land->height, 35 + land_random(land, 10));
        for (int x = max_int(shore, 0); x < min_int(shore + 2 * reach, land->width); x++) {
            const int64_t in = reach - abs(x - shore - reach);
            land->ground[x] += (int)(height * in * (2 * reach - in) / reach / reach);
        }
        shore += 2 * reach + land_random(land, size / 2);
    }
}

static void make_islands(Land *land) {
    const int sea = percent(land->height, 46), beach = sea + 2 + land->unit / 12;
    land_raise_hills(land, hill_width(land) / 3, 18, 28);
    raise_islands(land);
    land_lay_rock(land);
    for (int x = 0; x < land->width; x++) {
        lay_soil(land, x);
        if (land->ground[x] <= beach) land_cover(land, x, 2 + land->unit / 8, land->sand);
    }
    land_dig_caves(land, 4 + land->unit / 2, 10);
    land_fix_loose_sand(land);
    land_bury_pockets(land, 10);
    land_pool_caves(land, 4);
    land_fill_sea(land, sea);
    land_grow(land, land->dirt, TREE_PALM, 1);
}

// Each dune rises gently with the wind, and falls steeply in its lee.
static void blow_dunes(Land *land, int *surface) {
    for (int x = 0; x < land->width; x++) surface[x] = 0;
    const int size = max_int(land->unit, land->height / 8);
    for (int crest = -size; crest < land->width + 4 * size;) {
        const int height = size / 3 + land_random(land, size / 2);
        for (int x = max_int(crest - 4 * height, 0); x < min_int(crest + 2 * height, land->width);
             x++) {
            const int foot = x < crest ? (x - crest + 4 * height) : 2 * (crest + 2 * height - x);
            surface[x] = max_int(surface[x], foot * (foot + 4 * height) / (32 * height));
        }
        crest += 3 * height + land_random(land, 2 * height) + 2;
    }
    for (int x = 0; x < land->width; x++) surface[x] += land->ground[x] + 1 + size / 4;
    for (int x = 1; x < land->width; x++) surface[x] = min_int(surface[x], surface[x - 1] + 1);
    for (int x = land->width - 1; x > 0; x--)
        surface[x - 1] = min_int(surface[x - 1], surface[x] + 1);
}

static void make_dunes(Land *land) {
    land_raise_hills(land, 2 * hill_width(land), 28, 42);
    land_lay_rock(land);
    land_bury_pockets(land, 8);
    int *surface = land->scratch, lowest = land->width / 2;
    blow_dunes(land, surface);
    for (int x = 0; x < land->width; x++) {
        land_column(land, x, min_int(land->ground[x], surface[x] - 1), surface[x], land->sand);
        land_column(land, x, surface[x], land->ground[x], KIND_AIR);
        land->ground[x] = surface[x];
    }
    for (int x = land->width / 6; x < land->width * 5 / 6; x++)
        if (surface[x] < surface[lowest]) lowest = x;
    land_fix_loose_sand(land);
    for (int depth = land->unit / 4; depth > 0; depth--)
        if (land_flood(land, lowest, surface[lowest] + depth, land->unit * land->unit / 3,
                       land->water))
            break;
    land_grow(land, land->sand, TREE_CACTUS, 4);
}

// A chamber, and a winding vent from it up to a lake of lava under a crust.
static void melt_volcano(Land *land, int centre, int crater, int lake) {
    const int rx = crater * 3, ry = land->height / 10 + 1, middle = percent(land->height, 16);
    const Noise lumps = land_noise(land, 1, rx / 2, 4);
    for (int dx = 1 - rx; dx < rx; dx++) {
        const int reach = ellipse_half_height(dx, rx, ry);
        const int roof = reach + noise_at(lumps, rx + dx) * reach / NOISE_ONE;
        const int floor = reach + noise_at(lumps, 4 * rx + dx) * reach / NOISE_ONE;
        land_column(land, centre + dx, max_int(middle - floor, 1), middle + roof, land->lava);
    }
    const Noise winding = land_noise(land, 1, land->height / 4, 4);
    for (int y = middle; y < lake; y++) {
        const int x = centre + noise_at(winding, y) * min_int(crater, lake - y) / NOISE_ONE;
        const int reach = max_int(crater / 4, crater - 2 - (lake - y) * 3 / 2 + 1);
        for (int dx = -reach; dx <= reach; dx++) land_set(land, x + dx, y, land->lava);
    }
}

static void make_volcano(Land *land) {
    const int centre = percent(land->width, 42 + land_random(land, 17));
    const int foot = min_int(percent(land->width, 40), land->height) + 4, crater = foot / 8 + 1;
    const int base = percent(land->height, 27), rim = percent(land->height, 76);
    const int lake = rim - 2 - crater / 3;
    land_raise_hills(land, hill_width(land) / 2, 22, 33);
    for (int x = 0; x < land->width; x++) {
        const int64_t near = max_int(foot - max_int(abs(x - centre), crater), 0),
                      run = foot - crater;
        const int cone = (int)((rim - base) * near * (2 * near + run) / (3 * run * run));
        land->ground[x] =
            base + cone + (int)((land->ground[x] - base) * (run - near * near / run) / run);
        if (abs(x - centre) < crater)
            land->ground[x] = max_int(lake, rim - (crater - abs(x - centre)));
    }
    land_lay_rock(land);
    for (int x = 0; x < land->width; x++)
        if (land->ground[x] < percent(land->height, 44))
            lay_soil(land, x);
        else
            land_cover(land, x, 1 + land->unit / 8 + land_random(land, 2), land->basalt);
    land_fill_sea(land, percent(land->height, 25));
    melt_volcano(land, centre, crater, lake);
    land_bury_pockets(land, 14);
    land_grow(land, land->dirt, TREE_PINE, 1);
}

static const struct {
    const char *name;
    void (*make)(Land *land);
} landscapes[] = {
    {"caves", make_caves}, {"islands", make_islands},
    {"dunes", make_dunes}, {"volcano", make_volcano},
    {NULL, NULL},
};

const char *landscape_name(int index) {
    return landscapes[index].name;
}

static Kind kind_named(const World *world, const char *name) {
    Kind kind;
    return materials_find(world_materials(world), name, &kind) ? kind : KIND_AIR;
}

static Land land_for(const World *world) {
    const int width = world_width(world), height = world_height(world);
    const int unit = 6 + (int)square_root((uint64_t)min_int(height, 2 * width)) * 3 / 2;
    const int queue_size = unit * unit;
    // An odd number of cache lines, so that the cells of a column do not compete for one cache set.
    const int stride = round_up(width, WIDEST_VECTOR) | WIDEST_VECTOR;
    return (Land){
        .width = width,
        .height = height,
        .unit = unit,
        .rng = noise_hash((uint32_t)world_seed(world), 0, 0) ^ (uint32_t)(world_seed(world) >> 32),
        .map = calloc(stride, height),
        .stride = stride,
        .ground = calloc(width, sizeof(int)),
        .bend = calloc(width, sizeof(int)),
        .scratch = calloc(width, sizeof(int)),
        .strata = calloc(land_strata_size(height, unit), sizeof(uint32_t)),
        .queue = calloc(queue_size, sizeof(LandSpan)),
        .queue_size = queue_size,
        .stone = kind_named(world, "stone"),
        .dirt = kind_named(world, "dirt"),
        .sand = kind_named(world, "sand"),
        .basalt = kind_named(world, "basalt"),
        .coal = kind_named(world, "coal"),
        .metal = kind_named(world, "metal"),
        .water = kind_named(world, "water"),
        .oil = kind_named(world, "oil"),
        .gas = kind_named(world, "gas"),
        .lava = kind_named(world, "lava"),
        .wood = kind_named(world, "wood"),
        .plant = kind_named(world, "plant"),
        .flower = kind_named(world, "flower"),
    };
}

bool world_generate(World *world, const char *landscape) {
    int index = 0;
    while (landscapes[index].name && strcasecmp(landscapes[index].name, landscape) != 0) index++;
    if (!landscapes[index].name) return false;
    Land land = land_for(world);
    uint8_t *planes = calloc(land.width, CELL_BYTES);
    void *blocks[] = {planes,       land.map,    land.ground, land.bend,
                      land.scratch, land.strata, land.queue};
    const size_t count = sizeof blocks / sizeof *blocks;
    bool ready = true;
    for (size_t i = 0; i < count; i++) ready &= blocks[i] != NULL;
    if (ready) {
        landscapes[index].make(&land);
        land_seal_lava(&land);
        land_write(&land, world, planes);
    }
    for (size_t i = 0; i < count; i++) free(blocks[i]);
    return ready;
}
