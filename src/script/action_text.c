#include "script/action_text.h"

#include "io/numbers.h"
#include "player/argument.h"
#include "room/clock.h"

#include <stddef.h>
#include <string.h>
#include <strings.h>

enum { FAR = 4 * WORLD_MAX_SIDE };

typedef struct {
    const char *name;
    ActionType type;
    int least, most; // of its number, if it is one of the clock's
} ActionVerb;

static const ActionVerb verbs[] = {
    {"join", ACTION_JOIN, 0, 0},
    {"leave", ACTION_LEAVE, 0, 0},
    {"point", ACTION_POINT, 0, 0},
    {"say", ACTION_SAY, 0, 0},
    {"edit", ACTION_EDIT, 0, 0},
    {"hold", ACTION_HOLD, 0, 0},
    {"release", ACTION_RELEASE, 0, 0},
    {"control", ACTION_CONTROL, 0, 0},
    {"steer", ACTION_STEER, 0, 0},
    {"pause", ACTION_PAUSE, 0, 1},
    {"step", ACTION_STEP, 1, MAX_STEP_TICKS},
    {"speed", ACTION_SPEED, SPEED_SLOWEST, SPEED_FASTEST},
    {"tick-rate", ACTION_TICK_RATE, 1, MAX_TICK_RATE},
    {NULL, ACTION_EDIT, 0, 0},
};

// A field of an Edit that is written as name=number, unless it is 0.
typedef struct {
    const char *name;
    size_t offset, size;
    int least, most;
} EditField;

