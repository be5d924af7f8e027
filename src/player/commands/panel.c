// The panels that are made from the command tables, the `:` line, and leaving.
#include "io/keys.h"
#include "player/command.h"
#include "player/main_menu.h"

#include <stdio.h>
#include <string.h>

// Two columns of these fit a screen 80 wide.
enum { HELP_KEYS_COLS = 9, HELP_LABEL_COLS = 27 };

static void append(char *list, size_t size, const char *word) {
    const size_t used = strlen(list);
    snprintf(list + used, size - used, used ? " %s" : "%s", word);
}

// Lists as many as fit of the default keys that still run a command, and what they give it.
// Returns the first that is left.
static const Shortcut *list_keys(const Player *player, const Shortcut *shortcut, MenuItem *item) {
    for (; shortcut && shortcut->key; shortcut++) {
        if (bindings_find(&player->bindings, shortcut->key)) continue;
        const KeyText name = key_name(shortcut->key);
        const char *argument = shortcut->argument ? shortcut->argument : "";
        if (strlen(item->keys) + strlen(name.text) >= HELP_KEYS_COLS ||
            strlen(item->label) + strlen(argument) >= HELP_LABEL_COLS)
            return shortcut;
        append(item->keys, sizeof item->keys, name.text);
        append(item->label, sizeof item->label, argument);
    }
    return NULL;
}

// What choosing a command in a panel does: it runs, or asks for its argument.
static bool add_command(Menu *menu, const MenuItem *item, const Command *command) {
    const bool needs = command->arguments && *command->arguments != '[';
    const bool offers =
        (command->words && command->words != switch_words) || (command->complete && needs);
    char line[PROMPT_SIZE];
    snprintf(line, sizeof line, "%s%s", offers ? "menu " : needs ? "prompt " : "", command->name);
    return menu_add(menu, item, line);
}

static bool join_last_line(Menu *menu, const MenuItem *item) {
    MenuItem *last = &menu->items[menu->count - 1];
    const size_t used = strlen(last->label);
    if (strlen(last->keys) + strlen(item->keys) >= HELP_KEYS_COLS ||
        used + strlen(item->label) + 2 > HELP_LABEL_COLS)
        return false;
    append(last->keys, sizeof last->keys, item->keys);
    snprintf(last->label + used, sizeof last->label - used, ", %s", item->label);
    return true;
}

static bool add_help(Player *player, const Command *command) {
    for (const Shortcut *rest = command->keys; rest;) {
        MenuItem item = {0};
        rest = list_keys(player, rest, &item);
        if (!*item.keys) break;
        if (!command->lists_keys) {
            snprintf(item.label, sizeof item.label, "%.*s", HELP_LABEL_COLS, command->help);
            rest = NULL;
        }
        if (command->shares_line && join_last_line(&player->menu, &item)) break;
        if (!add_command(&player->menu, &item, command)) return false;
    }
    return true;
}

static bool run_help(Player *player, const char *argument, Error *error) {
    (void)argument;
    Menu *menu = &player->menu;
    player_open_menu(player, MENU_HELP, "Help: keys");
    bool ok =
        menu_add(menu, &(MenuItem){.keys = "mouse", .label = "left paints, right erases"}, NULL);
    EACH_COMMAND (table, command)
        if (ok && command_is_available(player, command->name)) ok = add_help(player, command);
    for (int i = 0; i < player->bindings.count; i++) {
        const Binding *binding = &player->bindings.items[i];
        MenuItem item = {0};
        snprintf(item.keys, sizeof item.keys, "%s", key_name(binding->key).text);
        snprintf(item.label, sizeof item.label, "%.*s", HELP_LABEL_COLS, binding->line);
        if (*binding->line) ok &= menu_add(menu, &item, binding->line);
    }
    return ok || fail(error, "out of memory");
}

// The players' menu has every command too, but shows one only to whoever types its name.
static bool open_commands(Player *player, bool all) {
    player_open_menu(player, MENU_COMMANDS, all ? "Commands" : "Menu");
    bool ok = all || main_menu_add(player);
    EACH_COMMAND (table, command) {
        MenuItem item = {.unlisted = !all}, keyed = {0};
        list_keys(player, command->keys, &keyed);
        snprintf(item.label, sizeof item.label, "%s", command->name);
        snprintf(item.group, sizeof item.group, "%s", (*table)->group);
        snprintf(item.about, sizeof item.about, "%s%s%s   :%s %s", command->help,
                 *keyed.keys ? "   key " : "", keyed.keys, command->name,
                 command->arguments ? command->arguments : "");
        // The forms that do not ask are for those who know them.
        if (command_is_available(player, command->name) && !strchr(command->name, '!'))
            ok &= add_command(&player->menu, &item, command);
    }
    return ok;
}

static bool open_arguments(Player *player, const Command *command) {
    Completions choices = {0};
    command_complete(player, command, &choices);
    player_open_menu(player, MENU_LIST, command->name);
    bool ok = true;
    for (int i = 0; i < choices.count; i++) {
        MenuItem item = {0};
        char line[PROMPT_SIZE];
        snprintf(item.label, sizeof item.label, "%s", choices.words[i]);
        if (command->describe) command->describe(choices.words[i], item.about, sizeof item.about);
        snprintf(line, sizeof line, "%s %s", command->name, choices.words[i]);
        ok &= menu_add(&player->menu, &item, line);
    }
    completions_clear(&choices);
    return ok;
}

static bool run_prompt(Player *player, const char *argument, Error *error) {
    (void)error;
    char text[PROMPT_SIZE];
    snprintf(text, sizeof text, *argument ? "%s " : "%s", argument);
    prompt_open(&player->prompt, text);
    return true;
}

static bool run_menu(Player *player, const char *argument, Error *error) {
    const Command *command = command_find(argument);
    const bool all = argument_is(argument, "all");
    if (*argument && !command && !all) return fail(error, "unknown command '%s'", argument);
    if (!(command ? open_arguments(player, command) : open_commands(player, all)))
        return fail(error, "out of memory");
    if (player->menu.count) return true;
    menu_close(&player->menu);
    return run_prompt(player, argument, error);
}

static bool run_quit(Player *player, const char *argument, Error *error) {
    (void)argument, (void)error;
    player->quit = true;
    return true;
}

static const Command commands[] = {
    {.name = "menu",
     .arguments = "[all|COMMAND]",
     .help = "the menu; all commands",
     .keys = KEYS({'M', NULL}, {'A', "all"}),
     .run = run_menu},
    {.name = "prompt",
     .arguments = "[TEXT]",
     .help = "type a command",
     .keys = KEYS({':', NULL}),
     .run = run_prompt},
    {.name = "help", .help = "this help", .keys = KEYS({'?', NULL}), .run = run_help},
    {.name = "quit",
     .alias = "q",
     .help = "quit",
     .keys = KEYS({'q', NULL}),
     .shares_line = true,
     .run = run_quit},
    {0},
};

const CommandTable panel_commands = {"game", commands};
