// Where the parts of a panel go, and which of its items the filter leaves.
#include "player/menu.h"

#include "io/text.h"

#include <string.h>
#include <strings.h>

enum {
    GAP = 1,
    MARGIN = 2, // the border, and a blank inside it
    SWATCH_COLS = 2,
    LEAST_COLS = 24,
    GRID_COLS = 100,
    PICKER_COLS = 110,
    PICKER_ROWS = 24,
};

// The widths that the items need, whatever the filter, so that typing moves nothing about.
typedef struct {
    int heading, item, about, columns;
} MenuGrid;

static int width_of(const char *text) {
    return (int)strlen(text);
}

static bool is_grid(const Menu *menu) {
    return menu->kind == MENU_PALETTE || menu->kind == MENU_COMMANDS;
}

static MenuGrid measure(Menu *menu) {
    MenuGrid grid = {.item = 1, .columns = 1};
    menu->keys_cols = 0;
    for (const MenuItem *item = menu->items; item && item < menu->items + menu->count; item++) {
        if (item->unlisted) continue;
        if (*item->group) grid.heading = max_int(grid.heading, width_of(item->group) + GAP);
        if (*item->keys) menu->keys_cols = max_int(menu->keys_cols, width_of(item->keys) + GAP);
        grid.item = max_int(grid.item, width_of(item->label) + (item->kind ? SWATCH_COLS : 0));
        grid.about = max_int(grid.about, width_of(item->about));
    }
    grid.item += menu->keys_cols;
    return grid;
}

// How well an item fits a filter: 0 for not at all.
static int fit(const MenuItem *item, const char *filter) {
    if (item->unlisted && !*filter) return 0;
    if (strcasecmp(item->label, filter) == 0) return 4;
    const char *found = text_find_any_case(item->label, filter);
    if (found) return found == item->label ? 3 : 2;
    return strncasecmp(item->group, filter, strlen(filter)) == 0;
}

// Gives each item that fits a line and a column, and counts the lines.
static int flow(Menu *menu, int columns, const char *filter) {
    const int depth = (menu->count + columns - 1) / columns;
    const MenuItem *last = NULL;
    int lines = 0;
    for (int i = 0; i < menu->count; i++) {
        MenuItem *item = &menu->items[i];
        item->line_number = -1;
        if (!fit(item, filter)) continue;
        if (menu->kind == MENU_HELP) {
            item->column = i / depth;
            item->line_number = i % depth;
        } else {
            const bool follows = last && strcmp(last->group, item->group) == 0;
            item->column = follows ? (last->column + 1) % columns : 0;
            item->line_number = item->column ? lines - 1 : lines;
        }
        lines = max_int(lines, item->line_number + 1);
        last = item;
    }
    return lines;
}

static void select_best(Menu *menu) {
    int best = 0;
    menu->selected = -1;
    for (int i = 0; i < menu->count; i++) {
        const int score = fit(&menu->items[i], menu->filter);
        if (score > best) menu->selected = i;
        best = max_int(best, score);
    }
}

// Gives the width inside the margins.
static int choose_columns(const Menu *menu, MenuGrid *grid, int space) {
    const int title = width_of(menu->title) + 8;
    if (grid->heading + grid->item > space) grid->heading = 0;
    if (is_grid(menu) || menu->kind == MENU_HELP) {
        const int most = is_grid(menu) ? min_int(space, GRID_COLS) : space;
        grid->columns = clamp_int((most - grid->heading + GAP) / (grid->item + GAP), 1,
                                  is_grid(menu) ? menu->count : 2);
    }
    if (menu->kind == MENU_PICKER) return min_int(space, PICKER_COLS);
    const int items = grid->heading + grid->columns * (grid->item + GAP) - GAP;
    return min_int(space, max_int(max_int(items, title), max_int(LEAST_COLS, grid->about / 2 + 8)));
}

static void place_frame(Menu *menu, MenuGrid *grid, int cols, int rows) {
    const int inner = choose_columns(menu, grid, max_int(cols - 2 * MARGIN, 0));
    const int least_rows = menu->kind == MENU_PICKER ? PICKER_ROWS : 1;
    const int lines = max_int(flow(menu, grid->columns, ""), least_rows);
    int foot = !grid->about ? 0 : grid->about > inner ? 2 : 1;
    if (rows < foot + 7) foot = 0;
    const int below = foot ? foot + 1 : 0;
    Box *frame = &menu->frame;
    *frame =
        (Box){.cols = min_int(inner + 2 * MARGIN, cols), .rows = min_int(lines + below + 2, rows)};
    frame->col = (cols - frame->cols) / 2;
    frame->row = (rows - frame->rows) / 2;
    menu->body =
        (Box){frame->col + MARGIN, frame->row + 1, inner, max_int(frame->rows - 2 - below, 0)};
    menu->foot = (Box){menu->body.col, frame->row + frame->rows - 1 - foot, inner, foot};
    menu->close =
        frame->cols < 8 ? (Box){0} : (Box){frame->col + frame->cols - 5, frame->row, 3, 1};
    menu->preview = (Box){0};
    if (menu->kind == MENU_PICKER && inner >= 2 * LEAST_COLS) {
        Box *body = &menu->body;
        body->cols = clamp_int(grid->heading + grid->item, LEAST_COLS, inner / 2);
        menu->preview =
            (Box){body->col + body->cols + GAP, body->row, inner - body->cols - GAP, body->rows};
    }
    if (grid->columns == 1) grid->item = max_int(menu->body.cols - grid->heading, 0);
}

static void place_items(Menu *menu, const MenuGrid *grid) {
    const Box body = menu->body;
    const char *group = "";
    for (MenuItem *item = menu->items; item && item < menu->items + menu->count; item++) {
        const int line = item->line_number - menu->scroll;
        item->box = item->heading = (Box){0};
        if (line < 0 || line >= body.rows) continue;
        item->box = (Box){body.col + grid->heading + item->column * (grid->item + GAP),
                          body.row + line, grid->item, 1};
        if (grid->heading && strcmp(group, item->group) != 0)
            item->heading = (Box){body.col, body.row + line, grid->heading - GAP, 1};
        group = item->group;
    }
}

void menu_lay_out(Menu *menu, int cols, int rows) {
    if (!menu->kind) return;
    MenuGrid grid = measure(menu);
    place_frame(menu, &grid, cols, rows);
    menu->lines = flow(menu, grid.columns, menu->filter);
    if (menu->selected < 0 || menu->selected >= menu->count) select_best(menu);
    const int shown = menu->body.rows, edge = menu->frame.col + menu->frame.cols - 1;
    const int line = menu->selected < 0 ? 0 : menu->items[menu->selected].line_number;
    menu->scroll = clamp_int(clamp_int(menu->scroll, line - shown + 1, line), 0,
                             max_int(menu->lines - shown, 0));
    const bool above = shown && menu->scroll, below = shown && menu->scroll + shown < menu->lines;
    menu->up = (Box){edge, menu->body.row, above, above};
    menu->down = (Box){edge, menu->body.row + shown - 1, below, below};
    place_items(menu, &grid);
}