#define FIELD(name, least, most)                                                                   \
    { #name, offsetof(Edit, name), sizeof((Edit){0}.name), least, most }

static const EditField fields[] = {
    FIELD(x0, -FAR, FAR),
    FIELD(y0, -FAR, FAR),
    FIELD(x1, -FAR, FAR),
    FIELD(y1, -FAR, FAR),
    FIELD(size, 0, 4 * BRUSH_MAX_SIZE),
    FIELD(shape, 0, SHAPE_FLOOD),
    FIELD(effect, 0, EFFECT_THROW),
    FIELD(facing, 0, FACINGS - 1),
    FIELD(square, 0, 1),
    FIELD(tall, 0, 1),
    FIELD(vx, -SPEED_MAX, SPEED_MAX),
    FIELD(vy, -SPEED_MAX, SPEED_MAX),
    FIELD(hero, 0, MAX_HEROES - 1),
    {NULL, 0, 0, 0, 0},
};

_Static_assert(sizeof(Edit) == 72, "each field that a player sets needs a row above");

static int get_field(const Edit *edit, const EditField *field) {
    const char *place = (const char *)edit + field->offset;
    return field->size == 1 ? *(const int8_t *)place : *(const int *)place;
}

static void set_field(Edit *edit, const EditField *field, int value) {
    char *place = (char *)edit + field->offset;
    if (field->size == 1)
        *(int8_t *)place = (int8_t)value;
    else
        *(int *)place = value;
}

static void write_edit(char *text, const Edit *edit, const Materials *materials) {
    text +=
        sprintf(text, " %s %s", materials->of[edit->kind].name, materials->of[edit->target].name);
    for (const EditField *field = fields; field->name; field++)
        if (get_field(edit, field))
            text += sprintf(text, " %s=%d", field->name, get_field(edit, field));
}

bool action_to_text(const Action *action, const World *world, char text[ACTION_TEXT_SIZE]) {
    const ActionVerb *verb = verbs;
    while (verb->name && verb->type != action->type) verb++;
    if (!verb->name) return false;
    text += sprintf(text, "%d %s", verb->most ? 0 : action->player + 1, verb->name);
    switch (action->type) {
    case ACTION_JOIN:
        sprintf(text, " %s %.*s", action->join.role == ROLE_WATCHER ? "watcher" : "player",
                MEMBER_NAME_SIZE, action->join.name);
        break;
    case ACTION_POINT: sprintf(text, " %d %d", action->cell.x, action->cell.y); break;
    case ACTION_SAY: sprintf(text, " %.*s", CHAT_SIZE, action->words); break;
    case ACTION_EDIT:
    case ACTION_HOLD: write_edit(text, &action->edit, world_materials(world)); break;
    case ACTION_CONTROL: sprintf(text, " %d", action->number); break;
    case ACTION_STEER: {
        const HeroControls *controls = &action->controls;
        sprintf(text, " %d %d %d %d %d %d", controls->x.way, controls->x.ticks, controls->y.way,
                controls->y.ticks, controls->jump, controls->use);
        break;
    }
    case ACTION_PAUSE: sprintf(text, " %d", action->on); break;
    default:
        if (verb->most) sprintf(text, " %d", action->number);
    }
    return true;
}

// Gives "" at the end.
static char *take_word(char **text) {
    char *word = *text + strspn(*text, " "), *end = word + strcspn(word, " ");
    *text = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static bool read_int(const char *word, int least, int most, int *value, Error *error) {
    const bool negative = *word == '-' && least < 0;
    if (!parse_int(word + negative, max_int(least, 0), negative ? -least : most, value, error))
        return false;
    if (negative) *value = -*value;
    return true;
}

static bool read_material(const char *name, const World *world, Kind *kind, Error *error) {
    return !world || materials_find(world_materials(world), name, kind) ||
           fail(error, "this world has no material '%.40s'", name);
}

static bool read_edit(char *text, const World *world, Edit *edit, Error *error) {
    if (!read_material(take_word(&text), world, &edit->kind, error) ||
        !read_material(take_word(&text), world, &edit->target, error))
        return false;
    for (char *word; *(word = take_word(&text));) {
        const size_t length = strcspn(word, "=");
        const EditField *field = fields;
        int value;
        while (field->name && (strncasecmp(field->name, word, length) != 0 || field->name[length]))
            field++;
        if (!field->name || !word[length])
            return fail(error, "'%.40s' is no part of an edit", word);
        if (!read_int(word + length + 1, field->least, field->most, &value, error)) return false;
        set_field(edit, field, value);
    }
    edit->size = max_int(edit->size, 1);
    return true;
}

static bool read_axis(char **text, HeroAxis *axis, Error *error) {
    return read_int(take_word(text), -1, 1, &axis->way, error) &&
           read_int(take_word(text), HERO_LATCHED, HERO_MAX_TICKS, &axis->ticks, error);
}

static bool read_flag(char **text, bool *flag, Error *error) {
    int value = 0;
    const bool read = read_int(take_word(text), 0, 1, &value, error);
    *flag = value;
    return read;
}

static bool read_rest(char *text, const ActionVerb *verb, const World *world, Action *action,
                      Error *error) {
    int number = 0;
    switch (verb->type) {
    case ACTION_JOIN:
        if (!argument_word(take_word(&text), (const char *const[]){"watcher", "player", NULL},
                           &number, error))
            return false;
        action->join.role = number ? ROLE_GUEST : ROLE_WATCHER;
        action->join.name = text;
        return true;
    case ACTION_POINT:
        return read_int(take_word(&text), -FAR, FAR, &action->cell.x, error) &&
               read_int(take_word(&text), -FAR, FAR, &action->cell.y, error);
    case ACTION_CONTROL:
        return read_int(take_word(&text), -1, MAX_HEROES - 1, &action->number, error);
    case ACTION_STEER:
        return read_axis(&text, &action->controls.x, error) &&
               read_axis(&text, &action->controls.y, error) &&
               read_flag(&text, &action->controls.jump, error) &&
               read_flag(&text, &action->controls.use, error);
    case ACTION_PAUSE: return read_flag(&text, &action->on, error);
    case ACTION_SAY: action->words = text; return true;
    case ACTION_EDIT:
    case ACTION_HOLD: return read_edit(text, world, &action->edit, error);
    default: break;
    }
    return !verb->most ||
           read_int(take_word(&text), verb->least, verb->most, &action->number, error);
}

bool action_from_text(const char *given, char copy[ACTION_TEXT_SIZE], const World *world,
                      Action *action, Error *error) {
    char *text = copy;
    if (snprintf(copy, ACTION_TEXT_SIZE, "%s", given) >= ACTION_TEXT_SIZE)
        return fail(error, "an action is at most %d bytes long", ACTION_TEXT_SIZE - 1);
    memset(action, 0, sizeof *action);
    if (!parse_int(take_word(&text), 0, MAX_MEMBERS - 1, &action->player, error)) return false;
    const char *name = take_word(&text);
    const ActionVerb *verb = verbs;
    while (verb->name && !argument_is(name, verb->name)) verb++;
    if (!verb->name) return fail(error, "unknown action '%.40s'", name);
    if (!action->player != (verb->most != 0))
        return fail(error, "player 0 sets the clock, and the others do the rest");
    action->type = verb->type;
    return read_rest(text, verb, world, action, error);
}
