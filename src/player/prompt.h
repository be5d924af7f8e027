// The `:` line, which takes the place of the status line while it is open.
#pragma once

#include "io/event.h"
#include "player/completions.h"

#include <stdbool.h>

enum { PROMPT_HISTORY = 50 };

typedef struct {
    bool open;
    char text[PROMPT_SIZE]; // UTF-8, with no control characters
    int caret;              // a byte of the text

    Completions completions; // shown above the line while there are any
    int completion;          // which of them is in the text, or -1
    int word_start;          // where it begins

    char *history[PROMPT_HISTORY]; // newest first
    int recalled;                  // which of them is in the text, or -1
    char draft[PROMPT_SIZE];       // what had been typed before
} Prompt;

// What the prompt needs to know of the commands.
typedef struct {
    const void *context;
    // Offers the arguments of the command of that name or, with NULL, the names of all commands.
    void (*offer)(const void *context, const char *name, Completions *completions);
    bool (*takes_argument)(const char *name);
} Completer;

void prompt_open(Prompt *prompt, const char *text);
// True if the event entered a line, which is then in `line`.
bool prompt_handle(Prompt *prompt, const Event *event, const Completer *completer,
                   char line[PROMPT_SIZE]);
void prompt_free(Prompt *prompt);
