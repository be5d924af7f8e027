#include "app/prompt.h"

#include "app/game.h"
#include "io/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void completions_add(Completions *completions, const char *word) {
    if (strncasecmp(word, completions->prefix, strlen(completions->prefix)) != 0) return;
    if (completions->count == completions->capacity &&
        !list_grow(&completions->words, &completions->capacity, sizeof *completions->words))
        return;
    char *copy = strdup(word);
    if (!copy) return;
    // A name that cannot be shown cannot be typed either. The picker reaches it.
    utf8_sanitize(copy);
    if (strcmp(copy, word) == 0)
        completions->words[completions->count++] = copy;
    else
        free(copy);
}

void completions_clear(Completions *completions) {
    for (int i = 0; i < completions->count; i++) free(completions->words[i]);
    free(completions->words);
    *completions = (Completions){0};
}

// Puts text in place of the bytes from `start` to `end`, and the caret after it.
static void splice(Prompt *prompt, int start, int end, const char *text) {
    char spliced[PROMPT_SIZE];
    if (snprintf(spliced, PROMPT_SIZE, "%.*s%s%s", start, prompt->text, text, prompt->text + end) >=
        PROMPT_SIZE)
        return;
    memcpy(prompt->text, spliced, PROMPT_SIZE);
    prompt->caret = start + (int)strlen(text);
}

static int length_of(const Prompt *prompt) {
    return (int)strlen(prompt->text);
}

void prompt_open(Prompt *prompt, const char *text) {
    prompt->open = true;
    prompt->recalled = -1;
    splice(prompt, 0, length_of(prompt), text);
    utf8_sanitize(prompt->text);
}

static void prompt_close(Prompt *prompt) {
    prompt->open = false;
    completions_clear(&prompt->completions);
}

void prompt_free(Prompt *prompt) {
    prompt_close(prompt);
    for (int i = 0; i < PROMPT_HISTORY; i++) free(prompt->history[i]);
}

// The start of the character beside the caret.
static int beside(const Prompt *prompt, int step) {
    int at = prompt->caret;
    if (step < 0 ? !at : !prompt->text[at]) return at;
    do at += step;
    while (at && (prompt->text[at] & 0xc0) == 0x80);
    return at;
}

static int word_before(const Prompt *prompt) {
    int at = prompt->caret;
    while (at && prompt->text[at - 1] == ' ') at--;
    while (at && prompt->text[at - 1] != ' ') at--;
    return at;
}

static void remember(Prompt *prompt) {
    char **history = prompt->history;
    if (!*prompt->text || (*history && strcmp(*history, prompt->text) == 0)) return;
    char *copy = strdup(prompt->text);
    if (!copy) return;
    free(history[PROMPT_HISTORY - 1]);
    memmove(history + 1, history, (PROMPT_HISTORY - 1) * sizeof *history);
    *history = copy;
}

// Steps through the earlier lines that begin with what had been typed.
static void recall(Prompt *prompt, int step) {
    if (prompt->recalled < 0) memcpy(prompt->draft, prompt->text, PROMPT_SIZE);
    for (int at = prompt->recalled + step; at >= -1 && at < PROMPT_HISTORY; at += step) {
        const char *line = at < 0 ? prompt->draft : prompt->history[at];
        if (!line || strncmp(line, prompt->draft, strlen(prompt->draft)) != 0) continue;
        prompt->recalled = at;
        splice(prompt, 0, length_of(prompt), line);
        return;
    }
}

// Lists what the text before the caret could become: a command's name, or all of its argument.
static void gather(const Game *game, Prompt *prompt) {
    Completions *completions = &prompt->completions;
    const char *text = prompt->text;
    const int name_start = (int)strspn(text, " ");
    const int name_end = name_start + (int)strcspn(text + name_start, " ");
    const bool naming = prompt->caret <= name_end;
    const int start = naming ? name_start : name_end + (int)strspn(text + name_end, " ");
    prompt->word_start = min_int(start, prompt->caret);
    prompt->completion = -1;
    snprintf(completions->prefix, PROMPT_SIZE, "%.*s", prompt->caret - prompt->word_start,
             text + prompt->word_start);
    if (naming) {
        EACH_COMMAND (table, command) completions_add(completions, command->name);
        return;
    }
    char name[PROMPT_SIZE];
    snprintf(name, sizeof name, "%.*s", name_end - name_start, text + name_start);
    const Command *command = command_find(name);
    if (command) command_complete(game, command, completions);
}

static void complete(const Game *game, Prompt *prompt, int step) {
    Completions *completions = &prompt->completions;
    if (!completions->count) gather(game, prompt);
    const int count = completions->count;
    if (!count) return;
    prompt->completion = prompt->completion < 0 && step < 0
                             ? count - 1
                             : (prompt->completion + step + count) % count;
    splice(prompt, prompt->word_start, prompt->caret, completions->words[prompt->completion]);
    if (count > 1) return;
    const Command *named = command_find(prompt->text);
    if (named && named->arguments) splice(prompt, prompt->caret, prompt->caret, " ");
    completions_clear(completions);
}

static void submit(Game *game, Prompt *prompt) {
    char line[PROMPT_SIZE];
    memcpy(line, prompt->text, PROMPT_SIZE);
    remember(prompt);
    prompt_close(prompt);
    game_command(game, line);
}

static void edit(Prompt *prompt, Key key) {
    const int caret = prompt->caret;
    prompt->recalled = -1;
    switch (key) {
    case K_LEFT: prompt->caret = beside(prompt, -1); break;
    case K_RIGHT: prompt->caret = beside(prompt, 1); break;
    case K_HOME:
    case K_CTRL('a'): prompt->caret = 0; break;
    case K_END:
    case K_CTRL('e'): prompt->caret = length_of(prompt); break;
    case K_BACKSPACE: splice(prompt, beside(prompt, -1), caret, ""); break;
    case K_DELETE: splice(prompt, caret, beside(prompt, 1), ""); break;
    case K_CTRL('w'): splice(prompt, word_before(prompt), caret, ""); break;
    case K_CTRL('u'): splice(prompt, 0, caret, ""); break;
    case K_CTRL('k'): splice(prompt, caret, length_of(prompt), ""); break;
    default:
        if (key_is_text(key)) splice(prompt, caret, caret, utf8_encode(key).text);
    }
}

void prompt_handle(Game *game, const Event *event) {
    Prompt *prompt = &game->prompt;
    const Key key = event->key;
    if (event->type == EVENT_PRESS) prompt_close(prompt);
    if (event->type != EVENT_KEY && !(event->type == EVENT_PASTE && key_is_text(key))) return;
    if (key == K_TAB || key == K_SHIFT_TAB) {
        complete(game, prompt, key == K_TAB ? 1 : -1);
        return;
    }
    completions_clear(&prompt->completions);
    if (key == K_ENTER)
        submit(game, prompt);
    else if (key == K_ESCAPE || (key == K_BACKSPACE && !*prompt->text))
        prompt_close(prompt);
    else if (key == K_UP || key == K_DOWN)
        recall(prompt, key == K_UP ? 1 : -1);
    else
        edit(prompt, key);
}
