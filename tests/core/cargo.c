// Closed boxes keep their load.
#include "support/picture.h"
#include "support/places.h"

enum { WIDTH = 72, HEIGHT = 80, BOXES = 42 };

static void draw(World *world, const char *material, Shape shape, Point from, Point to) {
    world_edit(world, &(Edit){.x0 = from.x,
                              .y0 = from.y,
                              .x1 = to.x,
                              .y1 = to.y,
                              .size = 1,
                              .shape = shape,
                              .kind = kind_named(material)});
}

// Which cells can be reached from the top left corner without crossing a box.
typedef struct {
    bool is[HEIGHT][WIDTH];
} Outside;

static void find_outside(const World *world, Outside *outside) {
    static Point queue[WIDTH * HEIGHT];
    const Kind wall = kind_named("block");
    int count = 1;
    *outside = (Outside){0};
    queue[0] = (Point){0, HEIGHT - 1};
    outside->is[HEIGHT - 1][0] = true;
    for (int next = 0; next < count; next++)
        for (int side = 0; side < 4; side++) {
            Point at = {queue[next].x + (side == 0) - (side == 1),
                        queue[next].y + (side == 2) - (side == 3)};
            if (world_edges(world) == EDGES_WRAP) at.x = (at.x + WIDTH) % WIDTH;
            if (!world_contains(world, at.x, at.y) || outside->is[at.y][at.x] ||
                world_get(world, at.x, at.y).kind == wall)
                continue;
            outside->is[at.y][at.x] = true;
            queue[count++] = at;
        }
}

// What boxes have shut off against the edge of the world counts too, so this can only miss a leak
// for a while.
static int amount_shut_in(const World *world, const char *material) {
    Outside outside;
    find_outside(world, &outside);
    const Kind kind = kind_named(material);
    int amount = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (!outside.is[y][x] && world_get(world, x, y).kind == kind)
                amount += world_get(world, x, y).amount;
    return amount;
}

typedef enum { OBLONG, RING, DIAMOND, TRIANGLE, KITE, DIVIDED, THICK, OUTLINES } Outline;

static void draw_box(World *world, Outline outline, Rect box, uint64_t *state) {
    const Point low = {box.x, box.y}, high = {box.x + box.width, box.y + box.height};
    const int half = box.height / 2, x = low.x + 2 + random_below(state, box.width - 3);
    const Point corners[OUTLINES][4] = {
        [DIAMOND] = {{low.x, low.y + half},
                     {low.x + half, low.y + 2 * half},
                     {low.x + 2 * half, low.y + half},
                     {low.x + half, low.y}},
        [TRIANGLE] = {low, {x, high.y}, {high.x, low.y}, low},
        [KITE] = {{low.x, low.y + half}, {x, high.y}, {high.x, high.y - 2}, {high.x - 3, low.y}},
    };
    for (int i = 0; outline >= DIAMOND && outline <= KITE && i < 4; i++)
        draw(world, "block", SHAPE_LINE, corners[outline][i], corners[outline][(i + 1) % 4]);
    if (outline == RING) draw(world, "block", SHAPE_ELLIPSE, low, high);
    if (outline == OBLONG || outline >= DIVIDED) draw(world, "block", SHAPE_BOX, low, high);
    if (outline == DIVIDED) draw(world, "block", SHAPE_LINE, (Point){x, low.y}, (Point){x, high.y});
    if (outline == THICK)
        draw(world, "block", SHAPE_BOX, (Point){low.x + 1, low.y + 1},
             (Point){high.x - 1, high.y - 1});
}

// Fills every box up to a row.
static void load(World *world, const char *material, int top) {
    Outside outside;
    find_outside(world, &outside);
    for (int y = 0; y < top; y++)
        for (int x = 0; x < WIDTH; x++)
            if (!outside.is[y][x] && !world_get(world, x, y).kind)
                fill(world, material, (Rect){x, y, 1, 1});
}

// One or two boxes, mostly brim-full, tip off a post and roll down a slope. Some then fall in a
// pool, are hit by a heavy weight, or cross a wrapped edge.
TEST_EACH(a_box_of_any_shape_keeps_its_load_and_comes_to_rest, BOXES) {
    static const char *const loads[] = {"oil", "sand", "mercury", "gravel", "oil"};
    const char *cargo = loads[_i % 5];
    uint64_t state = _i;
    World *world = empty_world(WIDTH, HEIGHT, _i);
    const Rect box = {4 + random_below(&state, 24), 36 + random_below(&state, 8),
                      6 + random_below(&state, 18), 6 + random_below(&state, 14)};
    draw_box(world, (Outline)(_i % OUTLINES), box, &state);
    if (_i % 4 == 1)
        draw_box(world, (Outline)random_below(&state, OUTLINES), (Rect){box.x + 3, 65, 14, 10},
                 &state);
    load(world, cargo, _i % 3 ? HEIGHT : box.y + box.height * 2 / 3);
    const int post = box.x + random_below(&state, box.width), height = 8 + random_below(&state, 26);
    for (int x = post; x < WIDTH; x++)
        fill(world, "wall",
             (Rect){x, 0, 1, x < post + 2 ? height : height * 2 / 3 - (x - post) / 2});
    if (_i % 4 == 2) fill(world, "brick", (Rect){box.x - 3, 65, 30, 14});
    if (_i % 4 == 3) draw(world, "water", SHAPE_BLOCK, (Point){0, 0}, (Point){WIDTH - 1, 16});
    if (_i % 11 == 0) world_set_edges(world, EDGES_WRAP);
    const int amount = amount_shut_in(world, cargo);
    ck_assert_int_gt(amount, 0);
    for (int tick = 0; tick < 240; tick += 20) {
        world_step(world, 20);
        ck_assert_int_eq(amount_shut_in(world, cargo), amount);
    }
    settle(world, 3000);
    ck_assert_int_eq(amount_shut_in(world, cargo), amount);
    ck_assert_int_lt(bounds_of(world, "block").y, box.y);
    world_free(world);
}

TEST(the_loads_of_two_chambers_do_not_mix_and_a_ball_stays_in_too) {
    World *world = empty_world(WIDTH, HEIGHT, 1);
    fill(world, "wall", (Rect){20, 0, 2, 40});
    fill(world, "block", (Rect){18, 45, 21, 12});
    fill(world, "water", (Rect){19, 46, 9, 10});
    fill(world, "salt", (Rect){29, 46, 9, 10});
    fill(world, "ball", (Rect){22, 49, 3, 3});
    assert_one_result(world, 150);
    settle(world, 3000);
    ck_assert_int_lt(bounds_of(world, "block").y, 5);
    ck_assert_int_eq(amount_shut_in(world, "water"), 81 * AMOUNT_FULL);
    ck_assert_int_eq(amount_shut_in(world, "salt"), 90 * AMOUNT_FULL);
    ck_assert_int_eq(amount_shut_in(world, "ball"), 9 * AMOUNT_FULL);
    world_free(world);
}
