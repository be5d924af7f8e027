// Commands. One declaration gives a command's keys, its `:` form, its help and its completion.
#pragma once

#include "io/keys.h"
#include "player/argument.h"
#include "player/player.h"

// A key, and the argument that it gives the command.
typedef struct {
    Key key;
    const char *argument; // NULL for none
} Shortcut;

typedef struct {
    const char *name;
    const char *alias;     // or NULL
    const char *arguments; // such as "NAME", or "[FILE]" if optional; NULL if it takes none
    const char *help;      // one short line, in lower case, with no full stop
    const Shortcut *keys;  // written KEYS({'p', NULL}), or NULL
    bool lists_keys;       // the help shows what each key gives it, in place of `help`
    bool shares_line;      // in the help, with the command before it, if both fit
    bool takes_path;       // reads or writes a path, so a restricted game refuses it
    // `argument` is the rest of the line, trimmed and unquoted: "" if there is none.
    bool (*run)(Player *player, const char *argument, Error *error);
    const char *const *words; // arguments to offer, then NULL; or NULL
    void (*complete)(const Player *player, Completions *completions); // offers more; or NULL
    void (*describe)(const char *choice, char *about, size_t size);   // for its menu; or NULL
} Command;

#define KEYS(...) ((const Shortcut[]){__VA_ARGS__, {0, NULL}})
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names to declare
#define EACH_COMMAND(table, command)                                                               \
    for (const CommandTable *const *table = command_tables; *table; table++)                       \
        for (const Command *command = (*table)->commands; command->name; command++)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
    const char *group;       // its heading in the menu
    const Command *commands; // ended by a NULL name
} CommandTable;

// Every table, then NULL. A source file that declares commands is listed here, in command.c.
extern const CommandTable *const command_tables[];

// By name or alias, in any letter case. NULL if there is none.
const Command *command_find(const char *name);
// Splits a line, and checks its name and that it has an argument if and only if it may.
// `argument` holds PROMPT_SIZE bytes. NULL on failure.
const Command *command_parse(const char *line, char *argument, Error *error);
// Runs a line such as "material water".
bool command_run(Player *player, const char *line, Error *error);

// The same, but a failure becomes a notice.
void command_enter(Player *player, const char *line);

// Runs what a key is bound to, by the player or by default. A key with no use does nothing.
bool command_run_key(Player *player, Key key, Error *error);

// The name of a key that runs this line for this player, or "".
KeyText command_key(const Player *player, const char *line);
// False for a line whose command this player is not allowed, or cannot use.
bool command_is_available(const Player *player, const char *line);

// Offers all that a command might take.
void command_complete(const Player *player, const Command *command, Completions *completions);
