#include "view/puzzle_hud.h"

#include "player/puzzle_bar.h"

typedef struct {
    const Ui *ui;
    const Projection *projection;
    const World *world;
} Outliner;

// The characters that show an area.
static Box box_of(const Projection *projection, Rect area) {
    const int x = area.x - projection->origin.x, y = area.y - projection->origin.y;
    const int left = ratio_dot(projection->across, 1, x), bottom = ratio_dot(projection->up, 1, y);
    const int right = max_int(ratio_dot(projection->across, 1, x + area.width), left + 1);
    const int top = max_int(ratio_dot(projection->up, 1, y + area.height), bottom + 1);
    return (Box){left, projection->rows - top, right - left, top - bottom};
}

static bool shows_matter(const Outliner *outliner, int col, int row) {
    const Projection *projection = outliner->projection;
    const int x = projection->origin.x + ratio_cell(projection->across, 1, col);
    Cell halves[2];
    for (int half = 0; half < 2; half++) {
        const int y = ratio_cell(projection->up, 2, 2 * (projection->rows - 1 - row) + half);
        halves[half] = world_get(outliner->world, x, projection->origin.y + y);
    }
    // The depths of a liquid are as plain as the air.
    const Kind kind = halves[0].kind;
    const bool liquid = world_materials(outliner->world)->of[kind].phase == PHASE_LIQUID;
    return halves[1].kind != kind || (kind != KIND_AIR && !liquid);
}

// Over matter only the corners are marked, so that the outline hides nothing that moves.
static void draw_mark(const Outliner *outliner, Tile style, Point at, char glyph, bool corner) {
    const Box view = {0, 0, outliner->projection->cols, outliner->projection->rows};
    if (!box_contains(view, at.x, at.y) || (!corner && shows_matter(outliner, at.x, at.y))) return;
    style.back = ui_get(outliner->ui, at.x, at.y).back;
    ui_put(outliner->ui, at.x, at.y, style, (uint8_t)glyph);
}

static void draw_outline(const Outliner *outliner, Rect area, TextRole role, const char *label) {
    if (area.width == world_width(outliner->world) && area.height == world_height(outliner->world))
        return;
    const Box box = box_of(outliner->projection, area);
    const Tile style = ui_style(outliner->ui, role);
    const int right = box.col + box.cols - 1, bottom = box.row + box.rows - 1;
    const int cols = (int)strlen(label), first = box.col + (box.cols - cols) / 2;
    for (int col = box.col + 2; col < right - 1; col += 2) {
        draw_mark(outliner, style, (Point){col, box.row}, '-', false);
        draw_mark(outliner, style, (Point){col, bottom}, '-', false);
    }
    for (int row = box.row; row <= bottom; row++) {
        const bool corner = row == box.row || row == bottom;
        draw_mark(outliner, style, (Point){box.col, row}, corner ? '[' : '|', corner);
        draw_mark(outliner, style, (Point){right, row}, corner ? ']' : '|', corner);
    }
    bool clear = cols <= box.cols - 2;
    for (int i = 0; clear && i < cols; i++) clear = !shows_matter(outliner, first + i, box.row);
    for (int i = 0; clear && i < cols; i++)
        draw_mark(outliner, style, (Point){first + i, box.row}, label[i], false);
}

void puzzle_hud_draw_areas(const Ui *ui, const Player *player, const Projection *projection) {
    const Attempt *attempt = room_attempt(player->room);
    const Puzzle *puzzle = attempt->puzzle;
    if (!puzzle || attempt->verdict.solved) return;
    const Outliner outliner = {ui, projection, player_world(player)};
    for (int i = 0; i < puzzle->zone_count; i++)
        draw_outline(&outliner, puzzle->zones[i], TEXT_DIM, " build here ");
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++)
        if (goal->type == GOAL_FILL || goal->type == GOAL_REACH)
            draw_outline(&outliner, goal->area, TEXT_ACCENT, " goal ");
}

void puzzle_hud_draw_bar(const Ui *ui, const Player *player) {
    static const TextRole roles[] = {[CHIP_UNMET] = TEXT_PLAIN,
                                     [CHIP_MET] = TEXT_ACCENT,
                                     [CHIP_FAILED] = TEXT_ERROR,
                                     [CHIP_BUTTON] = TEXT_DIM,
                                     [CHIP_URGED] = TEXT_FLAG};
    PuzzleBar bar;
    puzzle_bar_lay_out(player, &bar);
    const Tile base = ui_style(ui, bar.solved ? TEXT_FLAG : TEXT_PLAIN);
    ui_fill(ui, bar.box, ui_style(ui, TEXT_PLAIN), ' ');
    ui_fill(ui, (Box){0, 0, bar.box.cols, bar.heading.rows}, base, ' ');
    const Box rest =
        ui_text(ui, bar.heading, bar.solved ? base : ui_style(ui, TEXT_STRONG), bar.title);
    if (rest.cols > 2) ui_wrap(ui, box_after(rest, 2), base, bar.message);
    for (const Chip *chip = bar.chips; chip < bar.chips + bar.count; chip++)
        ui_text(ui, chip->box, ui_style(ui, roles[chip->role]), chip->text);
}
