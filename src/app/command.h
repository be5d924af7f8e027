// Commands. One declaration gives a command's keys, its `:` form, its help and its completion.
#pragma once

#include "app/prompt.h"
#include "io/error.h"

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
    bool takes_path;       // reads or writes a path, so a restricted game refuses it
    // `argument` is the rest of the line, trimmed and unquoted: "" if there is none.
    bool (*run)(Game *game, const char *argument, Error *error);
    void (*complete)(const Game *game, Completions *completions); // or NULL
} Command;

#define KEYS(...) ((const Shortcut[]){__VA_ARGS__, {0, NULL}})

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
bool command_run(Game *game, const char *line, Error *error);

// For handlers. Each fails with a message that says what would do.
bool argument_number(const char *argument, int least, int most, int *value, Error *error);
// `words` ends in NULL. Takes one of them, or "next", "previous" or nothing to step from *index.
bool argument_choice(const char *argument, const char *const *words, int *index, Error *error);
// "on", "off", or nothing to flip it.
bool argument_switch(const char *argument, bool *value, Error *error);
void complete_words(Completions *completions, const char *const *words);
