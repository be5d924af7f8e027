// Reads the value of each type of field.
#include "io/ini.h"
#include "io/materials/fields.h"
#include "io/suggest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_WORDS = 100 }; // more than fit on a line

typedef struct {
    char *at[MAX_WORDS];
    int count;
} Words;

static Words split(char *text, const char *separators) {
    Words words = {0};
    for (char *word; words.count < MAX_WORDS && (word = strsep(&text, separators));)
        if (*word) words.at[words.count++] = word;
    return words;
}

static bool is_word(const char *text, const char *word) {
    return strcasecmp(text, word) == 0;
}

static bool read_name(Draft *draft, const char *text, char name[NAME_SIZE]) {
    const size_t length = strlen(text);
    bool valid = length < NAME_SIZE && isalpha((unsigned char)text[0]);
    for (size_t i = 0; valid && i <= length; i++) {
        name[i] = (char)tolower((unsigned char)text[i]);
        valid = strchr("abcdefghijklmnopqrstuvwxyz0123456789_-", name[i]) != NULL;
    }
    if (valid && !is_word(name, "none")) return true;
    return draft_fail(draft, "'%s' cannot be a name: use a letter, then up to %d of a-z 0-9 _ -",
                      text, NAME_SIZE - 2);
}

bool draft_kind(Draft *draft, const char *name, Kind *kind) {
    Materials *table = &draft->table;
    if (materials_find(table, name, kind)) return true;
    if (table->count == MAX_KINDS) return draft_fail(draft, "more than %d materials", MAX_KINDS);
    *kind = (Kind)table->count++;
    draft->named_at[*kind] = draft->place;
    return read_name(draft, name, table->of[*kind].name);
}

static bool read_tag(Draft *draft, const char *name, int *tag) {
    Materials *table = &draft->table;
    if (*name == '@') name++;
    for (*tag = 0; *tag < table->tag_count; ++*tag)
        if (is_word(name, table->tags[*tag])) return true;
    if (*tag == MAX_TAGS) return draft_fail(draft, "more than %d tags", MAX_TAGS);
    return read_name(draft, name, table->tags[table->tag_count++]);
}

static bool read_selector(Draft *draft, const char *word, Selector *selector) {
    Kind kind = KIND_AIR;
    int tag = 0;
    if (!(*word == '@' ? read_tag(draft, word, &tag) : draft_kind(draft, word, &kind)))
        return false;
    if (*word == '@') draft->sought_at[tag] = draft->place;
    *selector = *word == '@' ? (Selector)(SELECT_TAG + tag) : kind;
    return true;
}

static bool read_number(Draft *draft, const char *word, int low, int high, int16_t *number) {
    char *end;
    const long value = strtol(word, &end, 10);
    if (end == word || *end || value < low || value > high)
        return draft_fail(draft, "expected a whole number from %d to %d, not '%s'", low, high,
                          word);
    *number = (int16_t)value;
    return true;
}

// By hand, since strtod would follow the locale's decimal mark.
static bool read_chance(Draft *draft, const char *word, int16_t *chance) {
    const char *next = word;
    int value = 0;
    while (isdigit((unsigned char)*next) && value <= CERTAIN)
        value = value * 10 + (*next++ - '0') * 100;
    if (*next == '.') {
        next++;
        for (int unit = 10; unit > 0 && isdigit((unsigned char)*next); unit /= 10)
            value += (*next++ - '0') * unit;
    }
    if (next == word || strcmp(next + strspn(next, " "), "%") != 0 || value > CERTAIN)
        return draft_fail(draft, "expected a chance from 0%% to 100%%, such as 0.25%%, not '%s'",
                          word);
    *chance = (int16_t)value;
    return true;
}

// Takes a chance off the end of a line, if it has one.
static bool take_chance(Draft *draft, Words *words, int16_t *chance) {
    *chance = CERTAIN;
    if (words->count == 0 || !strchr(words->at[words->count - 1], '%')) return true;
    char word[INI_TEXT_SIZE];
    const bool spaced = words->count > 1 && is_word(words->at[words->count - 1], "%");
    words->count -= 1 + spaced;
    snprintf(word, sizeof word, "%s%s", words->at[words->count], spaced ? "%" : "");
    if (!read_chance(draft, word, chance)) return false;
    return *chance > 0 || draft_fail(draft, "at 0%% this would never happen");
}

static bool read_flag(Draft *draft, const char *word, bool *flag) {
    *flag = is_word(word, "yes") || is_word(word, "true") || is_word(word, "on");
    if (*flag || is_word(word, "no") || is_word(word, "false") || is_word(word, "off")) return true;
    return draft_fail(draft, "expected yes or no, not '%s'", word);
}

static bool read_text(Draft *draft, const Field *field, char *value, char *text) {
    if (strlen(value) >= (size_t)field->high)
        return draft_fail(draft, "%s is longer than %d bytes", field->key, field->high - 1);
    make_printable(value);
    strncpy(text, value, (size_t)field->high);
    return true;
}

