#include "core/bodies/hull.h"

#include "core/bodies/grid.h"

#include <limits.h>

static void extend(CellRange *extent, int to) {
    *extent = (CellRange){min_int(extent->first, to), max_int(extent->last, to)};
}

void hull_trace(const World *world, const Body *body, int margin, Hull *hull) {
    const Rect area = hull->area = body_bounds(body, margin);
    for (int i = 0; i < max_int(area.width, area.height); i++)
        hull->rows[i] = hull->columns[i] = (CellRange){INT_MAX, INT_MIN};
    EACH_MEMBER(body, member) {
        const Point at = cell_near(world, place_of(member), body->pose.at);
        if (!rect_holds(area, at)) continue;
        extend(&hull->rows[at.y - area.y], at.x);
        extend(&hull->columns[at.x - area.x], at.y);
    }
}

bool hull_spans(const Hull *hull, Point at) {
    if (!rect_holds(hull->area, at)) return false;
    const CellRange row = hull->rows[at.y - hull->area.y];
    return row.first <= at.x && at.x <= row.last;
}

bool hull_holds(const Hull *hull, Point at) {
    if (!rect_holds(hull->area, at)) return false;
    const CellRange row = hull->rows[at.y - hull->area.y];
    return row.first < at.x && at.x < row.last && hull->columns[at.x - hull->area.x].first < at.y;
}
