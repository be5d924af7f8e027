// Laying one world's matter over another's, a run of cells at a time.
#include "core/planes.h"

typedef struct {
    World *world;
    const World *clip;
    const Kind *kinds;
    // Whether a cell of each of the clip's kinds is, byte for byte, a valid one of the world.
    bool same[MAX_KINDS + 1], all_same;
    bool held[MAX_KINDS + 1];
} Paste;

static void blend(uint8_t *restrict to, const uint8_t *restrict from,
                  const uint8_t *restrict mask) {
    uint8_t blended[RUN];
    for (int i = 0; i < RUN; i++) blended[i] = (from[i] & mask[i]) | (to[i] & ~mask[i]);
    bytes_update(to, blended, RUN);
}

static void paste_cell(const Paste *paste, const uint8_t *from, int x, int y) {
    Cell cell = cell_read(paste->clip, from);
    cell.kind = paste->kinds[cell.kind];
    cell.holds = paste->kinds[cell.holds];
    if (cell.kind != KIND_AIR) world_set(paste->world, x, y, cell);
}

// `from` is the clip's cell for the run's first. Only the lanes from `first` up to `end` are in
// both worlds; the rest lie within their halos.
static void paste_run(Paste *paste, const uint8_t *from, int first, int end, int x, int y) {
    World *world = paste->world;
    const World *clip = paste->clip;
    uint8_t mask[RUN];
    for (int i = 0; i < RUN; i++) mask[i] = from[i] == KIND_AIR ? 0 : UINT8_MAX;
    if (first > 0) memset(mask, 0, (size_t)first);
    if (end < RUN) memset(mask + end, 0, (size_t)(RUN - end));
    for (int i = first; !paste->all_same && i < end; i++) {
        if (paste->same[from[i]] && paste->same[cell_byte(clip, from + i, PLANE_HOLDS)]) continue;
        paste_cell(paste, from + i, x + i, y);
        mask[i] = 0;
    }
    if (bytes_are_zero(mask, RUN)) return;
    if (!bytes_are_even(from, RUN) || !bytes_are_even(mask, RUN))
        for (int i = 0; i < RUN; i++) paste->held[from[i] & mask[i]] = true;
    else
        paste->held[*from] = true;
    for (int plane = 0; plane < world->planes_in_use; plane++)
        blend(plane_row(world, plane, y) + x, from + plane * clip->plane_stride, mask);
    marks_add(&world->marks, x, y, MARK_CHANGED);
}

void world_paste_cells(World *world, Point corner, const World *clip, const Kind *kinds) {
    Paste paste = {.world = world, .clip = clip, .kinds = kinds, .all_same = true};
    for (int kind = 0; kind < clip->materials.count; kind++) {
        paste.same[kind] =
            kinds[kind] == kind && world->traits[kind] == clip->traits[kind] &&
            world->materials.of[kind].resistance == clip->materials.of[kind].resistance;
        paste.all_same &= paste.same[kind];
    }
    world->planes_in_use = max_int(world->planes_in_use, clip->planes_in_use);
    world->has_charge |= clip->has_charge;
    const int left = max_int(corner.x, 0), right = min_int(corner.x + clip->width, world->width);
    const int top = min_int(corner.y + clip->height, world->height);
    for (int y = max_int(corner.y, 0); y < top && left < right; y++)
        for (int x = left / RUN * RUN; x < right; x += RUN)
            paste_run(&paste, plane_row(clip, PLANE_KIND, y - corner.y) + x - corner.x,
                      max_int(left - x, 0), min_int(right - x, RUN), x, y);
    world_note_kinds(world, paste.held);
}
