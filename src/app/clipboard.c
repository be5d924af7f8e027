#include "app/clipboard.h"

#include "app/change.h"

World *clip_copy(const World *world, Rect area) {
    World *clip = world_new(world_materials(world), area.width, area.height, world_seed(world));
    for (int y = 0; clip && y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const Cell cell = world_get(world, area.x + x, area.y + y);
            if (cell.kind) world_set(clip, x, y, cell);
        }
    }
    return clip;
}

static Point turn_vector(Point vector, Turn turn) {
    switch (turn) {
    case TURN_MIRROR: return (Point){-vector.x, vector.y};
    case TURN_UPSIDE_DOWN: return (Point){vector.x, -vector.y};
    case TURN_CLOCKWISE: return (Point){vector.y, -vector.x};
    default: return (Point){-vector.y, vector.x};
    }
}

static Cell turn_cell(const Materials *materials, Cell cell, Turn turn) {
    const Point speed = turn_vector((Point){cell.vx, cell.vy}, turn);
    cell.vx = (int8_t)speed.x;
    cell.vy = (int8_t)speed.y;
    if (materials->of[cell.kind].directed) {
        const int facing = cell.aux & AUX_FACING;
        const int turned[] = {[TURN_MIRROR] = FACING_LEFT - facing,
                              [TURN_UPSIDE_DOWN] = -facing,
                              [TURN_CLOCKWISE] = facing - 1,
                              [TURN_ANTICLOCKWISE] = facing + 1};
        cell.aux = (uint16_t)((cell.aux & ~AUX_FACING) | (turned[turn] + FACINGS) % FACINGS);
    }
    return cell;
}

World *clip_turn(const World *clip, Turn turn) {
    const int width = world_width(clip), height = world_height(clip);
    const Point far = turn_vector((Point){width - 1, height - 1}, turn);
    const Rect area = rect_between((Point){0, 0}, far);
    const Materials *materials = world_materials(clip);
    World *turned = world_new(materials, area.width, area.height, world_seed(clip));
    for (int y = 0; turned && y < height; y++) {
        for (int x = 0; x < width; x++) {
            const Cell cell = world_get(clip, x, y);
            const Point to = turn_vector((Point){x, y}, turn);
            if (cell.kind)
                world_set(turned, to.x - area.x, to.y - area.y, turn_cell(materials, cell, turn));
        }
    }
    return turned;
}

void clip_kinds(const World *clip, const World *world, Kind kinds[MAX_KINDS + 1]) {
    const Materials *from = world_materials(clip);
    for (int kind = 0; kind <= MAX_KINDS; kind++)
        if (kind >= from->count ||
            !materials_find(world_materials(world), from->of[kind].name, &kinds[kind]))
            kinds[kind] = KIND_AIR;
}

void clip_paste(const World *clip, World *world, Point corner) {
    Kind kinds[MAX_KINDS + 1];
    clip_kinds(clip, world, kinds);
    for (int y = 0; y < world_height(clip); y++) {
        for (int x = 0; x < world_width(clip); x++) {
            Cell cell = world_get(clip, x, y);
            cell.kind = kinds[cell.kind];
            cell.holds = kinds[cell.holds];
            if (cell.kind) world_set(world, corner.x + x, corner.y + y, cell);
        }
    }
}

Rect clipboard_place(const Game *game) {
    const int width = world_width(game->clipboard), height = world_height(game->clipboard);
    const Point cursor = game->hand.cursor;
    // In whole characters, so that a copy looks as its original did.
    const Rect corner = camera_character(
        &game->camera, (Point){cursor.x - (width - 1) / 2, cursor.y - (height - 2) / 2});
    return (Rect){corner.x, corner.y, width, height};
}

void clipboard_paste(Game *game) {
    if (!game->clipboard || !change_begin(game)) return;
    const Rect place = clipboard_place(game);
    clip_paste(game->clipboard, game->world, (Point){place.x, place.y});
    change_done(game);
}
