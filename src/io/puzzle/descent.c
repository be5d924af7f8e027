#include "io/puzzle/descent.h"

#include "io/drawing.h"
#include "io/materials.h"

#include <stdlib.h>

enum {
    WIDTH = 160,
    HEIGHT = 260,
    GALLERIES = 5,
    OBSTACLES = 2, // in each gallery
    SPACING = 36,  // of their floors; a hero can fall 50 unhurt
    LOWEST_FLOOR = 14,
    MARGIN = 10, // at each side
    SHAFT_WIDTH = 12,
    HEADROOM = 13,
    FIRST_PLACE = 50, // of an obstacle, from the start of its gallery
    PLACE_STEP = 48,
    PIT_DEPTH = 7,
    ROCK_HEIGHT = 10, // a hero can jump 7
    RAMP_LENGTH = 18,
    GALLERY_SECONDS = 14, // to walk, dig and fall
};

typedef enum {
    OBSTACLE_LAVA,
    OBSTACLE_ACID,
    OBSTACLE_ROCK,
    OBSTACLE_DIRT,
    OBSTACLE_POOL,
    OBSTACLE_TYPES
} ObstacleType;

typedef struct {
    ObstacleType type;
    int left, right;
} Obstacle;

typedef struct {
    int floor; // the lowest row of air
    int way;   // 1 if the hero goes rightward
    Obstacle obstacles[OBSTACLES];
    int floors[WIDTH], roofs[WIDTH]; // of each column: the lowest and the highest row of air
} Gallery;

static int random_below(uint64_t *state, int limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 33) % (uint64_t)limit);
}

static void fill(World *world, const char *material, int x0, int y0, int x1, int y1) {
    Kind kind = KIND_AIR;
    materials_find(world_materials(world), material, &kind);
    for (int y = y0; y <= y1; y++)
        for (int x = x0; x <= x1; x++) world_set(world, x, y, world_fresh(world, kind, x, y));
}

// The column that is so far along a gallery.
static int along(const Gallery *gallery, int distance) {
    return gallery->way > 0 ? MARGIN + distance : WIDTH - 1 - MARGIN - distance;
}

// The first needs building and the second is of another kind. The solution digs all the way along a
// gallery with dirt, and so would dive in a pool: those two do not meet.
static void choose_obstacles(Gallery *gallery, uint64_t *state) {
    const int built = random_below(state, OBSTACLE_DIRT);
    const int other = (built + 1 + random_below(state, OBSTACLE_TYPES - 1)) % OBSTACLE_TYPES;
    const int first = random_below(state, OBSTACLES);
    for (int i = 0; i < OBSTACLES; i++) {
        const ObstacleType type = (ObstacleType)(i == first ? built : other);
        const int middle = along(gallery, FIRST_PLACE + i * PLACE_STEP + random_below(state, 5));
        const int half =
            (type == OBSTACLE_ROCK || type == OBSTACLE_DIRT ? 3 : 8) + random_below(state, 3);
        gallery->obstacles[i] = (Obstacle){type, middle - half, middle + half};
    }
}

// How far a column is from the nearest obstacle, or from the nearest of one type.
static int distance_to(const Gallery *gallery, int x, ObstacleType type) {
    int least = WIDTH;
    for (const Obstacle *obstacle = gallery->obstacles; obstacle < gallery->obstacles + OBSTACLES;
         obstacle++)
        if (type == OBSTACLE_TYPES || obstacle->type == type)
            least = min_int(least, max_int(max_int(obstacle->left - x, x - obstacle->right), 0));
    return least;
}

