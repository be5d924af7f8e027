// Painting on a world. Part of the public interface: include core/scree.h to get it.
#pragma once

#include "core/circuits/machine.h"
#include "core/hero.h"

enum { BRUSH_MAX_SIZE = 64 };

typedef enum {
    SHAPE_LINE,    // the tip, drawn from one point to the other
    SHAPE_BOX,     // an outline as thick as the size, with the points as opposite corners
    SHAPE_ELLIPSE, // the same, rounded
    SHAPE_BLOCK,   // all of the box
    SHAPE_DISC,    // all of the ellipse
    SHAPE_FLOOD,   // the cells of one material that are joined to the second point
} Shape;

typedef enum {
    EFFECT_PAINT,   // solids and air cover anything; loose matter spares what could hold it
    EFFECT_POUR,    // the same, but loose matter comes grain by grain, so that it falls as a stream
    EFFECT_SPRAY,   // the same, on a few of the cells whatever the material
    EFFECT_REPLACE, // changes only the cells of `target`
    EFFECT_BLOW,    // pushes the air at the second point by (vx, vy)
    EFFECT_OPERATE, // works the machine at the second point
    EFFECT_STEER,   // gives a hero its controls
    // A hero throws up to `size` cells, at the place that is to it as the second point is to the
    // first.
    EFFECT_THROW,
} Effect;

// One change by a player, as a plain value: applied again at the same tick to the same
// world it does the same, which is how history replays it.
typedef struct {
    int x0, y0, x1, y1;
    int size; // the tip is 2 * size - 1 cells across
    Shape shape;
    Effect effect;
    Facing facing; // of a directed material
    Kind kind;
    bool square;   // the tip, which is otherwise round
    bool tall;     // each point stands for its cell and the one above, as a character does
    bool paused;   // made while the world was paused, so that nothing that it cuts off falls
    Kind target;   // of EFFECT_REPLACE
    int8_t vx, vy; // of EFFECT_BLOW
    uint8_t hero;  // the number of the one that is steered, or throws
    HeroControls controls;
    uint64_t spared_heroes; // a bit for each that the eraser leaves
} Edit;

// False if it changed nothing, and would change nothing at any tick while the world stays as it is.
bool world_edit(World *world, const Edit *edit);

// Receives the cells `left` to `right` of a row.
typedef void SpanVisitor(void *context, int y, int left, int right);

// Visits each cell of the world that an edit covers, across a wrapped edge too. A flood goes no
// further than `reach` cells from its start. False if memory ran out.
bool edit_trace(const World *world, const Edit *edit, int reach, SpanVisitor *visit, void *context);
