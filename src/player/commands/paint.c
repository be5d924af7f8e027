// Choosing what to paint, and with what.
#include "io/suggest.h"
#include "player/command.h"
#include "player/strip.h"

#include <stdio.h>
#include <string.h>

static void complete_material(const Player *player, Completions *completions) {
    const Materials *materials = world_materials(player_world(player));
    for (int kind = 0; kind < materials->count; kind++)
        if (!materials->of[kind].hidden || kind == KIND_AIR)
            completions_add(completions, material_label(player_world(player), (Kind)kind));
}

static bool argument_material(const Player *player, const char *name, Kind *kind, Error *error) {
    if (material_from_label(player_world(player), name, kind)) return true;
    Suggestion suggestion = {.typed = name};
    for (int known = 0; known < world_materials(player_world(player))->count; known++)
        suggest_offer(&suggestion, material_label(player_world(player), (Kind)known));
    return fail(error, "unknown material '%s'%s", name, suggest_hint(&suggestion));
}

static bool run_material(Player *player, const char *argument, Error *error) {
    Kind kind;
    if (!argument_material(player, argument, &kind, error)) return false;
    player_choose_material(player, kind);
    return true;
}

static bool run_favourite(Player *player, const char *argument, Error *error) {
    const char *names[MAX_FAVOURITES + 1] = {0};
    Kind kinds[MAX_FAVOURITES];
    const int count = strip_materials(player, kinds);
    int index = -1;
    for (int i = 0; i < count; i++) {
        if (kinds[i] == player->tool.material) index = i;
        names[i] = material_label(player_world(player), kinds[i]);
    }
    if (!count) return fail(error, "there are no favourites");
    if (index < 0 && argument_is(argument, "previous")) index = 0;
    return argument_choice(argument, names, &index, error) &&
           run_material(player, names[index], error);
}

static bool run_favourites(Player *player, const char *argument, Error *error) {
    char words[PROMPT_SIZE], names[MAX_FAVOURITES][NAME_SIZE] = {0}, *rest = words;
    snprintf(words, sizeof words, "%s", argument);
    int count = 0;
    for (const char *word; (word = strtok_r(rest, ", \t", &rest)); count++) {
        Kind kind;
        if (count == MAX_FAVOURITES)
            return fail(error, "the strip holds %d at most", MAX_FAVOURITES);
        if (!argument_material(player, word, &kind, error)) return false;
        snprintf(names[count], NAME_SIZE, "%s", material_label(player_world(player), kind));
    }
    memcpy(player->favourites, names, sizeof names);
    return true;
}

static bool add_group(Player *player, const char *group, bool *added) {
    const Materials *materials = world_materials(player_world(player));
    for (int kind = 0; kind < materials->count; kind++) {
        const Material *material = &materials->of[kind];
        if (added[kind] || strcmp(material->group, group) != 0) continue;
        added[kind] = true;
        const bool offered =
            player_puzzle(player) ? strip_cells_left(player, (Kind)kind) >= 0 : !material->hidden;
        if (!offered && kind != KIND_AIR) continue;
        MenuItem item = {.kind = (Kind)kind};
        char line[PROMPT_SIZE];
        snprintf(item.label, sizeof item.label, "%s",
                 material_label(player_world(player), item.kind));
        snprintf(item.group, sizeof item.group, "%s", group);
        snprintf(item.about, sizeof item.about, "%s", material->about);
        snprintf(line, sizeof line, "material %s", item.label);
        if (kind == player->tool.material) player->menu.selected = player->menu.count;
        if (!menu_add(&player->menu, &item, line)) return false;
    }
    return true;
}

static bool run_palette(Player *player, const char *argument, Error *error) {
    (void)argument;
    static const char *const first[] = {"powders", "liquids", "solids", "gases"};
    const Materials *materials = world_materials(player_world(player));
    bool added[MAX_KINDS + 1] = {0}, ok = true;
    player_open_menu(player, MENU_PALETTE, "Materials");
    for (size_t i = 0; i < sizeof first / sizeof *first; i++)
        ok &= add_group(player, first[i], added);
    for (int kind = 0; kind < materials->count; kind++)
        ok &= add_group(player, materials->of[kind].group, added);
    return ok || fail(error, "out of memory");
}

static bool run_brush(Player *player, const char *argument, Error *error) {
    // Steps grow with the brush, so that the largest is a few turns of the wheel away.
    if (argument_is(argument, "bigger"))
        player->tool.size =
            min_int(player->tool.size + max_int(player->tool.size / 4, 1), BRUSH_MAX_SIZE);
    else if (argument_is(argument, "smaller"))
        player->tool.size = max_int(player->tool.size - max_int(player->tool.size / 5, 1), 1);
    else
        return parse_int(argument, 1, BRUSH_MAX_SIZE, &player->tool.size, error);
    return true;
}