static bool read_choice(Draft *draft, const Field *field, const char *word, unsigned *choice) {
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

static bool read_symbol(Draft *draft, const char *value, char *symbol) {
    if (!read_characters(value, 1, symbol))
        return draft_fail(draft, "a symbol is one ASCII character (write ; as \";\")");
    if (strchr(RESERVED_SYMBOLS, *symbol))
        return draft_fail(draft, "a drawing keeps %s for water and arrows: pick another symbol",
                          RESERVED_SYMBOLS);
    draft->symbol_at[draft->material - draft->table.of] = draft->place;
    return true;
}

static bool read_colors(Draft *draft, char *value, uint32_t colors[SHADES]) {
    const Words words = split(value, " \t,");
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

static bool read_tags(Draft *draft, char *value, uint32_t *tags) {
    const Words words = split(value, " \t,");
    for (int i = 0, tag; i < words.count; i++) {
        if (is_word(words.at[i], "none"))
            *tags = 0;
        else if (read_tag(draft, words.at[i], &tag))
            *tags |= 1U << tag;
        else
            return false;
    }
    return true;
}

// 105 steam + salt 20%
static bool read_change(Draft *draft, char *value, Change *change) {
    *change = (Change){0};
    if (is_word(value, "none")) return true;
    Words words = split(value, " \t+");
    if (!take_chance(draft, &words, &change->chance)) return false;
    if (words.count < 2 || words.count > 3)
        return draft_fail(draft, "expected DEGREES MATERIAL [+ RESIDUE] [CHANCE%%]");
    return read_number(draft, words.at[0], HEAT_MIN, HEAT_MAX, &change->heat) &&
           draft_kind(draft, words.at[1], &change->into) &&
           (words.count == 2 || draft_kind(draft, words.at[2], &change->residue));
}

static bool add_reaction(Draft *draft, Reaction reaction) {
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
static bool read_reaction(Draft *draft, char *value) {
    const char *name = draft->material->name;
    char *arrow = strstr(value, "->");
    if (arrow) *arrow = '\0';
    const Words before = split(value, " \t+");
    Words after = split(arrow ? arrow + 2 : NULL, " \t+");
    Reaction reaction = {0};
    if (!take_chance(draft, &after, &reaction.chance)) return false;
    if (before.count != 2 || after.count != 2)
        return draft_fail(draft, "expected %s + OTHER -> PRODUCT + PRODUCT [CHANCE%%]%s", name,
                          after.count == 1 ? "; for no second product, write air" : "");
    const int self = is_word(before.at[0], name) ? 0 : 1, other = 1 - self;
    if (!is_word(before.at[self], name))
        return draft_fail(draft, "a reaction under [%s] must have %s before the arrow", name, name);
    reaction.keeps_other = is_word(before.at[other], after.at[other]);
    return read_selector(draft, before.at[other], &reaction.with) &&
           draft_kind(draft, after.at[self], &reaction.into) &&
           (reaction.keeps_other || draft_kind(draft, after.at[other], &reaction.other_into)) &&
           add_reaction(draft, reaction);
}

static bool fail_arguments(Draft *draft, const RuleForm *form) {
    char usage[128] = "", *end = usage;
    for (const char *type = form->arguments; *type; type++)
        end = stpcpy(end, *type == 'n' ? " NUMBER" : *type == 'm' ? " MATERIAL" : " MATERIAL|@TAG");
    return draft_fail(draft, "expected %s%s [CHANCE%%]", form->name, usage);
}

static bool read_arguments(Draft *draft, const Words *words, Behaviour *behaviour) {
    const RuleForm *form = rule_form(behaviour->rule);
    if ((size_t)words->count != strlen(form->arguments) + 1) return fail_arguments(draft, form);
    Selector *material = behaviour->materials;
    int16_t *number = behaviour->numbers;
    for (int i = 1; i < words->count; i++) {
        const char type = form->arguments[i - 1], *word = words->at[i];
        if (type == 'm' && *word == '@') return fail_arguments(draft, form);
        if (!(type == 'n' ? read_number(draft, word, -30000, 30000, number++)
                          : read_selector(draft, word, material++)))
            return false;
    }
    return true;
}

static bool read_rule(Draft *draft, const char *name, int16_t *rule) {
    const RuleForm *form;
    for (*rule = 0; (form = rule_form(*rule)); ++*rule)
        if (is_word(name, form->name)) return true;
    Suggestion suggestion = {.typed = name};
    for (int other = 0; (form = rule_form(other)); other++) suggest_offer(&suggestion, form->name);
    return draft_fail(draft, "unknown behaviour '%s'%s", name, suggest_hint(&suggestion));
}

// emit fire 30%
static bool read_behaviour(Draft *draft, char *value) {
    Words words = split(value, " \t");
    Behaviour behaviour = {0};
    if (!take_chance(draft, &words, &behaviour.chance)) return false;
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

bool field_read(Draft *draft, const Field *field, char *value) {
    value = unquote(value);
    Material *material = draft->material;
    void *member = (char *)material + field->offset;
    switch (field->type) {
    case FIELD_TEXT: return read_text(draft, field, value, member);
    case FIELD_NUMBER: return read_number(draft, value, field->low, field->high, member);
    case FIELD_FLAG: return read_flag(draft, value, member);
    case FIELD_CHANCE: return read_chance(draft, value, member);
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
