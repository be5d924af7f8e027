#include "io/materials/fields.h"

#define AT(member) offsetof(Material, member)
#define SIZE_OF(member) (int)sizeof(((Material *)NULL)->member)

const Field material_fields[] = {
    {"about", FIELD_TEXT, AT(about), 0, SIZE_OF(about)},
    {"group", FIELD_TEXT, AT(group), 0, SIZE_OF(group)},
    {"symbol", FIELD_SYMBOL, AT(symbol), 0, 0},
    {"glyphs", FIELD_GLYPHS, AT(glyphs), 0, 0},
    {"colors", FIELD_COLORS, AT(colors), 0, 0},
    {"favourite", FIELD_NUMBER, AT(favourite), 0, 99},
    {"glows", FIELD_FLAG, AT(glows), 0, 0},
    {"hidden", FIELD_FLAG, AT(hidden), 0, 0},
    {"directed", FIELD_FLAG, AT(directed), 0, 0},
    {"phase", FIELD_PHASE, AT(phase), 0, 0},
    {"density", FIELD_NUMBER, AT(density), 1, 30000},
    {"friction", FIELD_NUMBER, AT(friction), 0, MAX_FRICTION},
    {"life", FIELD_NUMBER, AT(life), 0, 30000},
    {"strength", FIELD_NUMBER, AT(strength), 0, 100},
    {"blast", FIELD_NUMBER, AT(blast), 0, 100},
    {"drag", FIELD_NUMBER, AT(drag), 0, 100},
    {"rubble", FIELD_MATERIAL, AT(rubble), 0, 0},
    {"resistance", FIELD_NUMBER, AT(resistance), 0, 1000},
    {"machine", FIELD_MACHINE, AT(machine), 0, 0},
    {"power", FIELD_NUMBER, AT(power), 0, 100},
    {"beam", FIELD_MATERIAL, AT(beam), 0, 0},
    {"tags", FIELD_TAGS, AT(tags), 0, 0},
    {"heat", FIELD_NUMBER, AT(heat), HEAT_MIN, HEAT_MAX},
    {"conduction", FIELD_NUMBER, AT(conduction), 0, 100},
    {"cooling", FIELD_NUMBER, AT(cooling), 0, 100},
    {"above", FIELD_CHANGE, AT(above), 0, 0},
    {"below", FIELD_CHANGE, AT(below), 0, 0},
    {"flammability", FIELD_CHANCE, AT(flammability), 0, 0},
    {"ignition", FIELD_NUMBER, AT(ignition), 0, HEAT_MAX},
    {"fuel", FIELD_NUMBER, AT(fuel), 0, 30000},
    {"burns_into", FIELD_MATERIAL, AT(burns_into), 0, 0},
    {"oxidiser", FIELD_FLAG, AT(oxidiser), 0, 0},
    {"porous", FIELD_FLAG, AT(porous), 0, 0},
    {"reaction", FIELD_REACTION, AT(reactions), 0, 0},
    {"behaviour", FIELD_BEHAVIOUR, AT(behaviours), 0, 0},
    {NULL, FIELD_TEXT, 0, 0, 0},
};

const char *const phase_names[] = {"gas", "liquid", "powder", "solid"};
const char *const machine_names[] = {"none",     "spark", "battery", "switch",   "sensor", "lamp",
                                     "inverter", "fan",   "pump",    "conveyor", "valve",  "laser"};
