// Finds the word that a misspelt one was meant to be.
#pragma once

typedef struct {
    const char *typed;
    const char *nearest; // NULL while no word offered is near enough
    int distance;
    char hint[96];
} Suggestion;

// Start from `Suggestion suggestion = {.typed = word}` and offer each known word. Case is ignored.
void suggest_offer(Suggestion *suggestion, const char *known);
// "; did you mean 'WORD'?" to end a message with, or "".
const char *suggest_hint(Suggestion *suggestion);
