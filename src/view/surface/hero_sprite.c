#include "view/surface/hero_sprite.h"

// Facing right, top row first. A digit is one of the hero material's colours.
static const char sprites[][2][HERO_HEIGHT][HERO_WIDTH + 1] = {
    [POSE_STANDING] = {{" 1 ", "000", " 0 ", "2 2", "2 2"}, {" 1 ", "000", " 0 ", "2 2", "2 2"}},
    [POSE_WALKING] = {{" 1 ", "000", " 0 ", "2 2", "2 2"}, {" 1 ", " 00", " 0 ", " 2 ", " 2 "}},
    [POSE_AIRBORNE] = {{"010", " 0 ", " 0 ", "222", "2  "}, {"010", " 0 ", " 0 ", "222", "2  "}},
    [POSE_SWIMMING] = {{" 1 ", "000", " 0 ", " 2 ", "2  "}, {" 10", "00 ", " 0 ", " 2 ", "2 2"}},
    [POSE_CLIMBING] = {{"01 ", " 00", " 0 ", "22 ", "  2"}, {" 10", "00 ", " 0 ", " 22", "2  "}},
    [POSE_DIGGING] = {{" 10", "00 ", " 0 ", "2 2", "2 2"}, {"   ", " 1 ", "00 ", "200", "2 2"}},
    [POSE_DEAD] = {{"   ", "   ", "   ", "   ", "201"}, {"   ", "   ", "   ", "   ", "201"}},
};

int hero_stride(const Hero *hero) {
    return hero->pose == POSE_DIGGING ? hero->work / 3 % 2 : (hero->x + hero->y) >> 1 & 1;
}

static void lay_sprite(const World *world, const Hero *hero, Rect row, int span, Dot *dots) {
    const Kind kind = materials_hero(world_materials(world));
    const int width = world_width(world);
    for (int up = 0; up < HERO_HEIGHT; up++)
        for (int across = -1; across <= 1 && div_down(hero->y + up, span) == row.y; across++) {
            const char shade = sprites[hero->pose][hero_stride(hero)][HERO_HEIGHT - 1 - up]
                                      [1 + across * hero->facing];
            int x = hero->x + across;
            if (world_edges(world) == EDGES_WRAP) x = (x + width) % width;
            const int at = div_down(x, span) - row.x;
            if (shade == ' ' || at < 0 || at >= row.width) continue;
            const int tone =
                hero->hurt && shade == '0' ? TONE_GLOW + GLOWS - 1 : TONE_SHADE + shade - '0';
            dots[at] = (Dot){.kind = kind, .tone = (uint8_t)tone};
        }
}

void hero_sprites_lay(const World *world, int x, int y, int span, int count, Dot *dots) {
    for (int number = 0; number < MAX_HEROES && world_has_heroes(world); number++) {
        const Hero *hero = world_hero(world, number);
        if (hero && y >= div_down(hero->y, span) && y * span < hero->y + HERO_HEIGHT)
            lay_sprite(world, hero, (Rect){x, y, count, 1}, span, dots);
    }
}
