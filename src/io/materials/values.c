#include "io/materials/values.h"

#include "io/rgb.h"
#include "io/suggest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_flag(MaterialParser *parser, const char *word, bool *flag) {
    return text_read_flag(word, flag) ||
           material_error(parser, "expected yes or no, not '%s'", word);
}

// It is only for show, so what does not fit is cut off.
static void read_text(char *value, char *text, size_t size) {
    utf8_sanitize(value);
    if (strlen(value) >= size) memcpy(value + utf8_previous(value, size - 3), "...", 4);
    strncpy(text, value, size);
}

static bool read_choice(MaterialParser *parser, const Field *field, const char *word,
                        unsigned *choice) {
    char choices[160] = "", *end = choices;
    for (*choice = 0; field->choices[*choice]; ++*choice) {
        if (is_word(word, field->choices[*choice])) return true;
        if (*choice > 0) end = stpcpy(end, field->choices[*choice + 1] ? ", " : " or ");
        end = stpcpy(end, field->choices[*choice]);
    }
    return material_error(parser, "expected %s, not '%s'", choices, word);
}

// One visible ASCII character for all `count` places, or one for each.
static bool read_characters(const char *value, size_t count, char *characters) {
    const size_t length = strlen(value);
    if (length != 1 && length != count) return false;
    for (size_t i = 0; i < count; i++) {
        characters[i] = value[i % length];
        if (characters[i] <= ' ' || characters[i] > '~') return false;
    }
    return true;
}

static bool read_symbol(MaterialParser *parser, const char *value, char *symbol) {
    if (!read_characters(value, 1, symbol))
        return material_error(parser, "a symbol is one ASCII character (write ; as \";\")");
    if (strchr(RESERVED_SYMBOLS, *symbol))
        return material_error(parser, "in a drawing %s are water and arrows: pick another symbol",
                              RESERVED_SYMBOLS);
    parser->symbol_at[parser->material - parser->table.of] = parser->place;
    return true;
}

static bool read_colors(MaterialParser *parser, char *value, uint32_t colors[SHADES]) {
    const WordList words = words_split(value, " ,");
    if (words.count < 1 || words.count > SHADES)
        return material_error(parser, "expected one to three colours, such as #e0c070");
    for (int i = 0; i < SHADES; i++)
        if (!rgb_parse(words.at[i % words.count], &colors[i]))
            return material_error(parser, "expected a colour such as #e0c070, not '%s'",
                                  words.at[i % words.count]);
    return true;
}

static bool read_tags(MaterialParser *parser, char *value, uint64_t *tags) {
    const WordList words = words_split(value, " ,");
    for (int i = 0, tag; i < words.count; i++) {
        if (is_word(words.at[i], "none"))
            *tags = 0;
        else if (parse_tag(parser, words.at[i], &tag))
            *tags |= 1ULL << tag;
        else
            return false;
    }
    return true;
}

// 105 steam + salt 20%
static bool read_change(MaterialParser *parser, char *value, Change *change) {
    *change = (Change){0};
    if (is_word(value, "none")) return true;
    WordList words = words_split(value, " +,");
    if (!parse_trailing_chance(parser, &words, &change->chance)) return false;
    if (words.count < 2 || words.count > 3)
        return material_error(parser, "expected DEGREES MATERIAL [+ RESIDUE] [CHANCE%%]");
    return parse_number(parser, words.at[0], HEAT_MIN, HEAT_MAX, &change->heat) &&
           parse_kind(parser, words.at[1], &change->into) &&
           (words.count == 2 || parse_kind(parser, words.at[2], &change->residue));
}

static bool add_reaction(MaterialParser *parser, Reaction reaction) {
    Material *material = parser->material;
    for (int i = 0; i < material->reaction_count; i++) {
        const Reaction *old = &material->reactions[i];
        if (old->with == reaction.with && old->into == reaction.into &&
            old->other_into == reaction.other_into && old->keeps_other == reaction.keeps_other) {
            material->reactions[i] = reaction;
            return true;
        }
    }
    if (material->reaction_count == MAX_REACTIONS)
        return material_error(parser, "%s has more than %d reactions", material->name,
                              MAX_REACTIONS);
    material->reactions[material->reaction_count++] = reaction;
    return true;
}

