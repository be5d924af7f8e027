#include "room/judge.h"

#include "room/geometry.h"

static int count_lit(const World *world, Rect area) {
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            const Cell cell = world_get(world, x, y);
            count +=
                world_materials(world)->of[cell.kind].machine == MACHINE_LAMP && cell.aux & AUX_ON;
        }
    return count;
}

static int count_heroes(const World *world, Rect area) {
    int count = 0;
    for (int number = 0; number < MAX_HEROES; number++) {
        const Hero *hero = world_hero(world, number);
        count += hero && hero->health &&
                 rect_contains(area, (Point){hero->x, hero->y + HERO_HEIGHT / 2});
    }
    return count;
}

GoalProgress judge_goal(const Goal *goal, const World *world) {
    if (goal->type == GOAL_LIGHT || goal->type == GOAL_REACH) {
        const int count = (goal->type == GOAL_LIGHT ? count_lit : count_heroes)(world, goal->area);
        return (GoalProgress){count, count > 0};
    }
    const int cells = puzzle_count(world, goal->kind, goal->area);
    return (GoalProgress){cells,
                          goal->type == GOAL_CLEAR ? cells <= goal->cells : cells >= goal->cells};
}

bool judge_tick(Verdict *verdict, const Puzzle *puzzle, const World *world) {
    bool met = true;
    for (int i = 0; met && i < puzzle->goal_count; i++)
        met = judge_goal(&puzzle->goals[i], world).met;
    verdict->held = met ? verdict->held + 1 : 0;
    // A world at rest would meet them for ever.
    verdict->solved = met && (verdict->held >= puzzle->hold_ticks || world_is_still(world));
    return verdict->solved;
}
