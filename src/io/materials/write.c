// Writes materials as the text that defines them.
#include "io/materials.h"

#include "io/materials/changes.h"
#include "io/materials/origin.h"

#include <stdlib.h>

static void write_selector(const Materials *materials, Selector selector, FILE *out) {
    if (selector < SELECT_TAG)
        fprintf(out, " %s", materials->of[selector].name);
    else
        fprintf(out, " @%s", materials->tags[selector - SELECT_TAG]);
}

static void write_chance(int chance, FILE *out) {
    fprintf(out, " %d.%02d%%", chance / 100, chance % 100);
}

static void write_change(const Materials *materials, const Change *change, FILE *out) {
    if (change->chance == 0) {
        fputs(" none", out);
        return;
    }
    fprintf(out, " %d %s", change->heat, materials->of[change->into].name);
    if (change->residue != KIND_AIR) fprintf(out, " + %s", materials->of[change->residue].name);
    write_chance(change->chance, out);
}

static void write_reactions(const Materials *materials, const Material *material, FILE *out) {
    fputs(" none", out);
    for (int i = 0; i < material->reaction_count; i++) {
        const Reaction *reaction = &material->reactions[i];
        fprintf(out, "\nreaction = %s +", material->name);
        write_selector(materials, reaction->with, out);
        fprintf(out, " -> %s +", materials->of[reaction->into].name);
        write_selector(materials, reaction->keeps_other ? reaction->with : reaction->other_into,
                       out);
        write_chance(reaction->chance, out);
    }
}

static void write_behaviours(const Materials *materials, const Material *material, FILE *out) {
    fputs(" none", out);
    for (int i = 0; i < material->behaviour_count; i++) {
        const Behaviour *behaviour = &material->behaviours[i];
        const RuleForm *form = rule_form(behaviour->rule);
        const Selector *selector = behaviour->materials;
        const int16_t *number = behaviour->numbers;
        fprintf(out, "\nbehaviour = %s", form->name);
        for (const char *type = form->arguments; *type; type++) {
            if (*type == 'n')
                fprintf(out, " %d", *number++);
            else
                write_selector(materials, *selector++, out);
        }
        write_chance(behaviour->chance, out);
    }
}

// One to a line, as every list is.
static void write_tags(const Materials *materials, uint64_t tags, FILE *out) {
    fputs(" none", out);
    for (int tag = 0; tag < materials->tag_count; tag++)
        if (tags >> tag & 1) fprintf(out, "\ntags = %s", materials->tags[tag]);
}

static void write_value(const Materials *materials, const Material *material, const Field *field,
                        FILE *out) {
    const void *member = (const char *)material + field->offset;
    switch (field->type) {
    case FIELD_TEXT:
        if (*(const char *)member) fprintf(out, " \"%s\"", (const char *)member);
        break;
    case FIELD_NUMBER: fprintf(out, " %d", *(const int16_t *)member); break;
    case FIELD_FLAG: fputs(*(const bool *)member ? " yes" : " no", out); break;
    case FIELD_CHANCE: write_chance(*(const int16_t *)member, out); break;
    case FIELD_MATERIAL: write_selector(materials, *(const Kind *)member, out); break;
    case FIELD_CHOICE: fprintf(out, " %s", field->choices[*(const unsigned *)member]); break;
    case FIELD_SYMBOL: fprintf(out, " \"%c\"", material->symbol); break;
    case FIELD_GLYPHS: fprintf(out, " \"%s\"", material->glyphs); break;
    case FIELD_COLORS:
        for (int i = 0; i < SHADES; i++) fprintf(out, " #%06x", (unsigned)material->colors[i]);
        break;
    case FIELD_TAGS: write_tags(materials, material->tags, out); break;
    case FIELD_CHANGE: write_change(materials, member, out); break;
    case FIELD_REACTION: write_reactions(materials, material, out); break;
    case FIELD_BEHAVIOUR: write_behaviours(materials, material, out); break;
    }
}

static void write_keys(const Materials *materials, const Material *material, FILE *out) {
    for (const Field *field = material_fields; field->key; field++) {
        if (field->type == FIELD_SYMBOL && !material->symbol) continue;
        fprintf(out, "%s =", field->key);
        write_value(materials, material, field, out);
        fputc('\n', out);
    }
}

static const Materials *builtin_table(void) {
    Error unused; // a material has an origin only once the table has been read
    return materials_shipped(&unused);
}

static void write_heading(const Material *material, FILE *out) {
    fprintf(out, "[%s]\nbuiltin = %s\n", material->name,
            material->origin ? builtin_table()->of[material->origin - 1].name : "none");
}

static bool write_changes(const Materials *materials, const Material *material, FILE *out) {
    const Material shipped = origin_definition(materials, builtin_table(), material->origin - 1);
    char *text = NULL;
    size_t size = 0;
    FILE *both = open_memstream(&text, &size);
    if (!both) return false;
    write_keys(materials, material, both);
    const long middle = ftell(both);
    write_keys(materials, &shipped, both);
    const bool whole = fclose(both) == 0;
    if (whole)
        changes_write((Lines){text, text + middle, 0}, (Lines){text + middle, text + size, 0}, out);
    free(text);
    return whole;
}

bool materials_write(const Materials *materials, const bool used[MAX_KINDS + 1], FILE *out) {
    bool wanted[MAX_KINDS + 1];
    for (int kind = 0; kind <= MAX_KINDS; kind++) wanted[kind] = !used || used[kind];
    materials_reach(materials, wanted);
    for (int kind = 0; kind < materials->count; kind++) {
        const Material *material = &materials->of[kind];
        if (!wanted[kind]) continue;
        write_heading(material, out);
        if (!material->origin)
            write_keys(materials, material, out);
        else if (!write_changes(materials, material, out))
            return false;
    }
    return true;
}

void materials_write_reset(const Materials *materials, FILE *out) {
    for (int kind = 0; kind < materials->count; kind++)
        if (materials->of[kind].origin) write_heading(&materials->of[kind], out);
}