// lava + water -> stone + steam 50%
static bool read_reaction(MaterialParser *parser, char *value) {
    const char *name = parser->material->name;
    char *arrow = strstr(value, "->");
    if (arrow) *arrow = '\0';
    const WordList before = words_split(value, " +,");
    WordList after = words_split(arrow ? arrow + 2 : NULL, " +,");
    Reaction reaction = {0};
    if (!parse_trailing_chance(parser, &after, &reaction.chance)) return false;
    if (before.count != 2 || after.count != 2)
        return material_error(parser, "expected %s + OTHER -> PRODUCT + PRODUCT [CHANCE%%]%s", name,
                              after.count == 1 ? "; for no second product, write air" : "");
    const int self = is_word(before.at[0], name) ? 0 : 1, other = 1 - self;
    if (!is_word(before.at[self], name))
        return material_error(parser, "a reaction under [%s] must have %s before the arrow", name,
                              name);
    reaction.keeps_other = is_word(before.at[other], after.at[other]);
    return parse_selector(parser, before.at[other], &reaction.with) &&
           parse_kind(parser, after.at[self], &reaction.into) &&
           (reaction.keeps_other || parse_kind(parser, after.at[other], &reaction.other_into)) &&
           add_reaction(parser, reaction);
}

static bool fail_arguments(MaterialParser *parser, const RuleForm *form) {
    char usage[128] = "", *end = usage;
    for (const char *type = form->arguments; *type; type++)
        end = stpcpy(end, *type == 'n' ? " NUMBER" : *type == 'm' ? " MATERIAL" : " MATERIAL|@TAG");
    return material_error(parser, "expected %s%s [CHANCE%%]", form->name, usage);
}

static bool read_arguments(MaterialParser *parser, const WordList *words, Behaviour *behaviour) {
    const RuleForm *form = rule_form(behaviour->rule);
    if ((size_t)words->count != strlen(form->arguments) + 1) return fail_arguments(parser, form);
    Selector *material = behaviour->materials;
    int16_t *number = behaviour->numbers;
    for (int i = 1; i < words->count; i++) {
        const char type = form->arguments[i - 1], *word = words->at[i];
        if (type == 'm' && *word == '@') return fail_arguments(parser, form);
        if (!(type == 'n' ? parse_number(parser, word, -30000, 30000, number++)
                          : parse_selector(parser, word, material++)))
            return false;
    }
    return true;
}

static bool read_rule(MaterialParser *parser, const char *name, int16_t *rule) {
    const RuleForm *form;
    for (*rule = 0; (form = rule_form(*rule)); ++*rule)
        if (is_word(name, form->name)) return true;
    Suggestion suggestion = {.typed = name};
    for (int other = 0; (form = rule_form(other)); other++) suggest_offer(&suggestion, form->name);
    return material_error(parser, "unknown behaviour '%s'%s", name, suggest_hint(&suggestion));
}

// emit fire 30%
static bool read_behaviour(MaterialParser *parser, char *value) {
    WordList words = words_split(value, " ,");
    Behaviour behaviour = {0};
    if (!parse_trailing_chance(parser, &words, &behaviour.chance)) return false;
    const char *name = words.count ? words.at[0] : "";
    if (!read_rule(parser, name, &behaviour.rule)) return false;
    if (!read_arguments(parser, &words, &behaviour)) return false;

    // The same rule on the same materials is tuned, not run twice.
    Material *material = parser->material;
    int at = 0;
    while (at < material->behaviour_count &&
           (material->behaviours[at].rule != behaviour.rule ||
            memcmp(material->behaviours[at].materials, behaviour.materials,
                   sizeof behaviour.materials) != 0))
        at++;
    if (at == MAX_BEHAVIOURS)
        return material_error(parser, "%s has more than %d behaviours", material->name,
                              MAX_BEHAVIOURS);
    if (at == material->behaviour_count) material->behaviour_count++;
    material->behaviours[at] = behaviour;
    return true;
}

