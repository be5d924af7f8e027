#include "core/heat/fuel.h"

static inline bool is_porous(const Site *site, Offset at) {
    return site_material(site, at)->porous;
}

bool fuel_breathes(const Site *site, Offset at) {
    const Site there = site_near(site, at);
    return there.material->oxidiser || site_where(&there, AROUND, is_porous);
}

bool fuel_light(const Site *site, Offset at) {
    const Kind kind = site_kind(site, at);
    const Material *material = site_material(site, at);
    if (material->burns_into == KIND_AIR || material->burns_into == kind) return false;
    Cell cell = site_turned(site, at, material->burns_into);
    if (material->fuel) cell.aux = (uint16_t)material->fuel;
    cell.holds = kind;
    site_set(site, at, cell);
    return true;
}
