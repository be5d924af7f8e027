#include "player/viewpoint.h"
#include "io/text.h"
#include "player/argument.h"
#include "player/hero_control.h"

#include <stdlib.h>
#include <string.h>

// The note is the material, the tool, and then these numbers.
enum {
    SIZE,
    SQUARE,
    FACING,
    CURSOR_X,
    CURSOR_Y,
    CAMERA_X,
    CAMERA_Y,
    ZOOM,
    AUTOMATIC,
    FITS,
    DENSITY,
    HERO, // one more than its number
    NUMBERS
};

void viewpoint_describe(const Player *player, char note[SAVE_NOTE_SIZE]) {
    const RoomMember *member = &room_members(player->room)->of[player->number];
    const int numbers[NUMBERS] = {
        [SIZE] = player->tool.size,
        [SQUARE] = player->tool.square,
        [FACING] = (int)player->tool.facing,
        [CURSOR_X] = player->cursor.cell.x,
        [CURSOR_Y] = player->cursor.cell.y,
        [CAMERA_X] = player->camera.x,
        [CAMERA_Y] = player->camera.y,
        [ZOOM] = player->camera.zoom,
        [AUTOMATIC] = room_auto_resizes(player->room),
        [FITS] = player->camera.fits,
        [DENSITY] = player->world_density,
        [HERO] = member->has_hero ? member->hero + 1 : 0,
    };
    note += sprintf(note, "%s %s", material_label(player_world(player), player->tool.material),
                    tool_names[player->tool.kind]);
    for (int i = 0; i < NUMBERS; i++) note += sprintf(note, " %d", numbers[i]);
}

static void restore_tool(Player *player, const char *material, const char *tool,
                         const int *numbers) {
    Kind kind;
    int index;
    Error ignored;
    if (material_from_label(player_world(player), material, &kind))
        tool_set_material(&player->tool, player_world(player), kind);
    // The clipboard is not kept, so there is nothing to paste.
    if (argument_word(tool, tool_names, &index, &ignored) && index != TOOL_PASTE)
        player_choose_tool(player, (ToolKind)index);
    player->tool.size = clamp_int(numbers[SIZE], 1, BRUSH_MAX_SIZE);
    player->tool.square = numbers[SQUARE];
    player->tool.facing = (Facing)clamp_int(numbers[FACING], 0, FACINGS - 1);
}

void viewpoint_restore(Player *player, const char *note, bool sized) {
    char words[SAVE_NOTE_SIZE], *rest = words;
    snprintf(words, sizeof words, "%s", note);
    const char *material = text_split(&rest, " "), *tool = text_split(&rest, " ");
    if (!rest) return;
    int numbers[NUMBERS];
    for (int i = 0; i < NUMBERS; i++)
        numbers[i] = clamp_int((int)strtol(rest, &rest, 10), -WORLD_MAX_CELLS, WORLD_MAX_CELLS);
    restore_tool(player, material, tool, numbers);

    player_act(player, (Action){.type = ACTION_AUTO_RESIZE, .on = numbers[AUTOMATIC] && !sized});
    player->camera.zoom = clamp_int(numbers[ZOOM], ZOOM_MIN, ZOOM_MAX);
    player->world_density = clamp_int(numbers[DENSITY], 1, MAX_DENSITY);
    // A world that was made in a coarser mode still fills the screen.
    player->camera.fits =
        numbers[FITS] || (numbers[AUTOMATIC] && player->world_density < player->camera.density);
    if (numbers[HERO] > 0 && numbers[HERO] <= MAX_HEROES)
        hero_control_take_number(player, numbers[HERO] - 1, &(Error){0});
    player->camera.x = numbers[CAMERA_X];
    player->camera.y = numbers[CAMERA_Y];
    camera_settle(&player->camera, player_world(player));
    cursor_place(&player->cursor, &player->camera, player_world(player),
                 point_within(player_world(player), (Point){numbers[CURSOR_X], numbers[CURSOR_Y]}));
    player_settle(player);
    player_fill_screen(player);
}
