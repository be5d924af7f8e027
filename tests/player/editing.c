// Editing does not change what was built: copies behave as their originals, inverse edits cancel,
// and tools act where they are aimed.
#include "io/materials.h"
#include "room/clip.h"
#include "support/documents.h"
#include "support/player.h"
#include "view/projection.h"

#include <stdarg.h>

// Each has bodies that their cells alone do not describe.
static World *build_contraption(int which) {
    World *world = empty_world(64, 40, 1);
    fill(world, "wall", (Rect){0, 0, 64, 2});
    if (which == 0) {
        for (int i = 0; i < 3; i++) fill(world, "block", (Rect){20 + i, 3 + 6 * i, 9, 4});
        fill(world, "ball", (Rect){22, 24, 4, 4});
    } else if (which == 1) {
        fill(world, "wall", (Rect){4, 2, 2, 30});
        fill(world, "wall", (Rect){56, 2, 2, 30});
        fill(world, "rope", (Rect){6, 28, 50, 1});
        fill(world, "block", (Rect){28, 31, 6, 4});
    } else {
        fill(world, "block", (Rect){20, 19, 21, 3});
        fill(world, which == 2 ? "hinge" : "motor", (Rect){which == 2 ? 23 : 30, 20, 1, 1});
    }
    world_step(world, which < 2 ? 400 : 40);
    return world;
}

static const char *const mixture[] = {"dirt",     "stone", "sand",    "water", "fan",
                                      "inverter", "metal", "fish",    "ant",   "lava",
                                      "fire",     "clone", "battery", NULL};

static void commandf(Player *player, const char *format, ...) PRINTF_LIKE(2);

