#include "io/materials/fields.h"

#define AT(member) .offset = offsetof(Material, member)
#define SIZE_OF(member) (int)sizeof(((Material *)NULL)->member)

const char *const phase_names[] = {"gas", "liquid", "powder", "solid", NULL};
static const char *const structures[] = {"none", "block", "rope", "ball", "hinge", NULL};
static const char *const collapses[] = {"auto",  "falls", "crumbles", "rides",
                                        "holds", "none",  NULL};
static const char *const machines[] = {"none",     "spark", "battery", "switch",   "sensor", "lamp",
                                       "inverter", "motor", "valve",   "crossing", NULL};

const Field material_fields[] = {
    {"about", FIELD_TEXT, AT(about), .high = SIZE_OF(about)},
    {"group", FIELD_TEXT, AT(group), .high = SIZE_OF(group)},
    {"symbol", FIELD_SYMBOL, AT(symbol)},
    {"glyphs", FIELD_GLYPHS, AT(glyphs)},
    {"colors", FIELD_COLORS, AT(colors)},
    {"favourite", FIELD_NUMBER, AT(favourite), .high = 99},
    {"transparency", FIELD_NUMBER, AT(transparency), .high = 90},
    {"glows", FIELD_FLAG, AT(glows)},
    {"hidden", FIELD_FLAG, AT(hidden)},
    {"directed", FIELD_FLAG, AT(directed)},
    {"phase", FIELD_CHOICE, AT(phase), .choices = phase_names},
    {"density", FIELD_NUMBER, AT(density), .low = 1, .high = 30000},
    {"friction", FIELD_NUMBER, AT(friction), .high = MAX_FRICTION},
    {"life", FIELD_NUMBER, AT(life), .high = 30000},
    {"strength", FIELD_NUMBER, AT(strength), .high = 100},
    {"blast", FIELD_NUMBER, AT(blast), .high = 100},
    {"expansion", FIELD_NUMBER, AT(expansion), .high = 10000},
    {"drag", FIELD_NUMBER, AT(drag), .high = 100},
    {"rubble", FIELD_MATERIAL, AT(rubble)},
    {"resistance", FIELD_NUMBER, AT(resistance), .high = 1000},
    {"machine", FIELD_CHOICE, AT(machine), .choices = machines},
    {"hero", FIELD_FLAG, AT(hero)},
    {"structure", FIELD_CHOICE, AT(structure), .choices = structures},
    {"bounce", FIELD_NUMBER, AT(bounce), .high = 100},
    {"brittle", FIELD_NUMBER, AT(brittle), .high = 100},
    {"stiffness", FIELD_NUMBER, AT(stiffness), .high = 100},
    {"rpm", FIELD_NUMBER, AT(rpm), .high = 120},
    {"torque", FIELD_NUMBER, AT(torque), .high = 1000},
    {"collapse", FIELD_CHOICE, AT(collapse), .choices = collapses},
    {"tags", FIELD_TAGS, AT(tags)},
    {"heat", FIELD_NUMBER, AT(heat), .low = HEAT_MIN, .high = HEAT_MAX},
    {"conduction", FIELD_NUMBER, AT(conduction), .high = 100},
    {"cooling", FIELD_NUMBER, AT(cooling), .high = 100},
    {"above", FIELD_CHANGE, AT(above)},
    {"below", FIELD_CHANGE, AT(below)},
    {"flammability", FIELD_CHANCE, AT(flammability)},
    {"ignition", FIELD_NUMBER, AT(ignition), .high = HEAT_MAX},
    {"fuel", FIELD_NUMBER, AT(fuel), .high = 30000},
    {"breath", FIELD_NUMBER, AT(breath), .high = 1000},
    {"smoulders", FIELD_NUMBER, AT(smoulders), .high = 10000},
    {"burns_into", FIELD_MATERIAL, AT(burns_into)},
    {"oxidiser", FIELD_FLAG, AT(oxidiser)},
    {"porous", FIELD_FLAG, AT(porous)},
    {"reaction", FIELD_REACTION, AT(reactions)},
    {"behaviour", FIELD_BEHAVIOUR, AT(behaviours)},
    {.key = NULL},
};
