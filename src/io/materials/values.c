// Reads the value of each type of field.
#include "io/ini.h"
#include "io/materials/fields.h"
#include "io/suggest.h"

#include <stdlib.h>
#include <string.h>

static bool read_flag(MaterialParser *draft, const char *word, bool *flag) {
    *flag = is_word(word, "yes") || is_word(word, "true") || is_word(word, "on");
    if (*flag || is_word(word, "no") || is_word(word, "false") || is_word(word, "off")) return true;
    return draft_fail(draft, "expected yes or no, not '%s'", word);
}

static bool read_text(MaterialParser *draft, const Field *field, char *value, char *text) {
    if (strlen(value) >= (size_t)field->high)
        return draft_fail(draft, "%s is longer than %d bytes", field->key, field->high - 1);
    utf8_sanitize(value);
    strncpy(text, value, (size_t)field->high);
    return true;
}

static bool read_choice(MaterialParser *draft, const Field *field, const char *word,
                        unsigned *choice) {
    char choices[160] = "", *end = choices;
    for (*choice = 0; field->choices[*choice]; ++*choice) {
        if (is_word(word, field->choices[*choice])) return true;
        if (*choice > 0) end = stpcpy(end, field->choices[*choice + 1] ? ", " : " or ");
        end = stpcpy(end, field->choices[*choice]);
    }
    return draft_fail(draft, "expected %s, not '%s'", choices, word);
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

static bool read_symbol(MaterialParser *draft, const char *value, char *symbol) {
    if (!read_characters(value, 1, symbol))
        return draft_fail(draft, "a symbol is one ASCII character (write ; as \";\")");
    if (strchr(RESERVED_SYMBOLS, *symbol))
        return draft_fail(draft, "a drawing keeps %s for water and arrows: pick another symbol",
                          RESERVED_SYMBOLS);
    draft->symbol_at[draft->material - draft->table.of] = draft->place;
    return true;
}

static bool read_colors(MaterialParser *draft, char *value, uint32_t colors[SHADES]) {
    const Words words = words_split(value, " \t,");
    if (words.count < 1 || words.count > SHADES)
        return draft_fail(draft, "expected one to three colours, such as #e0c070");
    for (int i = 0; i < SHADES; i++) {
        const char *word = words.at[i % words.count], *digits = word + (*word == '#');
        if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
            return draft_fail(draft, "expected a colour such as #e0c070, not '%s'", word);
        colors[i] = (uint32_t)strtoul(digits, NULL, 16);
    }
    return true;
}

static bool read_tags(MaterialParser *draft, char *value, uint32_t *tags) {
    const Words words = words_split(value, " \t,");
    for (int i = 0, tag; i < words.count; i++) {
        if (is_word(words.at[i], "none"))
            *tags = 0;
        else if (draft_tag(draft, words.at[i], &tag))
            *tags |= 1U << tag;
        else
            return false;
    }
    return true;
}

// 105 steam + salt 20%
static bool read_change(MaterialParser *draft, char *value, Change *change) {
    *change = (Change){0};
    if (is_word(value, "none")) return true;
    Words words = words_split(value, " \t+");
    if (!draft_take_chance(draft, &words, &change->chance)) return false;
    if (words.count < 2 || words.count > 3)
        return draft_fail(draft, "expected DEGREES MATERIAL [+ RESIDUE] [CHANCE%%]");
    return draft_number(draft, words.at[0], HEAT_MIN, HEAT_MAX, &change->heat) &&
           draft_kind(draft, words.at[1], &change->into) &&
           (words.count == 2 || draft_kind(draft, words.at[2], &change->residue));
}

static bool add_reaction(MaterialParser *draft, Reaction reaction) {
    Material *material = draft->material;
    for (int i = 0; i < material->reaction_count; i++) {
        const Reaction *old = &material->reactions[i];
        if (old->with == reaction.with && old->into == reaction.into &&
            old->other_into == reaction.other_into && old->keeps_other == reaction.keeps_other) {
            material->reactions[i] = reaction;
            return true;
        }
    }
    if (material->reaction_count == MAX_REACTIONS)
        return draft_fail(draft, "%s has more than %d reactions", material->name, MAX_REACTIONS);
    material->reactions[material->reaction_count++] = reaction;
    return true;
}

// lava + water -> stone + steam 50%
static bool read_reaction(MaterialParser *draft, char *value) {
    const char *name = draft->material->name;
    char *arrow = strstr(value, "->");
    if (arrow) *arrow = '\0';
    const Words before = words_split(value, " \t+");
    Words after = words_split(arrow ? arrow + 2 : NULL, " \t+");
    Reaction reaction = {0};
    if (!draft_take_chance(draft, &after, &reaction.chance)) return false;
    if (before.count != 2 || after.count != 2)
        return draft_fail(draft, "expected %s + OTHER -> PRODUCT + PRODUCT [CHANCE%%]%s", name,
                          after.count == 1 ? "; for no second product, write air" : "");
    const int self = is_word(before.at[0], name) ? 0 : 1, other = 1 - self;
    if (!is_word(before.at[self], name))
        return draft_fail(draft, "a reaction under [%s] must have %s before the arrow", name, name);
    reaction.keeps_other = is_word(before.at[other], after.at[other]);
    return draft_selector(draft, before.at[other], &reaction.with) &&
           draft_kind(draft, after.at[self], &reaction.into) &&
           (reaction.keeps_other || draft_kind(draft, after.at[other], &reaction.other_into)) &&
           add_reaction(draft, reaction);
}

static bool fail_arguments(MaterialParser *draft, const RuleForm *form) {
    char usage[128] = "", *end = usage;
    for (const char *type = form->arguments; *type; type++)
        end = stpcpy(end, *type == 'n' ? " NUMBER" : *type == 'm' ? " MATERIAL" : " MATERIAL|@TAG");
    return draft_fail(draft, "expected %s%s [CHANCE%%]", form->name, usage);
}

static bool read_arguments(MaterialParser *draft, const Words *words, Behaviour *behaviour) {
    const RuleForm *form = rule_form(behaviour->rule);
    if ((size_t)words->count != strlen(form->arguments) + 1) return fail_arguments(draft, form);
    Selector *material = behaviour->materials;
    int16_t *number = behaviour->numbers;
    for (int i = 1; i < words->count; i++) {
        const char type = form->arguments[i - 1], *word = words->at[i];
        if (type == 'm' && *word == '@') return fail_arguments(draft, form);
        if (!(type == 'n' ? draft_number(draft, word, -30000, 30000, number++)
                          : draft_selector(draft, word, material++)))
            return false;
    }
    return true;
}

static bool read_rule(MaterialParser *draft, const char *name, int16_t *rule) {
    const RuleForm *form;
    for (*rule = 0; (form = rule_form(*rule)); ++*rule)
        if (is_word(name, form->name)) return true;
    Suggestion suggestion = {.typed = name};
    for (int other = 0; (form = rule_form(other)); other++) suggest_offer(&suggestion, form->name);
    return draft_fail(draft, "unknown behaviour '%s'%s", name, suggest_hint(&suggestion));
}

// emit fire 30%
static bool read_behaviour(MaterialParser *draft, char *value) {
    Words words = words_split(value, " \t");
    Behaviour behaviour = {0};
    if (!draft_take_chance(draft, &words, &behaviour.chance)) return false;
    const char *name = words.count ? words.at[0] : "";
    if (!read_rule(draft, name, &behaviour.rule)) return false;
    if (!read_arguments(draft, &words, &behaviour)) return false;

    // The same rule on the same materials is tuned, not run twice.
    Material *material = draft->material;
    int at = 0;
    while (at < material->behaviour_count &&
           (material->behaviours[at].rule != behaviour.rule ||
            memcmp(material->behaviours[at].materials, behaviour.materials,
                   sizeof behaviour.materials) != 0))
        at++;
    if (at == MAX_BEHAVIOURS)
        return draft_fail(draft, "%s has more than %d behaviours", material->name, MAX_BEHAVIOURS);
    if (at == material->behaviour_count) material->behaviour_count++;
    material->behaviours[at] = behaviour;
    return true;
}

static bool clear_list(const char *value, uint8_t *count) {
    if (!is_word(value, "none")) return false;
    *count = 0;
    return true;
}

static char *unquote(char *value) {
    const size_t length = strlen(value);
    if (length < 3 || value[0] != '"' || value[length - 1] != '"') return value;
    value[length - 1] = '\0';
    return value + 1;
}

bool field_read(MaterialParser *draft, const Field *field, char *value) {
    value = unquote(value);
    Material *material = draft->material;
    void *member = (char *)material + field->offset;
    switch (field->type) {
    case FIELD_TEXT: return read_text(draft, field, value, member);
    case FIELD_NUMBER: return draft_number(draft, value, field->low, field->high, member);
    case FIELD_FLAG: return read_flag(draft, value, member);
    case FIELD_CHANCE: return draft_chance(draft, value, member);
    case FIELD_MATERIAL: return draft_kind(draft, value, member);
    case FIELD_CHOICE: return read_choice(draft, field, value, member);
    case FIELD_SYMBOL: return read_symbol(draft, value, member);
    case FIELD_GLYPHS:
        return read_characters(value, 3, member) ||
               draft_fail(draft, "expected one ASCII character, or three: upper, lower and both");
    case FIELD_COLORS: return read_colors(draft, value, member);
    case FIELD_TAGS: return read_tags(draft, value, member);
    case FIELD_CHANGE: return read_change(draft, value, member);
    case FIELD_REACTION:
        return clear_list(value, &material->reaction_count) || read_reaction(draft, value);
    case FIELD_BEHAVIOUR:
        return clear_list(value, &material->behaviour_count) || read_behaviour(draft, value);
    }
    return false;
}