static bool clear_list(const char *value, uint8_t *count) {
    if (!is_word(value, "none")) return false;
    *count = 0;
    return true;
}

// After the first colour, a # begins a comment unless the word looks like a colour, or a slip in
// one.
static void cut_color_comment(char *value) {
    ini_cut_comment(value, ";");
    for (char *hash = value; *hash && (hash = strchr(hash + 1, '#'));) {
        const size_t length = strcspn(hash + 1, " ,"), digits = strspn(hash + 1, HEX_DIGITS);
        if (!length || (digits < length && strcspn(hash + 1, "0123456789") >= length)) *hash = '\0';
    }
}

// ; and # may be among the characters, so a comment begins only where those could end.
static void cut_character_comment(char *value, size_t count) {
    const size_t length = strcspn(value, " ");
    const size_t kept =
        length == count || (length > count && strchr(";#", value[count])) ? count : 1;
    if (*value) ini_cut_comment(value + kept, ";#");
}

// A word processor's minus signs and arrows.
static void straighten(char *value) {
    static const char *const marks[][2] = {{"\u2212", "-"}, {"\u2013", "-"}, {"\u2192", "->"}};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        for (char *at; (at = strstr(value, marks[i][0]));) {
            const char *rest = at + strlen(marks[i][0]);
            memmove(stpcpy(at, marks[i][1]), rest, strlen(rest) + 1);
        }
}

static void tidy(FieldType type, const IniEntry *entry, char *value) {
    snprintf(value, INI_TEXT_SIZE, "%s", entry->value);
    if (type == FIELD_GLYPHS && entry->quote == '\'' && strlen(value) == 1)
        snprintf(value, INI_TEXT_SIZE, "'%s'", entry->value); // the apostrophes are glyphs
    if (type == FIELD_TEXT) return;
    straighten(value);
    if (entry->quote) return;
    if (type == FIELD_COLORS)
        cut_color_comment(value);
    else if (type == FIELD_SYMBOL || type == FIELD_GLYPHS)
        cut_character_comment(value, type == FIELD_GLYPHS ? 3 : 1);
    else
        ini_cut_comment(value, ";#");
}

bool field_read(MaterialParser *parser, const Field *field, const IniEntry *entry) {
    char value[INI_TEXT_SIZE];
    tidy(field->type, entry, value);
    Material *material = parser->material;
    void *member = (char *)material + field->offset;
    switch (field->type) {
    case FIELD_TEXT: read_text(value, member, (size_t)field->high); return true;
    case FIELD_NUMBER: return parse_number(parser, value, field->low, field->high, member);
    case FIELD_FLAG: return read_flag(parser, value, member);
    case FIELD_CHANCE: return parse_chance(parser, value, member);
    case FIELD_MATERIAL: return parse_kind(parser, value, member);
    case FIELD_CHOICE: return read_choice(parser, field, value, member);
    case FIELD_SYMBOL: return read_symbol(parser, value, member);
    case FIELD_GLYPHS:
        return read_characters(value, 3, member) ||
               material_error(
                   parser,
                   "expected one ASCII character, or three: for a cell in the upper half, the lower, and both");
    case FIELD_COLORS: return read_colors(parser, value, member);
    case FIELD_TAGS: return read_tags(parser, value, member);
    case FIELD_CHANGE: return read_change(parser, value, member);
    case FIELD_REACTION:
        return clear_list(value, &material->reaction_count) || read_reaction(parser, value);
    case FIELD_BEHAVIOUR:
        return clear_list(value, &material->behaviour_count) || read_behaviour(parser, value);
    }
    return false;
}
