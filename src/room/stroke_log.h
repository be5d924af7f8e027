// Undo for a shared room. Each player's strokes are kept cell by cell, so that one can be taken
// back as far as its cells are still as it left them, whatever else has happened since.
#pragma once

#include "room/claims.h"
#include "room/members.h"
#include "room/vast_change.h"

typedef struct {
    int32_t index; // of the cell, row by row
    // Undo needs the cell to be claimed by `claim` and to hold `kind`, and puts back the other two.
    StrokeId claim, other_claim;
    Cell other;
    Kind kind;
} LoggedCell;

typedef struct {
    StrokeId id;
    bool has_snapshot; // the history has an undo step for it too
    LIST(LoggedCell) cells;
    VastChange vast; // in place of them
} LoggedStroke;

// The last is the next to be undone, or redone.
typedef LIST(LoggedStroke) StrokeStack;

// All zeros is empty. If memory runs out, less can be undone.
typedef struct {
    StrokeStack done[MAX_MEMBERS], undone[MAX_MEMBERS];
    Claims claims;
    StrokeId last_id;
    LIST(LoggedCell) pending; // what the change under way may touch, as it was
    VastChange pending_vast;
} StrokeLog;

// Starts a player's next stroke.
void stroke_log_begin(StrokeLog *log, int player, bool has_snapshot);
// Around each change of a stroke: say which cells it may touch, change them, then commit. Cells
// that already hold `paint` become the stroke's too, so that the one who drew them first leaves
// them; with a `paint` of -1, all do.
void stroke_log_expect_edit(StrokeLog *log, const World *world, const Edit *edit);
void stroke_log_expect_paste(StrokeLog *log, const World *world, const World *clip, Point corner);
// For a change of very many cells, wherever they are. It becomes a stroke by itself.
void stroke_log_expect_vast(StrokeLog *log, const World *world, SnapshotStore *store);
void stroke_log_commit(StrokeLog *log, const World *world, int player, int paint);

// The stroke that undo would take, or NULL.
const LoggedStroke *stroke_log_last(const StrokeLog *log, int player);
// Each gives how many cells it changed, or -1 if there is no such stroke.
int stroke_log_undo(StrokeLog *log, World *world, int player);
int stroke_log_redo(StrokeLog *log, World *world, int player);

// Forgets a player's last stroke, which the history has undone.
void stroke_log_drop_last(StrokeLog *log, int player);
// Call when the history has restored the world, which may be another.
void stroke_log_follow(StrokeLog *log, const World *world);
void stroke_log_forget(StrokeLog *log, int player);
void stroke_log_clear(StrokeLog *log);