static const char *const tip_names[] = {"round", "square", NULL};

static bool run_tip(Player *player, const char *argument, Error *error) {
    int index = player->tool.square;
    if (!argument_choice(argument, tip_names, &index, error)) return false;
    player->tool.square = index;
    return true;
}

static const char *const tool_helps[TOOL_COUNT] = {
    [TOOL_BRUSH] = "paints, and pours while held",
    [TOOL_LINE] = "drag, or press Space at each end",
    [TOOL_BOX] = "drag, or press Space at two corners",
    [TOOL_ELLIPSE] = "drag, or press Space at two corners",
    [TOOL_FILL] = "floods the area under the cursor",
    [TOOL_SPRAY] = "scatters a few cells at a time",
    [TOOL_REPLACE] = "changes only the material that a stroke starts on",
    [TOOL_WIND] = "blows the way that it is dragged",
    [TOOL_PICK] = "takes the material that is clicked",
    [TOOL_INSPECT] = "describes the cell under the cursor",
    [TOOL_OPERATE] = "flips a switch or a valve, and turns a machine",
    [TOOL_SELECT] = "drag, or press Space at two corners",
    [TOOL_PASTE] = "click or P places the copy; F and V flip, R rotates",
    [TOOL_PAN] = "drag the world, as the middle button does",
};

static void describe_tool(const char *choice, char *about, size_t size) {
    for (int tool = 0; tool < TOOL_COUNT; tool++)
        if (argument_is(choice, tool_names[tool])) snprintf(about, size, "%s", tool_helps[tool]);
}

static bool run_tool(Player *player, const char *argument, Error *error) {
    int tool = (int)player->tool.kind;
    do {
        if (!argument_choice(argument, tool_names, &tool, error)) return false;
    } while (tool == TOOL_PASTE && !player->clipboard && !argument_is(argument, "paste"));
    if (tool == TOOL_PASTE && !player->clipboard) return fail(error, "nothing has been copied");
    player_choose_tool(player, (ToolKind)tool);
    player_notify(player, NOTICE_INFO, "%s: %s", tool_names[tool], tool_helps[tool]);
    return true;
}

static bool run_facing(Player *player, const char *argument, Error *error) {
    int facing = (int)player->tool.facing;
    if (!argument_choice(argument, facing_names, &facing, error)) return false;
    player->tool.facing = (Facing)facing;
    player_notify(player, NOTICE_INFO, "new machines face %s", facing_names[facing]);
    return true;
}

static const Command commands[] = {
    {.name = "material",
     .arguments = "NAME",
     .help = "choose a material",
     .keys = KEYS({'s', "sand"}, {'w', "water"}, {'d', "dirt"}, {'t', "stone"}, {'e', "eraser"}),
     .lists_keys = true,
     .run = run_material,
     .complete = complete_material},
    {.name = "palette", .help = "all the materials", .keys = KEYS({'m', NULL}), .run = run_palette},
    {.name = "favourite",
     .arguments = "[next|previous]",
     .help = "along the strip; Shift back",
     .keys = KEYS({K_TAB, "next"}, {K_SHIFT_TAB, "previous"}),
     .run = run_favourite,
     .words = WORDS("next", "previous")},
    {.name = "favourites",
     .arguments = "NAME...",
     .help = "set the materials of the strip",
     .run = run_favourites},
    {.name = "brush",
     .arguments = "N|bigger|smaller",
     .help = "brush size (or the wheel)",
     .keys = KEYS({'[', "smaller"}, {']', "bigger"}),
     .run = run_brush,
     .words = WORDS("1", "2", "3", "4", "6", "8", "12", "16", "32", "64", "bigger", "smaller")},
    {.name = "tool",
     .arguments = "[NAME]",
     .help = "next tool: line, box, fill",
     .keys = KEYS({'b', "next"}, {'B', "previous"}),
     .run = run_tool,
     .words = tool_names,
     .describe = describe_tool},
    {.name = "tip",
     .arguments = "[round|square]",
     .help = "round or square brush",
     .keys = KEYS({'O', NULL}),
     .run = run_tip,
     .words = tip_names},
    {.name = "facing",
     .arguments = "[right|up|left|down]",
     .help = "turn new machines",
     .keys = KEYS({'o', NULL}),
     .run = run_facing,
     .words = facing_names},
    {0},
};

const CommandTable paint_commands = {"paint", commands};
