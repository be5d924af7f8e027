// Mirroring and rotating cells, so that each goes on as its original would.
#include "core/turn.h"

#include "core/planes.h"
#include "core/rules/rule.h"

Point point_turn(Point point, Turn turn) {
    switch (turn) {
    case TURN_MIRROR: return (Point){-point.x, point.y};
    case TURN_UPSIDE_DOWN: return (Point){point.x, -point.y};
    case TURN_CLOCKWISE: return (Point){point.y, -point.x};
    case TURN_ANTICLOCKWISE: return (Point){-point.y, point.x};
    case TURN_TRANSPOSE: return (Point){point.y, point.x};
    default: return point;
    }
}

bool turn_mirrors(Turn turn) {
    return turn == TURN_MIRROR || turn == TURN_UPSIDE_DOWN || turn == TURN_TRANSPOSE;
}

static unsigned turn_direction(unsigned direction, Turn turn) {
    const Offset offset = direction_offset(direction);
    const Point turned = point_turn((Point){offset.x, offset.y}, turn);
    while (direction_offset(direction).x != turned.x || direction_offset(direction).y != turned.y)
        direction++;
    return direction % DIRECTIONS;
}

static unsigned turn_aux(unsigned aux, const Material *material, Heading heading, Turn turn) {
    // A motor's facing is the way that it spins.
    if (material->directed && material->structure == STRUCTURE_HINGE)
        return turn_mirrors(turn) ? aux ^ FACING_LEFT : aux;
    if (material->directed)
        return (aux & ~(unsigned)AUX_FACING) | turn_direction(2 * (aux & AUX_FACING), turn) / 2;
    if (heading == HEADING_DIRECTION) return aux - aux % DIRECTIONS + turn_direction(aux, turn);
    return heading == HEADING_LEFTWARD && turn == TURN_MIRROR ? aux ^ 1 : aux;
}

void cells_turn(const Materials *materials, Cell *cells, int count, Turn turn) {
    Kind kind = KIND_AIR;
    Heading heading = HEADING_NONE;
    for (Cell *cell = cells; turn != TURN_NONE && cell < cells + count; cell++) {
        if (cell->kind == KIND_AIR) continue;
        if (cell->kind != kind) heading = material_heading(&materials->of[cell->kind]);
        kind = cell->kind;
        const Point speed = point_turn((Point){cell->vx, cell->vy}, turn);
        cell->vx = (int8_t)speed.x;
        cell->vy = (int8_t)speed.y;
        cell->aux = (uint16_t)turn_aux(cell->aux, &materials->of[kind], heading, turn);
    }
}

static void turn_speeds(uint8_t *restrict vx, uint8_t *restrict vy, int count, Turn turn) {
    if (bytes_are_zero(vx, (size_t)count) && bytes_are_zero(vy, (size_t)count)) return;
    const Point right = point_turn((Point){1, 0}, turn), up = point_turn((Point){0, 1}, turn);
    for (int i = 0; i < count; i++) {
        const int x = vx[i], y = vy[i];
        vx[i] = (uint8_t)(right.x * x + up.x * y);
        vy[i] = (uint8_t)(right.y * x + up.y * y);
    }
}

static void turn_kind(World *world, Rect area, Kind kind, Turn turn) {
    const Material *material = &world->materials.of[kind];
    const Heading heading = material_heading(material);
    if (!material->directed && heading == HEADING_NONE) return;
    for (int y = area.y; y < area.y + area.height; y++) {
        uint8_t *at = plane_row(world, PLANE_KIND, y) + area.x, *end = at + area.width;
        for (; (at = memchr(at, kind, (size_t)(end - at))); at++) {
            const unsigned aux =
                turn_aux(cell_word(world, at, PLANE_AUX_LOW), material, heading, turn);
            cell_set_word(world, at, PLANE_AUX_LOW, (int)aux);
            if (aux) world->planes_in_use = PLANE_COUNT;
            world->has_charge |= aux && material->resistance;
        }
    }
}

void turn_contents(World *world, Rect area, Turn turn) {
    if (turn == TURN_NONE) return;
    for (int y = area.y; y < area.y + area.height; y++)
        turn_speeds(plane_row(world, PLANE_VX, y) + area.x, plane_row(world, PLANE_VY, y) + area.x,
                    area.width, turn);
    for (int kind = KIND_AIR + 1; kind < world->materials.count; kind++)
        if (world->present[kind]) turn_kind(world, area, (Kind)kind, turn);
}
