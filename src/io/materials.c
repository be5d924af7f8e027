// Reads sections into a copy of the table, checks it whole, and only then keeps it.
#include "io/materials.h"

#include "io/builtin.h"
#include "io/ini.h"
#include "io/materials/claims.h"
#include "io/materials/origin.h"
#include "io/materials/symbols.h"
#include "io/materials/values.h"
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
    copy.origin = material->origin;
    copy.symbol = material->symbol;
    copy.favourite = material->favourite;
    *material = copy;
}

static bool open_section(MaterialParser *parser, const char *name) {
    Kind kind;
    if (!parse_kind(parser, name, &kind)) return false;
    parser->material = &parser->table.of[kind];
    if (!parser->defined[kind]) copy_material(parser->material, &blank);
    parser->defined[kind] = true;
    parser->named_at[kind] = parser->place;
    return true;
}

static bool fail_unknown(MaterialParser *parser, const char *cause, const char *name) {
    Suggestion suggestion = {.typed = name};
    for (int kind = 0; kind < parser->table.count; kind++)
        if (parser->defined[kind]) suggest_offer(&suggestion, parser->table.of[kind].name);
    return material_error(parser, "%s '%s'%s", cause, name, suggest_hint(&suggestion));
}

static bool read_like(MaterialParser *parser, const char *name) {
    Kind kind;
    if (!materials_find(&parser->table, name, &kind) || !parser->defined[kind])
        return fail_unknown(parser, "'like' needs a material defined above it, not", name);
    Material *material = parser->material;
    copy_material(material, &parser->table.of[kind]);
    // Where the model's reactions make more of it, the copy's make more of the copy.
    const Kind own = (Kind)(material - parser->table.of);
    for (int i = 0; i < material->reaction_count; i++) {
        Reaction *reaction = &material->reactions[i];
        if (reaction->into == kind) reaction->into = own;
        if (reaction->other_into == kind) reaction->other_into = own;
    }
    return true;
}

