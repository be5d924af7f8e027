// The `:` line, which takes the place of the status line while it is open.
#pragma once

#include "io/event.h"

#include <stdbool.h>

typedef struct Game Game;

enum { PROMPT_SIZE = 1024, PROMPT_HISTORY = 50 };

// What a word may become: the candidates that begin with `prefix`, in any letter case.
typedef struct {
    char prefix[PROMPT_SIZE];
    char **words;
    int count, capacity;
} Completions;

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

// Offers a candidate, which is copied if it fits the prefix.
void completions_add(Completions *completions, const char *word);

void completions_clear(Completions *completions);

void prompt_open(Prompt *prompt, const char *text);
void prompt_handle(Game *game, const Event *event);
void prompt_free(Prompt *prompt);
