// Reads sections into a draft of the table, checks it whole, and only then keeps it.
#include "io/builtin.h"
#include "io/ini.h"
#include "io/materials/fields.h"
#include "io/suggest.h"

#include <stdlib.h>
#include <string.h>

static const Material blank = {
    .group = "custom",
    .glyphs = "'.:",
    .colors = {0xb0b0b0, 0xa0a0a0, 0x909090},
    .phase = PHASE_POWDER,
    .density = 1500,
    .friction = 1,
    .strength = 30,
    .conduction = 20,
    .cooling = 4,
};

// Takes every property but those that tell one material from another.
static void copy_material(Material *material, const Material *model) {
    Material copy = *model;
    memcpy(copy.name, material->name, sizeof copy.name);
    copy.symbol = material->symbol;
    copy.favourite = material->favourite;
    *material = copy;
}

static bool open_section(MaterialParser *draft, const char *name) {
    Kind kind;
    if (!draft_kind(draft, name, &kind)) return false;
    draft->material = &draft->table.of[kind];
    if (!draft->defined[kind]) copy_material(draft->material, &blank);
    draft->defined[kind] = true;
    draft->named_at[kind] = draft->place;
    return true;
}

static bool fail_unknown(MaterialParser *draft, const char *cause, const char *name) {
    Suggestion suggestion = {.typed = name};
    for (int kind = 0; kind < draft->table.count; kind++)
        if (draft->defined[kind]) suggest_offer(&suggestion, draft->table.of[kind].name);
    return draft_fail(draft, "%s '%s'%s", cause, name, suggest_hint(&suggestion));
}

static bool read_like(MaterialParser *draft, const char *name) {
    Kind kind;
    if (!materials_find(&draft->table, name, &kind) || !draft->defined[kind])
        return fail_unknown(draft, "'like' needs a material defined above it, not", name);
    Material *material = draft->material;
    copy_material(material, &draft->table.of[kind]);
    // Where the model's reactions make more of it, the copy's make more of the copy.
    const Kind own = (Kind)(material - draft->table.of);
    for (int i = 0; i < material->reaction_count; i++) {
        Reaction *reaction = &material->reactions[i];
        if (reaction->into == kind) reaction->into = own;
        if (reaction->other_into == kind) reaction->other_into = own;
    }
    return true;
}

static const char *usual_spelling(const char *key) {
    static const char *const spellings[][2] = {
        {"colours", "colors"},     {"color", "colors"},      {"colour", "colors"},
        {"behavior", "behaviour"}, {"oxidizer", "oxidiser"}, {"favorite", "favourite"},
        {"viscosity", "friction"}, {"glyph", "glyphs"},      {"state", "phase"},
        {"description", "about"},
    };
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (is_word(key, spellings[i][0])) return spellings[i][1];
    return key;
}

static bool read_key(MaterialParser *draft, const char *key, const char *value) {
    if (!draft->material) return draft_fail(draft, "'%s' comes before any [material]", key);
    if (is_word(key, "like")) return read_like(draft, value);
    char copy[INI_TEXT_SIZE];
    snprintf(copy, sizeof copy, "%s", value);
    const char *usual = usual_spelling(key);
    for (const Field *field = material_fields; field->key; field++)
        if (is_word(usual, field->key)) return field_read(draft, field, copy);
    Suggestion suggestion = {.typed = key};
    suggest_offer(&suggestion, "like");
    for (const Field *field = material_fields; field->key; field++)
        suggest_offer(&suggestion, field->key);
    const char *hint = suggest_hint(&suggestion);
    return draft_fail(draft, "unknown key '%s'%s", key,
                      *hint ? hint : "; scree-formats(5) lists the keys");
}

static bool read_entry(void *context, const IniEntry *entry) {
    MaterialParser *draft = context;
    draft->place.line = entry->line;
    return entry->key ? read_key(draft, entry->key, entry->value)
                      : open_section(draft, entry->section);
}

static bool draft_read(MaterialParser *draft, const char *file, const char *text, size_t size) {
    draft->place.file = file;
    draft->material = NULL;
    return ini_read(&(Document){file, text, size}, read_entry, draft, draft->error);
}