// The floor and the roof wander, but the floor is level near an obstacle, and the roof high near a
// rock.
static void plan_gallery(Gallery *gallery, int number, uint64_t *state) {
    gallery->floor = LOWEST_FLOOR + (GALLERIES - 1 - number) * SPACING;
    gallery->way = number % 2 ? -1 : 1;
    choose_obstacles(gallery, state);
    for (int x = MARGIN, bump = 0, rise = 2; x < WIDTH - MARGIN; x++) {
        if (x % 4 == 0) bump = clamp_int(bump + random_below(state, 3) - 1, 0, 2);
        rise = clamp_int(rise + random_below(state, 3) - 1, 0, 5);
        const int from_rock = distance_to(gallery, x, OBSTACLE_ROCK);
        const int level = min_int(distance_to(gallery, x, OBSTACLE_TYPES) / 4,
                                  max_int(from_rock - RAMP_LENGTH, 0));
        const int from_end = min_int(x - MARGIN, WIDTH - 1 - MARGIN - x);
        gallery->floors[x] = gallery->floor + min_int(bump, level);
        gallery->roofs[x] = gallery->floor + HEADROOM +
                            max_int(rise, clamp_int(12 - from_rock / 2, 0, 8)) -
                            max_int(4 - from_end, 0);
    }
}

// So much round the gallery, its pits and its shaft, to keep out what is in the caves.
static void line_gallery(World *world, const Gallery *gallery, bool last, const char *material,
                         int thickness) {
    for (int x = MARGIN; x < WIDTH - MARGIN; x++) {
        const int depth = distance_to(gallery, x, OBSTACLE_TYPES) ? 0 : PIT_DEPTH;
        fill(world, material, x - thickness, gallery->floors[x] - depth - thickness, x + thickness,
             gallery->roofs[x] + thickness);
    }
    const int left = gallery->way > 0 ? WIDTH - MARGIN - SHAFT_WIDTH : MARGIN;
    if (!last)
        fill(world, material, left - thickness, gallery->floor - SPACING,
             left + SHAFT_WIDTH - 1 + thickness, gallery->floor);
}

static void build_obstacle(World *world, const Gallery *gallery, Obstacle obstacle) {
    static const struct {
        const char *lining, *liquid;
    } pits[OBSTACLE_TYPES] = {[OBSTACLE_LAVA] = {"basalt", "lava"},
                              [OBSTACLE_ACID] = {"glass", "acid"},
                              [OBSTACLE_POOL] = {"stone", "water"}};
    const int floor = gallery->floor, left = obstacle.left, right = obstacle.right;
    if (obstacle.type == OBSTACLE_ROCK) {
        fill(world, "basalt", left, floor, right, floor + ROCK_HEIGHT - 1);
    } else if (obstacle.type == OBSTACLE_DIRT) {
        for (int x = left; x <= right; x++) fill(world, "dirt", x, floor, x, gallery->roofs[x]);
    } else {
        fill(world, pits[obstacle.type].lining, left - 1, floor - PIT_DEPTH - 1, right + 1,
             floor - 1);
        fill(world, "air", left, floor - 2, right, floor - 1);
        fill(world, pits[obstacle.type].liquid, left, floor - PIT_DEPTH, right, floor - 3);
    }
}

static void carve_gallery(World *world, const Gallery *gallery, bool last) {
    enum { LAMP_STEP = 28 };
    for (int x = MARGIN; x < WIDTH - MARGIN; x++) {
        fill(world, "air", x, gallery->floors[x], x, gallery->roofs[x]);
        if (x % LAMP_STEP) continue;
        fill(world, "lamp", x - 1, gallery->roofs[x] + 1, x, gallery->roofs[x] + 2);
        fill(world, "battery", x, gallery->roofs[x] + 3, x, gallery->roofs[x] + 3);
    }
    const int left = gallery->way > 0 ? WIDTH - MARGIN - SHAFT_WIDTH : MARGIN;
    if (!last)
        fill(world, "air", left, gallery->floor - SPACING + HEADROOM / 2, left + SHAFT_WIDTH - 1,
             gallery->floor + 2);
    for (int i = 0; i < OBSTACLES; i++) build_obstacle(world, gallery, gallery->obstacles[i]);
}

