#include "app/status.h"

#include "app/game.h"
#include "app/history.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    NAME_COLS = 10, // so that the strip stays put when the material changes
    ROOMY_COLS = 100,
    REWIND_TITLE_COLS = 8,
    REWIND_ADVICE_COLS = 31,
    MINIMAP_SHARE = 5,
    MINIMAP_LEAST_COLS = 6,
};

static Label *add(Status *status, LabelRole role, const char *line, const char *format, ...)
    PRINTF_LIKE(4);

static Label *add(Status *status, LabelRole role, const char *line, const char *format, ...) {
    Label *label = &status->labels[status->count++];
    *label = (Label){.role = role};
    snprintf(label->line, sizeof label->line, "%s", line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label->text, sizeof label->text, format, arguments);
    va_end(arguments);
    label->box = (Box){.cols = (int)strlen(label->text), .rows = 1};
    return label;
}

static void add_flags(const Game *game, Status *status) {
    const Hand *hand = &game->hand;
    const int ahead = history_ticks_ahead(game->history), zoom = game->camera.zoom;
    if (hand->grip == GRIP_KEYS && hand_is_pouring(hand))
        add(status, LABEL_FLAG, "pen off", "pen down");
    if (game->paused) add(status, LABEL_FLAG, "pause off", "paused");
    if (ahead) {
        add(status, LABEL_BUTTON, "rewind", "<");
        add(status, LABEL_FLAG, "pause off", "-%.1fs", (double)ahead / BEATS_PER_SECOND);
        add(status, LABEL_BUTTON, "forward", ">");
    }
    if (game->speed > 0) add(status, LABEL_FLAG, "speed 1", "x%d", 1 << game->speed);
    if (game->speed < 0) add(status, LABEL_FLAG, "speed 1", "x1/%d", 1 << -game->speed);
    if (zoom)
        add(status, LABEL_FLAG, "zoom 1", "%d:%d", 1 << max_int(zoom, 0), 1 << max_int(-zoom, 0));
    if (world_materials(game->world)->of[hand->kind].directed)
        add(status, LABEL_FLAG, "facing next", "%s", facing_names[hand->facing]);
}

static void add_buttons(const Game *game, Status *status) {
    const Hand *hand = &game->hand;
    const bool sized =
        tool_pours(hand->tool) || (tool_paints(hand->tool) && hand->tool != TOOL_FILL);
    add(status, LABEL_BUTTON, "menu tool", "%s", tool_names[hand->tool]);
    if (sized) add(status, LABEL_BUTTON, "menu brush", hand->square ? "[%d]" : "%d", hand->size);
    if (game->cols >= ROOMY_COLS) {
        add(status, LABEL_BUTTON, "undo", "undo");
        add(status, LABEL_BUTTON, "rewind", "rewind");
        add(status, LABEL_BUTTON, "pause", game->paused ? "play" : "stop");
    }
    add(status, LABEL_BUTTON, "menu", "menu");
    add(status, LABEL_BUTTON, "help", "?");
}

// Sets labels side by side against the right edge, dropping the last of them until they fit.
// Gives the first column that they use.
static int align_right(Status *status, int first, int left, int right) {
    int col = right + 1, kept = first;
    for (; kept < status->count && col - status->labels[kept].box.cols - 1 >= left; kept++)
        col -= status->labels[kept].box.cols + 1;
    status->count = kept;
    for (int i = first, at = col; i < kept; i++) {
        status->labels[i].box.col = at;
        at += status->labels[i].box.cols + 1;
    }
    return col;
}

static void add_strip(const Game *game, Status *status, int col, int end) {
    for (int i = 0; i < MAX_FAVOURITES; i++) {
        const char *name = game->favourites[i];
        Kind kind;
        if (!game_find_material(game, name, &kind)) continue;
        if (col + (int)strlen(name) >= end) return;
        Label *label = add(status, LABEL_FAVOURITE, "", "%s", name);
        snprintf(label->line, sizeof label->line, "material %s", name);
        label->kind = kind;
        label->box.col = col;
        col += label->box.cols + 1;
    }
}

void status_lay_out(const Game *game, Status *status) {
    status->count = 0;
    Label *name =
        add(status, LABEL_MATERIAL, "palette", "%s", game_material_name(game, game->hand.kind));
    name->kind = game->hand.kind;
    name->box.cols = min_int(name->box.cols, game->cols);
    add_flags(game, status);
    add_buttons(game, status);
    const int end = align_right(status, 1, name->box.cols + 1, game->cols);
    add_strip(game, status, max_int(NAME_COLS, name->box.cols + 1), end - 1);
    for (int i = 0; i < status->count; i++) status->labels[i].box.row = game->rows - 1;
}

Box minimap_box(const Game *game) {
    const Camera *camera = &game->camera;
    const int most_cols = camera->cols / MINIMAP_SHARE,
              most_rows = (camera->rows + 2) / MINIMAP_SHARE;
    if (!game->minimap || camera_shows_all(camera, game->world) || most_cols < MINIMAP_LEAST_COLS ||
        most_rows < 2)
        return (Box){0};
    const int width = world_width(game->world), height = world_height(game->world);
    const int cols = clamp_int(2 * most_rows * width / height, 2, most_cols);
    const int rows = clamp_int((cols * height + width) / (2 * width), 1, most_rows);
    return (Box){camera->cols - cols - 1, 1, cols, rows};
}

Box rewind_track(const Game *game) {
    const int room = max_int(game->cols - REWIND_TITLE_COLS, 0);
    const int advice = room > 2 * REWIND_ADVICE_COLS ? REWIND_ADVICE_COLS : 0;
    return (Box){REWIND_TITLE_COLS, 0, room - advice, 1};
}
