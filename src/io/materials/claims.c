#include "io/materials/claims.h"

#include "io/ini.h"
#include "io/materials/origin.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    MaterialParser *parser;
    bool claimed; // by the current section
} ClaimReader;

static void rename_aside(Materials *table, Material *material) {
    char name[NAME_SIZE];
    Kind taken;
    int number = 2;
    do snprintf(name, sizeof name, "%.19s-%d", material->name, number++);
    while (materials_find(table, name, &taken));
    memcpy(material->name, name, sizeof name);
}

static void claim_for_user(Materials *table, const char *name) {
    Kind holder;
    if (materials_find(table, name, &holder) && table->of[holder].origin && holder != KIND_AIR)
        rename_aside(table, &table->of[holder]);
}

static void claim_for_builtin(MaterialParser *parser, const char *name, const char *builtin_name) {
    Materials *table = &parser->table;
    char checked[NAME_SIZE] = "";
    Kind builtin_kind, kind, holder = KIND_AIR;
    if (!materials_find(parser->builtin, builtin_name, &builtin_kind) ||
        !origin_find(table, builtin_kind, &kind) || kind == KIND_AIR ||
        !parse_name(parser, name, checked))
        return;
    parser->in_file[kind] = true;
    if (materials_find(table, name, &holder)) {
        if (holder == kind || holder == KIND_AIR) return;
        rename_aside(table, &table->of[holder]);
    }
    memcpy(table->of[kind].name, checked, sizeof checked);
}

// A file may be older than the built-ins that have no symbol. A section that says what such a
// material is made of is then taken as defining one, not as changing one.
static bool defines_anew(const MaterialParser *parser, const IniEntry *entry) {
    Kind kind;
    return (is_word(entry->key, "like") || is_word(entry->key, "phase") ||
            is_word(entry->key, "state")) &&
           materials_find(parser->builtin, entry->section, &kind) &&
           !parser->builtin->of[kind].symbol;
}

static bool read_claim(void *context, const IniEntry *entry) {
    ClaimReader *reader = context;
    MaterialParser *parser = reader->parser;
    if (!entry->key) {
        reader->claimed = false;
        Kind kind;
        if (materials_find(&parser->table, entry->section, &kind)) parser->in_file[kind] = true;
    } else if (is_word(entry->key, "builtin")) {
        reader->claimed = true;
        char name[INI_TEXT_SIZE];
        snprintf(name, sizeof name, "%s", entry->value);
        ini_cut_comment(name, ";#");
        if (is_word(name, "none"))
            claim_for_user(&parser->table, entry->section);
        else
            claim_for_builtin(parser, entry->section, name);
    } else if (!reader->claimed && defines_anew(parser, entry)) {
        claim_for_user(&parser->table, entry->section);
    }
    return true;
}

void claims_apply(MaterialParser *parser, const Document *document) {
    ini_read(document, read_claim, &(ClaimReader){.parser = parser}, parser->error);
}
