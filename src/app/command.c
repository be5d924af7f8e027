#include "app/command.h"

#include "app/game.h"
#include "io/suggest.h"

#include <stdio.h>
#include <string.h>

extern const CommandTable file_commands, paint_commands, cursor_commands, edit_commands,
    time_commands, view_commands, world_commands, panel_commands;

const CommandTable *const command_tables[] = {
    &paint_commands,  //
    &cursor_commands, //
    &time_commands,   //
    &edit_commands,   //
    &view_commands,   //
    &world_commands,  //
    &file_commands,   //
    &panel_commands,  //
    NULL,
};

static const char blanks[] = " \t";

bool argument_is(const char *argument, const char *word) {
    return strcasecmp(argument, word) == 0;
}

const Command *command_find(const char *name) {
    EACH_COMMAND (table, command)
        if (argument_is(name, command->name) ||
            (command->alias && argument_is(name, command->alias)))
            return command;
    return NULL;
}

const char *argument_split(const char *text, char *word) {
    const size_t length = strcspn(text, blanks);
    snprintf(word, PROMPT_SIZE, "%.*s", (int)length, text);
    return text + length + strspn(text + length, blanks);
}

static void copy_argument(const char *text, char *argument) {
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1])) length--;
    if (length >= 2 && strchr("\"'", *text) && text[length - 1] == *text) {
        text++;
        length -= 2;
    }
    snprintf(argument, PROMPT_SIZE, "%.*s", (int)length, text);
}

static bool check_parts(const char *name, const Command *command, const char *argument,
                        Error *error) {
    if (!command) {
        Suggestion suggestion = {.typed = name};
        EACH_COMMAND (table, known) suggest_offer(&suggestion, known->name);
        return fail(error, "unknown command '%.40s'%s", name, suggest_hint(&suggestion));
    }
    if (*argument && !command->arguments) return fail(error, "%s takes no argument", command->name);
    if (!*argument && command->arguments && *command->arguments != '[')
        return fail(error, "usage: %s %s", command->name, command->arguments);
    return true;
}

const Command *command_parse(const char *line, char *argument, Error *error) {
    if (strlen(line) >= PROMPT_SIZE) {
        fail(error, "a command is at most %d bytes long", PROMPT_SIZE - 1);
        return NULL;
    }
    char name[PROMPT_SIZE];
    copy_argument(argument_split(line + strspn(line, ": \t"), name), argument);
    const Command *command = command_find(name);
    return check_parts(name, command, argument, error) ? command : NULL;
}

static bool run(Game *game, const Command *command, const char *argument, Error *error) {
    if (command->takes_path && game->restricted)
        return fail(error, "%s is off in a restricted game", command->name);
    if (command->takes_path && game->run_path_command)
        return game->run_path_command(game, command, argument, error);
    return command->run(game, argument, error);
}

bool command_run(Game *game, const char *line, Error *error) {
    if (!line[strspn(line, ": \t")]) return true;
    char argument[PROMPT_SIZE];
    const Command *command = command_parse(line, argument, error);
    return command && run(game, command, argument, error);
}

const char *command_binding(const Game *game, Key key) {
    for (int i = 0; i < game->binding_count; i++)
        if (game->bindings[i].key == key) return game->bindings[i].line;
    return NULL;
}

bool command_run_key(Game *game, Key key, Error *error) {
    const char *line = command_binding(game, key);
    if (line) return command_run(game, line, error);
    EACH_COMMAND (table, command) {
        for (const Shortcut *shortcut = command->keys; shortcut && shortcut->key; shortcut++)
            if (shortcut->key == key)
                return run(game, command, shortcut->argument ? shortcut->argument : "", error);
    }
    return true;
}

void command_complete(const Game *game, const Command *command, Completions *completions) {
    if (command->takes_path && game->restricted) return;
    for (const char *const *word = command->words; word && *word; word++)
        completions_add(completions, *word);
    if (command->complete) command->complete(game, completions);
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
