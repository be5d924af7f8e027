#include "app/files/viewpoint.h"

#include "app/change.h"
#include "app/growth.h"

#include <stdlib.h>
#include <string.h>

// The note is the material, the tool, and then these numbers.
enum { SIZE, SQUARE, FACING, CURSOR_X, CURSOR_Y, CAMERA_X, CAMERA_Y, ZOOM, AUTOMATIC, NUMBERS };

void viewpoint_describe(const Game *game, char note[SAVE_NOTE_SIZE]) {
    const Hand *hand = &game->hand;
    const int numbers[NUMBERS] = {
        [SIZE] = hand->size,         [SQUARE] = hand->square,     [FACING] = (int)hand->facing,
        [CURSOR_X] = hand->cursor.x, [CURSOR_Y] = hand->cursor.y, [CAMERA_X] = game->camera.x,
        [CAMERA_Y] = game->camera.y, [ZOOM] = game->camera.zoom,  [AUTOMATIC] = game->automatic,
    };
    note += sprintf(note, "%s %s", game_material_name(game, hand->kind), tool_names[hand->tool]);
    for (int i = 0; i < NUMBERS; i++) note += sprintf(note, " %d", numbers[i]);
}

static void restore_hand(Game *game, const char *material, const char *tool, const int *numbers) {
    Hand *hand = &game->hand;
    Kind kind;
    int index;
    Error ignored;
    if (game_find_material(game, material, &kind)) hand->kind = kind;
    // The clipboard is not kept, so there is nothing to paste.
    if (argument_word(tool, tool_names, &index, &ignored) && index != TOOL_PASTE)
        hand_take_tool(game, (Tool)index);
    hand->size = clamp_int(numbers[SIZE], 1, BRUSH_MAX_SIZE);
    hand->square = numbers[SQUARE];
    hand->facing = (Facing)clamp_int(numbers[FACING], 0, FACINGS - 1);
}

void viewpoint_restore(Game *game, const char *note, bool sized) {
    char words[SAVE_NOTE_SIZE], *rest = words;
    snprintf(words, sizeof words, "%s", note);
    const char *material = strsep(&rest, " "), *tool = strsep(&rest, " ");
    if (!rest) return;
    int numbers[NUMBERS];
    for (int i = 0; i < NUMBERS; i++)
        numbers[i] = clamp_int((int)strtol(rest, &rest, 10), -WORLD_MAX_CELLS, WORLD_MAX_CELLS);
    restore_hand(game, material, tool, numbers);

    change_automatic(game, numbers[AUTOMATIC] && !sized);
    game->camera.zoom = clamp_int(numbers[ZOOM], ZOOM_MIN, ZOOM_MAX);
    game->camera.x = numbers[CAMERA_X];
    game->camera.y = numbers[CAMERA_Y];
    camera_settle(&game->camera, game->world);
    hand_place(game, point_within(game->world, (Point){numbers[CURSOR_X], numbers[CURSOR_Y]}));
    hand_settle(game);
    growth_follow_screen(game);
}
