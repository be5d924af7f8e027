#include "io/materials/parser.h"

#include "io/ini.h"
#include "io/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

WordList words_split(char *text, const char *separators) {
    WordList words = {0};
    for (char *word; words.count < MAX_WORDS && (word = text_split(&text, separators));) {
        word += strspn(word, "\"'");
        word[strcspn(word, "\"'")] = '\0';
        if (*word) words.at[words.count++] = word;
    }
    return words;
}

bool parse_name(MaterialParser *parser, const char *text, char name[NAME_SIZE]) {
    const size_t length = strlen(text);
    bool valid = length < NAME_SIZE && isalpha((unsigned char)text[0]);
    for (size_t i = 0; valid && i <= length; i++) {
        name[i] = (char)tolower((unsigned char)text[i]);
        valid = strchr("abcdefghijklmnopqrstuvwxyz0123456789_-", name[i]) != NULL;
    }
    if (valid && !is_word(name, "none")) return true;
    return material_error(parser,
                          "'%s' cannot be a name: use a letter, then up to %d of a-z 0-9 _ -", text,
                          NAME_SIZE - 2);
}

static bool is_unneeded(const MaterialParser *parser, Kind kind) {
    if (parser->in_file[kind]) return false;
    bool needed[MAX_KINDS + 1];
    for (int other = 0; other <= MAX_KINDS; other++) needed[other] = other != kind;
    materials_reach(&parser->table, needed);
    return !needed[kind];
}

// A save must open even if its materials and today's are too many together.
static bool free_a_kind(MaterialParser *parser, Kind *kind) {
    for (*kind = MAX_KINDS - 1; *kind > KIND_AIR; --*kind) {
        if (!is_unneeded(parser, *kind)) continue;
        parser->table.of[*kind] = (Material){0};
        parser->defined[*kind] = false;
        return true;
    }
    return false;
}

bool parse_kind(MaterialParser *parser, const char *name, Kind *kind) {
    Materials *table = &parser->table;
    if (materials_find(table, name, kind)) return true;
    if (table->count < MAX_KINDS)
        *kind = (Kind)table->count++;
    else if (!parser->from_save || !free_a_kind(parser, kind))
        return material_error(parser, "more than %d materials", MAX_KINDS);
    parser->named_at[*kind] = parser->place;
    parser->in_file[*kind] = true;
    return parse_name(parser, name, table->of[*kind].name);
}

bool parse_tag(MaterialParser *parser, const char *name, int *tag) {
    Materials *table = &parser->table;
    if (*name == '@') name++;
    for (*tag = 0; *tag < table->tag_count; ++*tag)
        if (is_word(name, table->tags[*tag])) return true;
    if (*tag == MAX_TAGS) return material_error(parser, "more than %d tags", MAX_TAGS);
    return parse_name(parser, name, table->tags[table->tag_count++]);
}

bool parse_selector(MaterialParser *parser, const char *word, Selector *selector) {
    Kind kind = KIND_AIR;
    int tag = 0;
    if (!(*word == '@' ? parse_tag(parser, word, &tag) : parse_kind(parser, word, &kind)))
        return false;
    if (*word == '@') parser->tag_used_at[tag] = parser->place;
    *selector = *word == '@' ? (Selector)(SELECT_TAG + tag) : kind;
    return true;
}

bool parse_number(MaterialParser *parser, const char *word, int low, int high, int16_t *number) {
    char *end;
    const long value = strtol(word, &end, 10);
    const bool has_digits = end > word;
    if (*end == '.') end += 1 + strspn(end + 1, "0");
    if (high == 100) end += strspn(end, " %");
    if (!has_digits || *end || value < low || value > high)
        return material_error(parser, "expected a whole number from %d to %d, not '%s'", low, high,
                              word);
    *number = (int16_t)value;
    return true;
}

// By hand, since strtod would follow the locale's decimal mark.
bool parse_chance(MaterialParser *parser, const char *word, int16_t *chance) {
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
        return material_error(
            parser, "expected a chance from 0%% to 100%%, such as 0.25%%, not '%s'", word);
    *chance = (int16_t)value;
    return true;
}

bool parse_trailing_chance(MaterialParser *parser, WordList *words, int16_t *chance) {
    *chance = CERTAIN;
    if (words->count == 0 || !strchr(words->at[words->count - 1], '%')) return true;
    char word[INI_TEXT_SIZE];
    const bool spaced = words->count > 1 && is_word(words->at[words->count - 1], "%");
    words->count -= 1 + spaced;
    snprintf(word, sizeof word, "%s%s", words->at[words->count], spaced ? "%" : "");
    if (!parse_chance(parser, word, chance)) return false;
    return *chance > 0 ||
           material_error(parser, "the chance must be above 0%%; to remove these, write none");
}
