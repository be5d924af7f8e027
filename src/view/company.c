#include "view/company.h"

enum { CHAT_COLS = 60 };

// Black on a light colour, which reads on any background and stands out from matter.
static Tile style_of(const Ui *ui, int number) {
    static const Color palette[] = {117, 218, 156, 215, 183, 122, 229, 210, 111, 150, 225, 180};
    static const Color basic[] = {6, 5, 2, 3, 7};
    const int colors = ui->display.colors;
    if (!colors) return ui_style(ui, TEXT_CHOSEN);
    if (colors < 256)
        return (Tile){' ', STYLE_TEXT, 0, basic[number % (sizeof basic / sizeof *basic)]};
    return (Tile){' ', STYLE_TEXT, 16, palette[number % (sizeof palette / sizeof *palette)]};
}

static bool is_other(const Player *player, int number) {
    return number != player->number && room_members(player->room)->of[number].pointing;
}

// The name goes above and to the right, where it hides neither the cursor nor what falls from it.
static void draw_name(const Ui *ui, Box view, Point place, int number, const char *name) {
    const int cols = ui_cols(ui, name);
    const int col = clamp_int(place.x + 1, 0, max_int(view.cols - cols, 0));
    const int row = place.y > 0 ? place.y - 1 : min_int(1, view.rows - 1);
    ui_text(ui, (Box){col, row, cols, 1}, style_of(ui, number), name);
}

void company_draw_cursors(const Ui *ui, const Player *player, const Projection *projection) {
    const Members *members = room_members(player->room);
    const Box view = {0, 0, projection->cols, projection->rows};
    for (int number = 0; number < members->end; number++) {
        const RoomMember *member = &members->of[number];
        const Point place = projection_character(projection, member->cursor);
        if (!is_other(player, number) || !box_contains(view, place.x, place.y)) continue;
        draw_name(ui, view, place, number, member->name);
        ui_put(ui, place.x, place.y, style_of(ui, number), '+');
    }
}

void company_draw_marks(const Ui *ui, const Player *player, Box minimap) {
    const Members *members = room_members(player->room);
    const World *world = player_world(player);
    for (int number = 0; minimap.cols && number < members->end; number++) {
        if (!is_other(player, number)) continue;
        const Point cell = point_within(world, members->of[number].cursor);
        const char initial = *members->of[number].name;
        ui_put(ui, minimap.col + cell.x * minimap.cols / world_width(world),
               minimap.row + minimap.rows - 1 - cell.y * minimap.rows / world_height(world),
               style_of(ui, number), initial > ' ' ? (uint32_t)initial : '+');
    }
}

// Gives the row below what it drew.
static int draw_line(const Ui *ui, const ChatLine *line, int cols, int top) {
    const Tile base = ui_style(ui, TEXT_PLAIN);
    const int rows = ui_wrap(ui, (Box){.cols = cols}, base, line->text);
    const Box box = {2, top, rows > 1 ? cols : ui_cols(ui, line->text), rows};
    ui_fill(ui, (Box){0, top, box.cols + 3, rows}, base, ' ');
    ui_fill(ui, (Box){0, top, 1, rows}, style_of(ui, line->player), ' ');
    ui_wrap(ui, box, base, line->text);
    return top + rows;
}

// Below the notice, and away from the floor, where most things happen.
void company_draw_chat(const Ui *ui, const Player *player) {
    const Members *members = room_members(player->room);
    const int cols = clamp_int(player->camera.cols - 3, 1, CHAT_COLS);
    int top = 1;
    for (const ChatLine *line = members->chat; line < members->chat + CHAT_LINES; line++)
        if (line->beat > player_clock(player)->beat) top = draw_line(ui, line, cols, top);
}
