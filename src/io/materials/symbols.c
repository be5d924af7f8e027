// The characters of a drawing are few, so hidden materials keep theirs only until another needs
// one.
#include "io/materials/symbols.h"

#include "io/materials/fields.h"

#include <string.h>
#include <strings.h>

typedef struct {
    char text['~' - ' ' + 1];
} Symbols;

static Material *owner_of(Materials *table, char symbol, const Material *except) {
    for (int kind = 0; kind < table->count; kind++)
        if (table->of[kind].symbol == symbol && &table->of[kind] != except) return &table->of[kind];
    return NULL;
}

// Those that are free, and then any that a material may take from a hidden one.
static Symbols symbols_for(Materials *table, const Material *material) {
    Symbols symbols = {""};
    char *end = symbols.text;
    for (int taken = 0; taken <= !material->hidden; taken++)
        for (char symbol = '~'; symbol > ' '; symbol--) {
            const Material *owner = owner_of(table, symbol, material);
            if (taken ? owner && owner->hidden : !owner && !strchr(RESERVED_SYMBOLS, symbol))
                *end++ = symbol;
        }
    return symbols;
}

// Its initial, in either case, if that is free.
static void pick_symbol(Materials *table, Material *material) {
    const Symbols symbols = symbols_for(table, material);
    material->symbol = symbols.text[0];
    for (const char *symbol = symbols.text; *symbol; symbol++)
        if (strncasecmp(symbol, material->name, 1) == 0 && !owner_of(table, *symbol, NULL))
            material->symbol = *symbol;
    Material *owner = owner_of(table, material->symbol, material);
    if (owner) owner->symbol = '\0';
}

// A built-in material that comes with none takes none: the free ones are for users.
static bool needs_symbol(const MaterialParser *parser, const Material *material) {
    return !material->symbol && parser->builtin &&
           (!material->origin || parser->builtin->of[material->origin - 1].symbol);
}

bool symbols_assign(MaterialParser *parser) {
    Materials *table = &parser->table;
    for (int kind = table->count - 1; kind > KIND_AIR; kind--) {
        Material *material = &table->of[kind];
        parser->place = parser->symbol_at[kind];
        Material *owner = owner_of(table, material->symbol, material);
        if (!parser->place.line || !material->symbol || !owner) continue;
        if (owner->hidden && !material->hidden)
            owner->symbol = '\0';
        else if (parser->from_save)
            material->symbol = '\0';
        else
            return material_error(
                parser,
                "%s has the symbol %c: delete this line to be given one, or pick one of: %s",
                owner->name, owner->symbol, symbols_for(table, material).text);
    }
    for (int hidden = 0; hidden <= 1; hidden++)
        for (Material *material = table->of; material < table->of + table->count; material++)
            if (needs_symbol(parser, material) && material->hidden == hidden)
                pick_symbol(table, material);
    return true;
}

void symbols_restore(Materials *table, Material *material, char symbol) {
    Material *owner = symbol ? owner_of(table, symbol, material) : NULL;
    if (owner && material->hidden) return;
    if (owner) owner->symbol = '\0';
    material->symbol = symbol;
}