static bool read_builtin(MaterialParser *parser, const char *name) {
    Material *material = parser->material;
    Kind kind;
    if (is_word(name, "none")) {
        copy_material(material, &blank);
        material->favourite = 0;
        return true;
    }
    if (!parser->builtin || !materials_find(parser->builtin, name, &kind))
        return material_error(parser, "no built-in material is called '%s'%s", name,
                              parser->from_save ? "; this save needs a newer scree" : "");
    const Material shipped = origin_definition(&parser->table, parser->builtin, kind);
    copy_material(material, &shipped);
    material->favourite = shipped.favourite;
    if (material->origin == shipped.origin)
        symbols_restore(&parser->table, material, shipped.symbol);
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

static bool read_key(MaterialParser *parser, const IniEntry *entry) {
    const char *key = entry->key;
    if (!parser->material) return material_error(parser, "'%s' comes before any [material]", key);
    char value[INI_TEXT_SIZE];
    snprintf(value, sizeof value, "%s", entry->value);
    ini_cut_comment(value, ";#");
    if (is_word(key, "like")) return read_like(parser, value);
    if (is_word(key, "builtin")) return read_builtin(parser, value);
    const char *usual = usual_spelling(key);
    for (const Field *field = material_fields; field->key; field++)
        if (is_word(usual, field->key)) return field_read(parser, field, entry);
    Suggestion suggestion = {.typed = key};
    suggest_offer(&suggestion, "like");
    suggest_offer(&suggestion, "builtin");
    for (const Field *field = material_fields; field->key; field++)
        suggest_offer(&suggestion, field->key);
    const char *hint = suggest_hint(&suggestion);
    return material_error(parser, "unknown key '%s'%s", key,
                          *hint ? hint : "; scree-formats(5) lists the keys");
}

static bool read_entry(void *context, const IniEntry *entry) {
    MaterialParser *parser = context;
    parser->place.line = entry->line;
    return entry->key ? read_key(parser, entry) : open_section(parser, entry->section);
}

static bool parser_read(MaterialParser *parser, const char *file, const char *text, size_t size) {
    parser->place.file = file;
    parser->material = NULL;
    const Document document = {file, text, size};
    if (parser->builtin) claims_apply(parser, &document);
    return ini_read(&document, read_entry, parser, parser->error);
}

// Air fills all empty space, which must stay empty and asleep.
static bool is_plain_air(const Material *air) {
    return air->phase == PHASE_GAS && air->symbol == '.' && !air->life && !air->heat &&
           !air->reaction_count && !air->behaviour_count && !air->above.chance &&
           !air->below.chance && !air->flammability && !air->ignition;
}

// Sets the keys without which another would have no effect.
static void apply_implied_keys(const Materials *table, Material *material) {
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

static bool check_material(MaterialParser *parser, Kind kind) {
    Material *material = &parser->table.of[kind];
    parser->place = parser->named_at[kind];
    if (!parser->defined[kind]) return fail_unknown(parser, "unknown material", material->name);
    if (kind == KIND_AIR && !is_plain_air(material))
        return material_error(
            parser, "air must stay an inert gas: it cannot react, burn or lose its symbol");
    // The built-in may have become a structure since its user changed its phase.
    if (parser->from_save && material->phase != PHASE_SOLID) material->structure = STRUCTURE_NONE;
    if (material->structure != STRUCTURE_NONE && material->phase != PHASE_SOLID)
        return material_error(parser, "%s is a structure, so its phase must be solid",
                              material->name);
    apply_implied_keys(&parser->table, material);
    return true;
}

// A tag that a rule names, but that no material has, is a typing mistake.
static bool check_tags(MaterialParser *parser) {
    const Materials *table = &parser->table;
    uint64_t defined = 0;
    for (int kind = 0; kind < table->count; kind++) defined |= table->of[kind].tags;
    for (int tag = 0; tag < table->tag_count; tag++) {
        parser->place = parser->tag_used_at[tag];
        if (defined >> tag & 1 || !parser->place.line) continue;
        Suggestion suggestion = {.typed = table->tags[tag]};
        for (int other = 0; other < table->tag_count; other++)
            if (defined >> other & 1) suggest_offer(&suggestion, table->tags[other]);
        return material_error(parser, "no material has the tag '%s'%s", table->tags[tag],
                              suggest_hint(&suggestion));
    }
    return true;
}

static bool parser_finish(MaterialParser *parser, Materials *materials) {
    for (int kind = 0; kind < parser->table.count; kind++)
        if (!check_material(parser, (Kind)kind)) return false;
    if ((!parser->from_save && !check_tags(parser)) || !symbols_assign(parser)) return false;
    materials_sort(&parser->table);
    *materials = parser->table;
    return true;
}

static MaterialParser *parser_new(Error *error) {
    MaterialParser *parser = calloc(1, sizeof *parser);
    if (parser)
        parser->error = error;
    else
        fail(error, "out of memory");
    return parser;
}

static bool read_builtin_files(Materials *materials, Error *error) {
    static const char folder[] = "materials/";
    MaterialParser *parser = parser_new(error);
    Kind air;
    bool ok = parser && parse_kind(parser, "air", &air);
    for (const Builtin *file = builtins; ok && file->path; file++)
        if (strncmp(file->path, folder, strlen(folder)) == 0)
            ok = parser_read(parser, file->path, file->text, file->size);
    ok = ok && parser_finish(parser, materials);
    free(parser);
    return ok;
}

const Materials *materials_shipped(Error *error) {
    static Materials shipped;
    if (shipped.count) return &shipped;
    if (!read_builtin_files(&shipped, error)) return NULL;
    for (int kind = 0; kind < shipped.count; kind++) shipped.of[kind].origin = (uint8_t)(kind + 1);
    return &shipped;
}

bool materials_builtin(Materials *materials, Error *error) {
    const Materials *shipped = materials_shipped(error);
    if (shipped) *materials = *shipped;
    return shipped != NULL;
}

static bool read_over(Materials *materials, const char *file, const char *text, size_t size,
                      bool from_save, Error *error) {
    const Materials *builtin = materials_shipped(error);
    MaterialParser *parser = builtin ? parser_new(error) : NULL;
    if (!parser) return false;
    parser->builtin = builtin;
    parser->from_save = from_save;
    parser->table = *materials;
    for (int kind = 0; kind < materials->count; kind++) parser->defined[kind] = true;
    const bool ok = parser_read(parser, file, text, size) && parser_finish(parser, materials);
    free(parser);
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

bool materials_add(Materials *materials, const Materials *from, const bool kinds[MAX_KINDS + 1],
                   const char *source, Error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    const bool added = stream && materials_write(from, kinds, stream) && !fflush(stream)
                           ? materials_adopt(materials, source, text, size, error)
                           : fail(error, "out of memory");
    if (stream) fclose(stream);
    free(text);
    return added;
}
