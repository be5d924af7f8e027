#include "io/puzzle/rules.h"

#include "io/ini.h"
#include "io/numbers.h"
#include "io/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TICKS_A_SECOND = 60, MAX_HOLD_SECONDS = 3600 };

typedef struct {
    Puzzle *puzzle;
    const char *file;
    long heading_line;
    const char *rest; // of the value
    char word[48];    // the last that was taken from it
    Error *error;
} RulesReader;

int puzzle_count(const World *world, Kind kind, Rect area) {
    const bool liquid = world_materials(world)->of[kind].phase == PHASE_LIQUID;
    int64_t amount = 0;
    Cell cells[WORLD_MAX_SIDE];
    for (int y = area.y; y < area.y + area.height; y++) {
        world_get_row(world, area.x, y, area.width, cells);
        for (int i = 0; i < area.width; i++)
            if (cells[i].kind == kind) amount += liquid ? cells[i].amount : AMOUNT_FULL;
    }
    return (int)(amount / AMOUNT_FULL);
}

// Words

static const char *take_word(RulesReader *reader) {
    const size_t length = strcspn(reader->rest, " \t,;#");
    snprintf(reader->word, sizeof reader->word, "%.*s", (int)length, reader->rest);
    reader->rest += length + strspn(reader->rest + length, " \t,");
    return reader->word;
}

// Takes the next word only if it is that one.
static bool take_keyword(RulesReader *reader, const char *keyword) {
    const char *before = reader->rest;
    if (strcasecmp(take_word(reader), keyword) == 0) return true;
    reader->rest = before;
    return false;
}

static bool take_count(RulesReader *reader, int least, int *cells) {
    return parse_int(take_word(reader), least, WORLD_MAX_CELLS, cells, reader->error);
}

static bool take_material(RulesReader *reader, Kind *kind) {
    const Materials *materials = world_materials(reader->puzzle->world);
    const char *name = take_word(reader);
    if (!*name) return fail(reader->error, "expected a material");
    if (materials_find(materials, strcasecmp(name, "eraser") ? name : "air", kind)) return true;
    Suggestion suggestion = {.typed = name};
    for (int i = 0; i < materials->count; i++) suggest_offer(&suggestion, materials->of[i].name);
    return fail(reader->error, "unknown material '%s'%s", name, suggest_hint(&suggestion));
}

static bool take_area(RulesReader *reader, Rect *area) {
    const int limits[] = {world_width(reader->puzzle->world), world_height(reader->puzzle->world)};
    int at[4];
    for (int i = 0; i < 4; i++)
        if (!parse_int(take_word(reader), 0, limits[i % 2] - 1, &at[i], reader->error))
            return fail(reader->error, "an area is X0 Y0 X1 Y1, inside the world: %s",
                        reader->error->text);
    *area = (Rect){min_int(at[0], at[2]), min_int(at[1], at[3]), abs(at[2] - at[0]) + 1,
                   abs(at[3] - at[1]) + 1};
    return true;
}

// Adds all that is left to a text, so that a key may be repeated to continue it.
static bool take_text(RulesReader *reader, char *text, size_t size) {
    const size_t used = strlen(text);
    if ((size_t)snprintf(text + used, size - used, "%s%s", used ? " " : "", reader->rest) >=
        size - used)
        return fail(reader->error, "this text may have at most %zu bytes", size - 1);
    utf8_sanitize(text);
    reader->rest = "";
    return true;
}

static bool has_room(RulesReader *reader, int count, const char *things) {
    return count < PUZZLE_MAX_ITEMS ||
           fail(reader->error, "a puzzle has at most %d %s", PUZZLE_MAX_ITEMS, things);
}

// Keys

static bool read_title(RulesReader *reader) {
    return take_text(reader, reader->puzzle->title, sizeof reader->puzzle->title);
}

static bool read_purpose(RulesReader *reader) {
    return take_text(reader, reader->puzzle->purpose, sizeof reader->puzzle->purpose);
}

static bool read_hint(RulesReader *reader) {
    return take_text(reader, reader->puzzle->hint, sizeof reader->puzzle->hint);
}

static bool read_allow(RulesReader *reader) {
    Puzzle *puzzle = reader->puzzle;
    Allowance allowance = {0};
    if (!has_room(reader, puzzle->allowance_count, "materials") ||
        !take_count(reader, 1, &allowance.cells) || !take_material(reader, &allowance.kind))
        return false;
    for (int i = 0; i < puzzle->allowance_count; i++)
        if (puzzle->allowances[i].kind == allowance.kind)
            return fail(reader->error, "%s is allowed already", reader->word);
    puzzle->allowances[puzzle->allowance_count++] = allowance;
    return true;
}

static bool read_build(RulesReader *reader) {
    Puzzle *puzzle = reader->puzzle;
    return has_room(reader, puzzle->zone_count, "places to build") &&
           take_area(reader, &puzzle->zones[puzzle->zone_count++]);
}