// A glowing gem on a pedestal, at the end of the last gallery. Gives the place before it.
static Rect place_prize(World *world, const Gallery *last) {
    const int x = along(last, WIDTH - 2 * MARGIN - 5), floor = last->floor;
    fill(world, "wall", x - 2, floor, x + 2, floor + 3);
    fill(world, "battery", x, floor + 3, x, floor + 3);
    for (int row = 0; row < 5; row++) {
        const int half = min_int(row, 4 - row);
        fill(world, "lamp", x - half, floor + 4 + row, x + half, floor + 4 + row);
    }
    return (Rect){x - 7, floor, 12, 10};
}

// The line of stone that takes a hero past an obstacle. False if it needs none.
static bool find_way_past(const Gallery *gallery, Obstacle obstacle, Point *from, Point *to) {
    const int near = gallery->way > 0 ? obstacle.left - 1 : obstacle.right + 1;
    *from = (Point){obstacle.left, gallery->floor - 1};
    *to = (Point){obstacle.right, gallery->floor - 1};
    if (obstacle.type != OBSTACLE_ROCK) return obstacle.type < OBSTACLE_DIRT;
    *from = (Point){near - gallery->way * RAMP_LENGTH, gallery->floor};
    *to = (Point){near, gallery->floor + ROCK_HEIGHT - 1};
    return true;
}

// Gives the cells of stone that it takes. With no stream, it only counts them.
static int write_solution(const Gallery *galleries, FILE *stream) {
    int cells = 0;
    for (const Gallery *gallery = galleries; gallery < galleries + GALLERIES; gallery++) {
        bool digs = false;
        for (int i = 0; i < OBSTACLES; i++) {
            Point from, to;
            digs |= gallery->obstacles[i].type == OBSTACLE_DIRT;
            if (!find_way_past(gallery, gallery->obstacles[i], &from, &to)) continue;
            cells += abs(to.x - from.x) + 1;
            if (stream)
                fprintf(stream, "Command \"line %d %d %d %d\"\n", from.x, from.y, to.x, to.y);
        }
        const char *arrow = gallery->way > 0 ? "Right" : "Left";
        if (stream)
            fprintf(stream, "KeyDown %s  %sSleep %ds  KeyUp %s%s\n", arrow,
                    digs ? "KeyDown Down  " : "", GALLERY_SECONDS, arrow,
                    digs ? "  KeyUp Down" : "");
    }
    return cells;
}

bool descent_write(uint64_t seed, FILE *stream, Error *error) {
    const Materials *materials = materials_shipped(error);
    World *world = materials ? world_new(materials, WIDTH, HEIGHT, seed) : NULL;
    if (!world || !world_generate(world, "caves"))
        return world_free(world), fail(error, "out of memory");
    Gallery galleries[GALLERIES];
    uint64_t state = seed;
    for (int i = 0; i < GALLERIES; i++) plan_gallery(&galleries[i], i, &state);
    // Basalt keeps out the heat of the caves' lava.
    for (int i = 0; i < GALLERIES; i++)
        line_gallery(world, &galleries[i], i == GALLERIES - 1, "basalt", 5);
    for (int i = 0; i < GALLERIES; i++)
        line_gallery(world, &galleries[i], i == GALLERIES - 1, "stone", 3);
    for (int i = 0; i < GALLERIES; i++) carve_gallery(world, &galleries[i], i == GALLERIES - 1);
    const int start = along(galleries, 8);
    fill(world, "hero", start, galleries->floor + 2, start, galleries->floor + 2);
    const Rect prize = place_prize(world, &galleries[GALLERIES - 1]);
    const int stone = write_solution(galleries, NULL);
    fprintf(stream,
            "title = %llu\nallow = %d stone\nallow = %d water\nreach = %d %d %d %d\n[solution]\n",
            (unsigned long long)seed, 5 * stone / 2, stone, prize.x, prize.y,
            prize.x + prize.width - 1, prize.y + prize.height - 1);
    write_solution(galleries, stream);
    fputs("Wait /solved/\n[world]\n", stream);
    drawing_write(world, stream);
    world_free(world);
    return true;
}
