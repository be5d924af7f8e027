// Copying and turning areas of cells, a plane at a time.
#include "core/planes.h"
#include "core/turn.h"

enum { WORD = sizeof(uint64_t), SQUARE = 64 };

static void reverse(uint8_t *restrict to, const uint8_t *restrict from, int count) {
    int i = 0;
    for (; i + WORD <= count; i += WORD)
        set_word(to + i, __builtin_bswap64(word_at(from + count - WORD - i)));
    for (; i < count; i++) to[i] = from[count - 1 - i];
}

static void mirror_row(uint8_t *row, int count) {
    uint8_t mirrored[WORLD_MAX_SIDE];
    if (bytes_are_even(row, (size_t)count)) return;
    reverse(mirrored, row, count);
    memcpy(row, mirrored, (size_t)count);
}

static void swap_rows(uint8_t *one, uint8_t *other, size_t count) {
    uint8_t held[WORLD_MAX_SIDE];
    if (!memcmp(one, other, count)) return;
    memcpy(held, one, count);
    memcpy(one, other, count);
    memcpy(other, held, count);
}

// A word of each of eight rows becomes a word of each of eight columns.
static void transpose_words(uint64_t words[WORD]) {
    static const uint64_t low_halves[] = {0x00ff00ff00ff00ffU, 0x0000ffff0000ffffU, 0xffffffffU};
#pragma GCC unroll 3
    for (int round = 0; round < 3; round++) {
        const int reach = 1 << round;
#pragma GCC unroll 8
        for (int i = 0; i < WORD; i++) {
            if (i & reach) continue;
            const uint64_t moved = (words[i] >> 8 * reach ^ words[i + reach]) & low_halves[round];
            words[i] ^= moved << 8 * reach;
            words[i + reach] ^= moved;
        }
    }
}

// Rows of bytes, each `stride` after the one before.
typedef struct {
    uint8_t *first;
    ptrdiff_t stride;
} PlaneRows;

// Each column of `from` becomes a row of `to`, which is all zeros.
static void transpose(PlaneRows from, int width, int height, PlaneRows to) {
    for (int y = 0; y < height; y += WORD)
        for (int x = 0; x < width; x += WORD) {
            uint64_t words[WORD] = {0}, any = 0;
            const int rows = min_int(WORD, height - y), columns = min_int(WORD, width - x);
            for (int i = 0; i < rows; i++)
                any |= words[i] = word_at(from.first + (y + i) * from.stride + x);
            if (!any) continue;
            transpose_words(words);
            for (int i = 0; i < columns; i++) {
                uint8_t *at = to.first + (x + i) * to.stride + y;
                rows == WORD ? memcpy(at, words + i, WORD) : memcpy(at, words + i, (size_t)rows);
            }
        }
}

static PlaneRows rows_of(const World *world, Plane plane, Rect area, bool downward) {
    return (PlaneRows){plane_row(world, plane, downward ? area.y + area.height - 1 : area.y) +
                           area.x,
                       downward ? -world->row_stride : world->row_stride};
}

// In squares, so that both sides stay in the cache.
static void rotate_plane(PlaneRows from, int width, int height, PlaneRows to) {
    for (int y = 0; y < height; y += SQUARE)
        for (int x = 0; x < width; x += SQUARE)
            transpose((PlaneRows){from.first + y * from.stride + x, from.stride},
                      min_int(SQUARE, width - x), min_int(SQUARE, height - y),
                      (PlaneRows){to.first + x * to.stride + y, to.stride});
}

static bool plane_is_zero(PlaneRows rows, int width, int height) {
    for (int y = 0; y < height; y++)
        if (!bytes_are_zero(rows.first + y * rows.stride, (size_t)width)) return false;
    return true;
}

static void copy_plane(PlaneRows from, int width, int height, bool mirrored, PlaneRows to) {
    for (int y = 0; y < height; y++) {
        const uint8_t *row = from.first + y * from.stride;
        if (bytes_are_zero(row, (size_t)width)) continue;
        if (mirrored)
            reverse(to.first + y * to.stride, row, width);
        else
            memcpy(to.first + y * to.stride, row, (size_t)width);
    }
}

World *world_copy_cells(const World *world, Rect area, Turn turn) {
    const bool rotates = turn > TURN_UPSIDE_DOWN;
    const Rect all = {0, 0, rotates ? area.height : area.width, rotates ? area.width : area.height};
    World *copy = world_new(&world->materials, all.width, all.height, world->seed);
    if (!copy) return NULL;
    copy->planes_in_use = world->planes_in_use;
    copy->has_charge = world->has_charge;
    world_note_kinds(copy, world->present);
    for (int plane = 0; plane < world->planes_in_use; plane++) {
        const PlaneRows from =
            rows_of(world, plane, area, turn == TURN_UPSIDE_DOWN || turn == TURN_ANTICLOCKWISE);
        const PlaneRows to = rows_of(copy, plane, all, turn == TURN_CLOCKWISE);
        if (!rotates)
            copy_plane(from, area.width, area.height, turn == TURN_MIRROR, to);
        else if (!plane_is_zero(from, area.width, area.height))
            rotate_plane(from, area.width, area.height, to);
    }
    turn_contents(copy, all, turn);
    return copy;
}

void world_flip_cells(World *world, Rect area, Turn turn) {
    ASSERT(turn == TURN_MIRROR || turn == TURN_UPSIDE_DOWN);
    for (int y = area.y, far = area.y + area.height - 1; far >= area.y; y++, far--)
        for (int plane = 0; plane < world->planes_in_use; plane++) {
            uint8_t *row = plane_row(world, plane, y) + area.x;
            if (turn == TURN_MIRROR)
                mirror_row(row, area.width);
            else if (y < far)
                swap_rows(row, plane_row(world, plane, far) + area.x, (size_t)area.width);
        }
    turn_contents(world, area, turn);
    marks_add_area(&world->marks, area, MARK_CHANGED);
}

void world_put_cells(World *world, Point corner, const World *copy) {
    world->planes_in_use = max_int(world->planes_in_use, copy->planes_in_use);
    world->has_charge |= copy->has_charge;
    for (int y = 0; y < copy->height; y++)
        for (int plane = 0; plane < world->planes_in_use; plane++)
            bytes_update(plane_row(world, plane, corner.y + y) + corner.x,
                         plane_row(copy, plane, y), (size_t)copy->width);
    marks_add_area(&world->marks, (Rect){corner.x, corner.y, copy->width, copy->height},
                   MARK_CHANGED);
}
