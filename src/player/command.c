#include "player/command.h"

#include "io/suggest.h"
#include "io/text.h"

#include <string.h>

extern const CommandTable file_commands, paint_commands, cursor_commands, draw_commands,
    edit_commands, time_commands, view_commands, world_commands, puzzle_commands, hero_commands,
    company_commands, panel_commands;

const CommandTable *const command_tables[] = {
    &paint_commands,   //
    &cursor_commands,  //
    &hero_commands,    //
    &draw_commands,    //
    &time_commands,    //
    &edit_commands,    //
    &view_commands,    //
    &world_commands,   //
    &puzzle_commands,  //
    &file_commands,    //
    &company_commands, //
    &panel_commands,   //
    NULL,
};

const Command *command_find(const char *name) {
    EACH_COMMAND (table, command)
        if (argument_is(name, command->name) ||
            (command->alias && argument_is(name, command->alias)))
            return command;
    return NULL;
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
    char name[PROMPT_SIZE], plain[PROMPT_SIZE];
    memcpy(plain, line, strlen(line) + 1);
    text_plain_blanks(plain);
    argument_copy(argument_split(plain + strspn(plain, ": "), name), argument);
    const Command *command = command_find(name);
    // Fingers that know vi type q! and e!, though neither ever asks.
    char *bang = strchr(name, '!');
    if (!command && bang && bang != name && !bang[1]) {
        *bang = '\0';
        command = command_find(name);
    }
    // A no-break space is a space, except within the name of a file.
    const char *typed = command && command->takes_path && *argument ? strstr(line, name) : NULL;
    if (typed) {
        typed += strlen(name);
        argument_copy(text_skip_blanks(typed + (*typed == '!'), line + strlen(line)), argument);
    }
    return check_parts(name, command, argument, error) ? command : NULL;
}

static bool run(Player *player, const Command *command, const char *argument, Error *error) {
    if (command->takes_path && player->restricted)
        return fail(error, "%s is off in a restricted game", command->name);
    player->refusal = NULL;
    const bool done = command->run(player, argument, error);
    // Whatever the handler has gone on to say, this is what the player needs to know.
    return player->refusal ? fail(error, "%s", player->refusal) : done;
}

// What a newcomer types first is the name of a material or a tool.
static bool fail_with_advice(const Player *player, const char *word, Error *error) {
    Kind kind;
    int tool;
    const bool material = material_from_label(player_world(player), word, &kind);
    if (!material && !argument_word(word, tool_names, &tool, &(Error){0})) return false;
    if (command_find(word))
        return fail(error, "%s; or did you mean '%s %s'?", error->text,
                    material ? "material" : "tool", word);
    return fail(error, "unknown command '%s'; did you mean '%s %s'?", word,
                material ? "material" : "tool", word);
}

bool command_run(Player *player, const char *line, Error *error) {
    line += strspn(line, ": \t");
    if (!*line) return true;
    char argument[PROMPT_SIZE];
    const Command *command = command_parse(line, argument, error);
    return command ? run(player, command, argument, error) : fail_with_advice(player, line, error);
}

void command_enter(Player *player, const char *line) {
    Error error;
    if (!command_run(player, line, &error)) player_notify(player, NOTICE_ERROR, "%s", error.text);
}

bool command_run_key(Player *player, Key key, Error *error) {
    const char *line = bindings_find(&player->bindings, key);
    if (line) return command_run(player, line, error);
    EACH_COMMAND (table, command) {
        for (const Shortcut *shortcut = command->keys; shortcut && shortcut->key; shortcut++)
            if (shortcut->key == key)
                return run(player, command, shortcut->argument ? shortcut->argument : "", error);
    }
    return true;
}

KeyText command_key(const Player *player, const char *line) {
    char argument[PROMPT_SIZE];
    const Command *command = command_parse(line, argument, &(Error){0});
    for (const Shortcut *shortcut = command ? command->keys : NULL; shortcut && shortcut->key;
         shortcut++)
        if (argument_is(argument, shortcut->argument ? shortcut->argument : "") &&
            !bindings_find(&player->bindings, shortcut->key))
            return key_name(shortcut->key);
    for (int i = 0; i < player->bindings.count; i++)
        if (argument_is(player->bindings.items[i].line, line))
            return key_name(player->bindings.items[i].key);
    return (KeyText){""};
}

bool command_is_available(const Player *player, const char *line) {
    char name[PROMPT_SIZE];
    argument_split(line, name);
    const Command *command = command_find(name);
    return command && !(command->takes_path && player->restricted) &&
           (player->demo.possible || !argument_is(name, "demo"));
}

void command_complete(const Player *player, const Command *command, Completions *completions) {
    if (command->takes_path && player->restricted) return;
    for (const char *const *word = command->words; word && *word; word++)
        completions_add(completions, *word);
    if (command->complete) command->complete(player, completions);
}
