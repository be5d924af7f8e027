// Mirroring and rotating cells, so that each goes on as its original would.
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