static void commandf(Player *player, const char *format, ...) {
    char line[PROMPT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    command(player, line);
}

// Zoomed in, a selection is exact to the cell.
static void select_area(Player *player, Rect area) {
    command(player, "zoom 2");
    commandf(player, "goto %d %d", area.x, area.y);
    command(player, "select");
    commandf(player, "goto %d %d", area.x + area.width - 1, area.y + area.height - 1);
    command(player, "select");
}

static const char *const round_trips[][5] = {
    {"rotate right", "rotate left"},
    {"rotate left", "rotate right"},
    {"rotate right", "rotate right", "rotate right", "rotate right"},
    {"flip horizontal", "flip horizontal"},
    {"flip vertical", "flip vertical"},
    {"rotate right", "flip horizontal", "flip horizontal", "rotate left"},
};

TEST_EACH(an_edit_and_its_inverse_leave_the_world_as_it_was, 36) {
    uint64_t state = _i + 1;
    World *world = random_world(mixture, _i);
    world_set_edges(world, (Edges)(_i / 6 % 3));
    world_step(world, 20);
    const int width = world_width(world), height = world_height(world),
              side = min_int(width, height);
    Rect area = {.width = 1 + random_below(&state, side), .height = 1 + random_below(&state, side)};
    area.x = random_below(&state, width - area.width + 1);
    area.y = _i % 4 ? random_below(&state, height - area.height + 1) : 0;
    const uint64_t hash = world_hash(world);
    Census before, after;
    world_census(world, &before);
    Player *player = play_world(world, 80, 24);
    select_area(player, area);
    for (const char *const *line = round_trips[_i % COUNT_OF(round_trips)]; *line; line++) {
        command(player, *line);
        world_census(player_world(player), &after);
        ck_assert_mem_eq(&before, &after, sizeof before);
    }
    ck_assert(world_hash(player_world(player)) == hash);
    solo_free(player);
}

TEST_EACH(bodies_too_come_back_from_an_edit_and_its_inverse, 4 * COUNT_OF(round_trips)) {
    World *world = build_contraption(_i % 4);
    ck_assert(world_resize(world, 64, 64, 0));
    world_step(world, 5);
    const uint64_t before = world_hash(world);
    Player *player = play_world(world, 80, 40);
    select_area(player, (Rect){2, 0, 60, 37});
    for (const char *const *line = round_trips[_i / 4]; *line; line++) command(player, *line);
    ck_assert(world_hash(player_world(player)) == before);
    solo_free(player);
}

// How many cells differ in material, with the second world seen in a mirror or not.
static int count_differences(const World *one, const World *other, bool mirrored) {
    int count = 0;
    for (int y = 0; y < world_height(one); y++)
        for (int x = 0; x < world_width(one); x++)
            count += world_get(one, x, y).kind !=
                     world_get(other, mirrored ? world_width(one) - 1 - x : x, y).kind;
    return count;
}

// The slack allows for rounding, which is not the same in a mirror.
TEST_EACH(a_stamped_contraption_moves_as_its_original_does, 8) {
    const bool mirrored = _i / 4;
    World *world = build_contraption(_i % 4), *pasted = empty_world(64, 40, 1);
    World *clip = clip_copy(world, rect_of_world(world), mirrored ? TURN_MIRROR : TURN_NONE);
    World *stamp = copy_world(clip);
    clip_paste(stamp, pasted, (Point){0, 0});
    world_step(world, 30);
    world_step(pasted, 30);
    ck_assert_int_le(count_differences(world, pasted, mirrored), 24);
    world_free(world), world_free(pasted), world_free(clip), world_free(stamp);
}

TEST(pasted_crates_stay_apart) {
    World *world = empty_world(20, 30, 1), *pasted = empty_world(20, 30, 1);
    fill(world, "block", (Rect){5, 0, 8, 4});
    fill(world, "block", (Rect){5, 6, 8, 4});
    settle(world, 600);
    World *clip = clip_copy(world, rect_of_world(world), TURN_CLOCKWISE);
    clip_paste(clip, pasted, (Point){6, 10});
    fill(pasted, "wall", (Rect){6, 0, 4, 17});
    settle(pasted, 600);
    ck_assert_int_eq(cells_in(pasted, "block", (Rect){0, 17, 20, 13}), 32);
    world_free(world), world_free(pasted), world_free(clip);
}

TEST(what_is_in_the_way_of_a_rotation_changes_places_with_it) {
    Player *player = play_picture(PICTURE("%%%w%%%", //
                                          "%%%%%%%", //
                                          "%G####%", //
                                          "%%%%%%%", //
                                          "%%%%%%%"));
    select_area(player, (Rect){1, 2, 5, 1});
    command(player, "rotate right");
    ASSERT_PICTURE(player_world(player), "%%%G%%%", "%%%#%%%", "%%%#%w%", "%%%#%%%", "%%%#%%%");
    command(player, "rotate right");
    ASSERT_PICTURE(player_world(player), "%%%w%%%", "%%%%%%%", "%####G%", "%%%%%%%", "%%%%%%%");
    solo_free(player);
}

TEST(a_mirrored_fish_and_fan_face_the_other_way) {
    World *world = PICTURE("F.8");
    World *clip = clip_copy(world, rect_of_world(world), TURN_MIRROR);
    ASSERT_PICTURE(clip, "8.F");
    ck_assert_int_eq(world_get(clip, 0, 0).aux & AUX_FACING, FACING_LEFT);
    ck_assert_int_ne(world_get(clip, 2, 0).aux, world_get(world, 0, 0).aux);
    world_free(world);
    world_free(clip);
}

TEST(a_paste_crosses_a_wrapped_edge) {
    Player *player = play_picture(PICTURE("........", ".#%wG#.."));
    command(player, "edges wrap");
    select_area(player, (Rect){1, 0, 5, 2});
    type(player, "X:goto 7 0\rP");
    ASSERT_PICTURE(player_world(player), "........", "G#...#%w");
    solo_free(player);
}

TEST(a_stamp_brings_the_materials_that_the_world_lacks) {
    static const char slime[] = "[slime]\nphase = liquid\ndensity = 900\n";
    static Materials table;
    Error error;
    Kind kind;
    table = *builtin_materials();
    ck_assert(materials_read(&table, "slime", slime, sizeof slime - 1, &error));
    ck_assert(materials_find(&table, "slime", &kind));
    World *stamp = world_new(&table, 1, 2, 1);
    world_set(stamp, 0, 1, world_fresh(stamp, kind, 0, 1));
    Player *player = play_picture(PICTURE("#.#", "#~#"));
    const uint64_t hash = world_hash(player_world(player));
    player_set_clipboard(player, stamp);
    type(player, "t:goto 1 0\rPP");
    const World *world = player_world(player);
    ck_assert_str_eq(material_label(world, world_get(world, 1, 1).kind), "slime");
    ck_assert_str_eq(material_label(world, world_get(world, 1, 0).kind), "water");
    ck_assert_str_eq(material_in_hand(player), "stone");
    type(player, "u");
    ck_assert(world_hash(player_world(player)) == hash);
    solo_free(player);
}

static const char *const zooms[] = {"16", "4", "2", "1", "1/2", "1/4", "1/16"};

// One cell of a material among others, anywhere in a world that can be zoomed far out.
static Player *play_aimed(int round, const char *material, Point *at) {
    uint64_t state = round + 1;
    World *world = empty_world(300, 201, 1);
    fill(world, "dirt", rect_of_world(world));
    *at = (Point){random_below(&state, 300), random_below(&state, 201)};
    if (round % 4 == 0) *at = (Point){round % 8 ? 0 : 299, round % 3 ? 0 : 200};
    fill(world, material, (Rect){at->x, at->y, 1, 1});
    world_set_edges(world, (Edges)(round % 3));
    Player *player = play_world(world, 16, 6);
    if (round % 2) commandf(player, "goto %d %d", at->x, at->y);
    commandf(player, "zoom %s", zooms[round % COUNT_OF(zooms)]);
    if (round % 2 == 0) commandf(player, "goto %d %d", at->x, at->y);
    return player;
}

TEST_EACH(each_tool_acts_on_the_cell_aimed_at, 42) {
    static const char *const exact[] = {"fill", "replace"}, *const wide[] = {"brush", "line", "box",
                                                                             "ellipse"};
    Point at;
    Player *player = play_aimed(_i, _i % 5 ? "wood" : "air", &at);
    type(player, "i");
    ck_assert_str_eq(material_in_hand(player), _i % 5 ? "wood" : "eraser");
    for (int tool = 0; tool < COUNT_OF(exact) + COUNT_OF(wide); tool++) {
        const bool is_exact = tool < COUNT_OF(exact);
        type(player, "t[");
        commandf(player, "tool %s", is_exact ? exact[tool] : wide[tool - COUNT_OF(exact)]);
        type(player, tool_stretches(player->tool.kind) ? "  " : " ");
        ck_assert_int_eq(world_get(player_world(player), at.x, at.y).kind, kind_named("stone"));
        if (is_exact) ck_assert_int_eq(cells_of(player_world(player), "stone"), 1);
        type(player, "u");
    }
    type(player, "xx");
    ck_assert(rect_contains(player->selection, at) && player->selection.width == 1);
    solo_free(player);
}

TEST_EACH(a_click_flips_the_switch_in_its_character, 21) {
    Point at;
    Player *player = play_aimed(_i, "switch", &at);
    command(player, "minimap off");
    const Projection projection = projection_of_camera(&player->camera);
    const Point place = projection_character(&projection, at);
    click(player, place.x, place.y);
    ck_assert(world_get(player_world(player), at.x, at.y).aux & AUX_FLIPPED);
    ck_assert_int_eq(cells_of(player_world(player), "sand"), 0);
    solo_free(player);
}