static bool read_hold(RulesReader *reader) {
    double seconds;
    const char *unit = parse_decimal(take_word(reader), &seconds);
    if (!unit || (*unit && strcasecmp(unit, "s") != 0) || seconds > MAX_HOLD_SECONDS)
        return fail(reader->error, "expected up to %d seconds, such as 2s, not '%s'",
                    MAX_HOLD_SECONDS, reader->word);
    reader->puzzle->hold_ticks = (int)(seconds * TICKS_A_SECOND + 0.5);
    return true;
}

static bool read_start(RulesReader *reader) {
    reader->puzzle->paused = take_keyword(reader, "paused");
    return reader->puzzle->paused || take_keyword(reader, "running") ||
           fail(reader->error, "expected paused or running, not '%s'", reader->word);
}

// "[COUNT] MATERIAL [in AREA]"
static bool take_matter_goal(RulesReader *reader, Goal *goal) {
    const World *world = reader->puzzle->world;
    const bool counted = goal->type == GOAL_FILL || isdigit((unsigned char)*reader->rest);
    if (counted && !take_count(reader, goal->type != GOAL_CLEAR, &goal->cells)) return false;
    if (!take_material(reader, &goal->kind)) return false;
    goal->area = (Rect){0, 0, world_width(world), world_height(world)};
    if (take_keyword(reader, "in") && !take_area(reader, &goal->area)) return false;
    const int most = goal->type == GOAL_SPARE ? puzzle_count(world, goal->kind, goal->area)
                                              : goal->area.width * goal->area.height;
    if (goal->type == GOAL_SPARE && !counted) goal->cells = max_int(most, 1);
    return goal->cells <= most || fail(reader->error, "that area holds only %d cells%s", most,
                                       goal->type == GOAL_SPARE ? " of that material" : "");
}

static bool read_goal(RulesReader *reader, GoalType type) {
    Puzzle *puzzle = reader->puzzle;
    if (!has_room(reader, puzzle->goal_count, "goals")) return false;
    Goal *goal = &puzzle->goals[puzzle->goal_count++];
    goal->type = type;
    const bool of_matter = type != GOAL_LIGHT && type != GOAL_REACH;
    if (of_matter ? !take_matter_goal(reader, goal) : !take_area(reader, &goal->area)) return false;
    if (take_keyword(reader, "as")) return take_text(reader, goal->label, sizeof goal->label);
    snprintf(goal->label, sizeof goal->label, "%s",
             of_matter            ? world_materials(puzzle->world)->of[goal->kind].name
             : type == GOAL_LIGHT ? "lamp"
                                  : "hero");
    return true;
}

// The goals come first, in the order of GoalType.
static const struct {
    const char *name;
    bool (*read)(RulesReader *reader);
} keys[] = {
    {"fill", NULL},        {"clear", NULL},       {"spare", NULL},           {"light", NULL},
    {"reach", NULL},       {"title", read_title}, {"purpose", read_purpose}, {"hint", read_hint},
    {"allow", read_allow}, {"build", read_build}, {"hold", read_hold},       {"start", read_start},
    {NULL, NULL},
};

const char *puzzle_key_name(int index) {
    return keys[index].name;
}

static bool read_key(RulesReader *reader, const char *key) {
    Suggestion suggestion = {.typed = key};
    for (int i = 0; keys[i].name; i++) {
        suggest_offer(&suggestion, keys[i].name);
        if (strcasecmp(keys[i].name, key) != 0) continue;
        if (i < GOAL_TYPES ? !read_goal(reader, (GoalType)i) : !keys[i].read(reader)) return false;
        return strchr(";#", *reader->rest) ||
               fail(reader->error, "unexpected '%.40s' at the end", reader->rest);
    }
    return fail(reader->error, "unknown key '%.40s'%s", key, suggest_hint(&suggestion));
}

static bool read_entry(void *context, const IniEntry *entry) {
    RulesReader *reader = context;
    if (strcasecmp(entry->section, "puzzle") != 0)
        return fail_at(reader->error, reader->file, entry->line,
                       "expected [puzzle], [world] or [solution]");
    if (!entry->key) reader->heading_line = entry->line;
    if (!entry->key) return true;
    reader->rest = entry->value;
    return read_key(reader, entry->key) ||
           fail_at(reader->error, reader->file, entry->line, "%s", reader->error->text);
}

bool puzzle_read_rules(Puzzle *puzzle, const Document *document, Error *error) {
    RulesReader reader = {.puzzle = puzzle, .file = document->name, .error = error};
    if (!ini_read(document, read_entry, &reader, error)) return false;
    if (!*puzzle->title) snprintf(puzzle->title, sizeof puzzle->title, "Puzzle");
    if (!puzzle->zone_count)
        puzzle->zones[puzzle->zone_count++] =
            (Rect){0, 0, world_width(puzzle->world), world_height(puzzle->world)};
    for (int i = 0; i < puzzle->goal_count; i++)
        if (puzzle->goals[i].type != GOAL_SPARE) return true;
    return fail_at(error, document->name, reader.heading_line,
                   "a puzzle needs a goal: fill, clear, light or reach");
}
