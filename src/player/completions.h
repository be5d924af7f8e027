// What a word of a command line may become: the candidates that begin with it, in any letter case.
#pragma once

enum { PROMPT_SIZE = 1024 }; // bytes of a command line, with its NUL

typedef struct {
    char prefix[PROMPT_SIZE];
    char **words;
    int count, capacity;
} Completions;

// Offers a candidate, which is copied if it fits the prefix.
void completions_add(Completions *completions, const char *word);
void completions_clear(Completions *completions);
