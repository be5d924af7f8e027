// Finds the word that a misspelt one was meant to be.
#pragma once

typedef struct {
    const char *typed;
    int distance;
    char hint[96]; // empty while no word offered is near enough
} Suggestion;

// Start from `Suggestion suggestion = {.typed = word}` and offer each known word. Case is ignored.
void suggest_offer(Suggestion *suggestion, const char *known);
// "; did you mean 'WORD'?" to end a message with, or "".
const char *suggest_hint(const Suggestion *suggestion);
