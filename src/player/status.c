#include "player/status.h"

#include "player/puzzle_bar.h"
#include "player/strip.h"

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

static void add_pause_and_rewind(const Player *player, Status *status) {
    const int ahead = history_ticks_ahead(room_history(player->room));
    if (player_clock(player)->paused) add(status, LABEL_FLAG, "pause off", "paused");
    if (ahead) {
        add(status, LABEL_BUTTON, "rewind", "<");
        add(status, LABEL_FLAG, "pause off", "-%.1fs", (double)ahead / BEATS_PER_SECOND);
        add(status, LABEL_BUTTON, "forward", ">");
    }
}

static void add_flags(const Player *player, Status *status, bool clip) {
    const int zoom = player->camera.zoom;
    if (player->stroke.source == STROKE_KEYS && stroke_is_pouring(&player->stroke))
        add(status, LABEL_FLAG, "pen off", "pen down");
    if (player->draft) add(status, LABEL_FLAG, "hold off", "holding");
    if (room_members(player->room)->of[player->number].role == ROLE_WATCHER)
        add(status, LABEL_FLAG, "who", "watching");
    if (room_attempt(player->room)->verdict.solved)
        add(status, LABEL_FLAG, "puzzle next", "solved");
    if (!clip) add_pause_and_rewind(player, status);
    if (player_clock(player)->speed > 0)
        add(status, LABEL_FLAG, "speed 1", "x%d", 1 << player_clock(player)->speed);
    if (player_clock(player)->speed < 0)
        add(status, LABEL_FLAG, "speed 1", "x1/%d", 1 << -player_clock(player)->speed);
    if (zoom)
        add(status, LABEL_FLAG, "zoom 1", "%d:%d", 1 << max_int(zoom, 0), 1 << max_int(-zoom, 0));
    if (world_materials(player_world(player))->of[player->tool.material].directed)
        add(status, LABEL_FLAG, "facing next", "%s", facing_names[player->tool.facing]);
}

static void add_buttons(const Player *player, Status *status) {
    const bool sized = tool_pours(player->tool.kind) ||
                       (tool_paints(player->tool.kind) && player->tool.kind != TOOL_FILL);
    add(status, LABEL_BUTTON, "menu tool", "%s", tool_names[player->tool.kind]);
    if (sized)
        add(status, LABEL_BUTTON, "menu brush", player->tool.square ? "[%d]" : "%d",
            player->tool.size);
    if (player->cols >= ROOMY_COLS) {
        add(status, LABEL_BUTTON, "undo", "undo");
        add(status, LABEL_BUTTON, "rewind", "rewind");
        add(status, LABEL_BUTTON, "pause", player_clock(player)->paused ? "play" : "stop");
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

// As many favourites as fit, and a button for the rest.
static void add_strip(const Player *player, Status *status, int col, int end) {
    static const char more[] = "more";
    const int last = end - (int)strlen(more);
    if (col >= last) return;
    Kind kinds[MAX_FAVOURITES];
    const int count = strip_materials(player, kinds);
    int shown = 0;
    for (; shown < count; shown++) {
        const Kind kind = kinds[shown];
        const char *name = material_label(player_world(player), kind);
        const int left = strip_cells_left(player, kind);
        char text[sizeof status->labels->text];
        snprintf(text, sizeof text, left < 0 ? "%s" : "%s %d", name, left);
        if (col + (int)strlen(text) + 1 >= last) break;
        Label *label = add(status, LABEL_FAVOURITE, "", "%s", text);
        snprintf(label->line, sizeof label->line, "material %s", name);
        label->kind = kind;
        label->box.col = col;
        col += label->box.cols + (left < 0 ? 1 : 2);
    }
    if (shown < count || !player_puzzle(player))
        add(status, LABEL_MORE, "palette", "%s", more)->box.col = col;
}

static void lay_out(const Player *player, Status *status, bool clip) {
    status->count = 0;
    Label *name = add(status, LABEL_MATERIAL, "palette", "%s",
                      material_label(player_world(player), player->tool.material));
    name->kind = player->tool.material;
    name->box.cols = min_int(name->box.cols, player->cols);
    add_flags(player, status, clip);
    add_buttons(player, status);
    const int end = align_right(status, 1, name->box.cols + 1, player->cols);
    add_strip(player, status, max_int(NAME_COLS, name->box.cols + 1), end - 1);
    for (int i = 0; i < status->count; i++) status->labels[i].box.row = player->rows - 1;
}

void status_lay_out(const Player *player, Status *status) {
    lay_out(player, status, false);
}

void status_lay_out_clip(const Player *player, Status *status) {
    lay_out(player, status, true);
}

int top_bar_rows(const Player *player) {
    return puzzle_bar_rows(player) + room_shows_the_past(player->room) +
           (player->view.lens != LENS_NORMAL);
}

Box minimap_box(const Player *player) {
    const Camera *camera = &player->camera;
    const int most_cols = camera->cols / MINIMAP_SHARE,
              most_rows = (camera->rows + 2) / MINIMAP_SHARE;
    if (!player->view.minimap || camera_shows_all(camera, player_world(player)) ||
        most_cols < MINIMAP_LEAST_COLS || most_rows < 2)
        return (Box){0};
    const int width = world_width(player_world(player)),
              height = world_height(player_world(player));
    const int cols = clamp_int(2 * most_rows * width / height, 2, most_cols);
    const int rows = clamp_int((cols * height + width) / (2 * width), 1, most_rows);
    return (Box){camera->cols - cols - 1, 1 + top_bar_rows(player), cols, rows};
}

Box rewind_track(const Player *player) {
    const int space = max_int(player->cols - REWIND_TITLE_COLS, 0);
    const int advice = space > 2 * REWIND_ADVICE_COLS ? REWIND_ADVICE_COLS : 0;
    return (Box){REWIND_TITLE_COLS, puzzle_bar_rows(player), space - advice, 1};
}
