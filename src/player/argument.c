#include "player/argument.h"

#include "io/suggest.h"
#include "io/text.h"
#include "player/completions.h"
#include "player/tool.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char blanks[] = " \t";

bool argument_landscape(const char *argument, const char **name, Error *error) {
    enum { MOST_LANDSCAPES = 15 };
    const char *names[MOST_LANDSCAPES + 1] = {0};
    for (int i = 0; i < MOST_LANDSCAPES && landscape_name(i); i++) names[i] = landscape_name(i);
    int index;
    if (!argument_word(argument, names, &index, error)) return false;
    *name = names[index];
    return true;
}

bool argument_is(const char *argument, const char *word) {
    return strcasecmp(argument, word) == 0;
}

const char *argument_split(const char *text, char *word) {
    const size_t length = strcspn(text, blanks);
    snprintf(word, PROMPT_SIZE, "%.*s", (int)length, text);
    return text + length + strspn(text + length, blanks);
}

void argument_copy(const char *text, char *argument) {
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1])) length--;
    if (length >= 2 && strchr("\"'", *text) && text[length - 1] == *text) {
        text++;
        length -= 2;
    }
    snprintf(argument, PROMPT_SIZE, "%.*s", (int)length, text);
}

bool argument_word(const char *argument, const char *const *words, int *index, Error *error) {
    char list[200] = "";
    Suggestion suggestion = {.typed = argument};
    for (int i = 0; words[i]; i++) {
        if (argument_is(argument, words[i])) {
            *index = i;
            return true;
        }
        suggest_offer(&suggestion, words[i]);
        const size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s",
                 !i             ? ""
                 : words[i + 1] ? ", "
                                : " or ",
                 words[i]);
    }
    if (*suggestion.hint) return fail(error, "no '%.40s'%s", argument, suggest_hint(&suggestion));
    return fail(error, "no '%.40s'; expected %s", argument, list);
}

bool argument_choice(const char *argument, const char *const *words, int *index, Error *error) {
    const bool back = argument_is(argument, "previous");
    if (*argument && !back && !argument_is(argument, "next"))
        return argument_word(argument, words, index, error);
    int count = 1;
    while (words[count]) count++;
    *index = (*index + (back ? count - 1 : 1)) % count;
    return true;
}

const char *const switch_words[] = {"off", "on", NULL};

bool argument_switch(const char *argument, bool *value, Error *error) {
    if (text_read_flag(argument, value)) return true;
    int index = *value;
    if (!argument_choice(argument, switch_words, &index, error)) return false;
    *value = index;
    return true;
}

bool argument_direction(const char *argument, Point *way, Error *error) {
    static const Point ways[FACINGS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int facing = 0;
    if (!argument_word(argument, facing_names, &facing, error)) return false;
    *way = ways[facing];
    return true;
}
