#include "io/drawing/legend.h"

#include "io/suggest.h"

#include <stdio.h>
#include <stdlib.h>

enum { UNICODE_SIZE = 0x110000 };

SymbolMeaning *legend_new(const Materials *materials) {
    SymbolMeaning *legend = calloc(UNICODE_SIZE, sizeof *legend);
    if (!legend) return NULL;
    for (const char *arrow = DRAWING_ARROWS; *arrow; arrow++)
        legend[(int)*arrow] = (SymbolMeaning){.known = true, .arrow = true};
    for (int kind = 0; kind < materials->count; kind++)
        legend[(int)materials->of[kind].symbol] = (SymbolMeaning){true, false, {(Kind)kind, 0}};
    legend[' '] = legend['.'] = (SymbolMeaning){.known = true};
    legend[0].known = false;
    Kind kind = KIND_AIR;
    materials_find(materials, "water", &kind);
    for (int eighths = 1; eighths < 8 && kind != KIND_AIR; eighths++)
        legend['0' + eighths] =
            (SymbolMeaning){true, false, {kind, (uint16_t)(eighths * DRAWING_EIGHTH)}};
    return legend;
}

static bool take_mark(Line *line, char mark) {
    if (!line->length || *line->text != mark) return false;
    *line = (Line){line->text + 1, line->length - 1};
    return true;
}

static bool take_length(Line *line, size_t length) {
    *line = (Line){line->text + length, line->length - length};
    return length > 0;
}

static bool take_blank(Line *line) {
    return take_length(line, text_blank(line->text, line->text + line->length));
}

// Leaves the line as the name.
static bool split_entry(Line *line, int32_t *symbol) {
    if (!take_mark(line, ';') || !take_blank(line) ||
        !take_length(line, utf8_decode_within(line->text, line->length, symbol)))
        return false;
    int32_t next;
    const size_t length = utf8_decode_within(line->text, line->length, &next);
    if (length && next == EMOJI_STYLE) take_length(line, length);
    return take_blank(line) && take_mark(line, '=') && take_blank(line) && line->length;
}

bool legend_read(SymbolMeaning *legend, const Materials *materials, const char *file, Lines *lines,
                 Error *error) {
    Lines ahead = *lines;
    int32_t symbol;
    for (Line line; lines_next(&ahead, &line) && (!line.length || split_entry(&line, &symbol));) {
        if (!line.length) continue;
        char name[2 * NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)min_size(line.length, sizeof name), line.text);
        Kind kind;
        if (!materials_find(materials, name, &kind)) {
            Suggestion suggestion = {.typed = name};
            for (int i = 0; i < materials->count; i++)
                suggest_offer(&suggestion, materials->of[i].name);
            const char *hint = suggest_hint(&suggestion);
            return fail_at(error, file, ahead.number, "unknown material '%s'%s", name,
                           *hint ? hint : "; define it with --materials");
        }
        legend[symbol] = (SymbolMeaning){true, false, {kind, 0}};
        *lines = ahead;
    }
    return true;
}