// Air fills all empty space, which must stay empty and asleep.
static bool is_plain_air(const Material *air) {
    return air->phase == PHASE_GAS && air->symbol == '.' && !air->life && !air->heat &&
           !air->reaction_count && !air->behaviour_count && !air->above.chance &&
           !air->below.chance && !air->flammability && !air->ignition;
}

// Supplies what a key plainly implies, so that it does not pass unheeded.
static void fill_in(const Materials *table, Material *material) {
    const bool lights = material->flammability || material->ignition;
    if (material->burns_into == KIND_AIR && material->blast) {
        materials_find(table, "blast", &material->burns_into);
        if (!lights) material->flammability = CERTAIN / 2;
    } else if (material->burns_into == KIND_AIR && lights) {
        materials_find(table, "fire", &material->burns_into);
    }
    if (material->machine == MACHINE_SWITCH || material->machine == MACHINE_CROSSING)
        material->resistance = (int16_t)max_int(material->resistance, 1);
}

static bool check_material(MaterialParser *draft, Kind kind) {
    Material *material = &draft->table.of[kind];
    draft->place = draft->named_at[kind];
    if (!draft->defined[kind]) return fail_unknown(draft, "unknown material", material->name);
    if (kind == KIND_AIR && !is_plain_air(material))
        return draft_fail(draft, "air must stay an inert gas with the symbol .");
    if (material->structure != STRUCTURE_NONE && material->phase != PHASE_SOLID)
        return draft_fail(draft, "%s is a structure, so its phase must be solid", material->name);
    fill_in(&draft->table, material);
    return true;
}

// A tag that is asked for but that nothing bears is a slip of the pen.
static bool check_tags(MaterialParser *draft) {
    const Materials *table = &draft->table;
    uint32_t borne = 0;
    for (int kind = 0; kind < table->count; kind++) borne |= table->of[kind].tags;
    for (int tag = 0; tag < table->tag_count; tag++) {
        draft->place = draft->sought_at[tag];
        if (borne >> tag & 1 || !draft->place.line) continue;
        Suggestion suggestion = {.typed = table->tags[tag]};
        for (int other = 0; other < table->tag_count; other++)
            if (borne >> other & 1) suggest_offer(&suggestion, table->tags[other]);
        return draft_fail(draft, "no material has the tag '%s'%s", table->tags[tag],
                          suggest_hint(&suggestion));
    }
    return true;
}

static bool draft_finish(MaterialParser *draft, bool from_save, Materials *materials) {
    for (int kind = 0; kind < draft->table.count; kind++)
        if (!check_material(draft, (Kind)kind)) return false;
    if ((!from_save && !check_tags(draft)) || !symbols_settle(draft, from_save)) return false;
    materials_sort(&draft->table);
    *materials = draft->table;
    return true;
}

static MaterialParser *draft_new(Error *error) {
    MaterialParser *draft = calloc(1, sizeof *draft);
    if (draft)
        draft->error = error;
    else
        fail(error, "out of memory");
    return draft;
}

bool materials_builtin(Materials *materials, Error *error) {
    static const char folder[] = "materials/";
    MaterialParser *draft = draft_new(error);
    Kind air;
    bool ok = draft && draft_kind(draft, "air", &air);
    for (const Builtin *file = builtins; ok && file->path; file++)
        if (strncmp(file->path, folder, strlen(folder)) == 0)
            ok = draft_read(draft, file->path, file->text, file->size);
    ok = ok && draft_finish(draft, false, materials);
    free(draft);
    return ok;
}

static bool read_over(Materials *materials, const char *file, const char *text, size_t size,
                      bool from_save, Error *error) {
    MaterialParser *draft = draft_new(error);
    if (!draft) return false;
    draft->table = *materials;
    for (int kind = 0; kind < materials->count; kind++) draft->defined[kind] = true;
    const bool ok =
        draft_read(draft, file, text, size) && draft_finish(draft, from_save, materials);
    free(draft);
    return ok;
}

bool materials_read(Materials *materials, const char *file, const char *text, size_t size,
                    Error *error) {
    return read_over(materials, file, text, size, false, error);
}

bool materials_adopt(Materials *materials, const char *file, const char *text, size_t size,
                     Error *error) {
    return read_over(materials, file, text, size, true, error);
}
