#include "player/prompt.h"

#include "core/scree.h"
#include "io/keys.h"
#include "io/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

// The start of the character before the caret, and of the one after it.
static int before_caret(const Prompt *prompt) {
    return (int)utf8_previous(prompt->text, (size_t)prompt->caret);
}

static int after_caret(const Prompt *prompt) {
    return prompt->caret + (int)utf8_decode(prompt->text + prompt->caret, &(int32_t){0});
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
static void gather(Prompt *prompt, const Completer *completer) {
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
    char name[PROMPT_SIZE];
    snprintf(name, sizeof name, "%.*s", name_end - name_start, text + name_start);
    completer->offer(completer->context, naming ? NULL : name, completions);
}

static void complete(Prompt *prompt, const Completer *completer, int step) {
    Completions *completions = &prompt->completions;
    if (!completions->count) gather(prompt, completer);
    const int count = completions->count;
    if (!count) return;
    prompt->completion = prompt->completion < 0 && step < 0
                             ? count - 1
                             : (prompt->completion + step + count) % count;
    splice(prompt, prompt->word_start, prompt->caret, completions->words[prompt->completion]);
    if (count > 1) return;
    if (completer->takes_argument(prompt->text)) splice(prompt, prompt->caret, prompt->caret, " ");
    completions_clear(completions);
}

static void edit(Prompt *prompt, Key key) {
    const int caret = prompt->caret;
    prompt->recalled = -1;
    switch (key) {
    case K_LEFT: prompt->caret = before_caret(prompt); break;
    case K_RIGHT: prompt->caret = after_caret(prompt); break;
    case K_HOME:
    case K_CTRL('a'): prompt->caret = 0; break;
    case K_END:
    case K_CTRL('e'): prompt->caret = length_of(prompt); break;
    case K_BACKSPACE: splice(prompt, before_caret(prompt), caret, ""); break;
    case K_DELETE: splice(prompt, caret, after_caret(prompt), ""); break;
    case K_CTRL('w'): splice(prompt, word_before(prompt), caret, ""); break;
    case K_CTRL('u'): splice(prompt, 0, caret, ""); break;
    case K_CTRL('k'): splice(prompt, caret, length_of(prompt), ""); break;
    default:
        if (key_is_text(key)) splice(prompt, caret, caret, utf8_encode(key).text);
    }
}

bool prompt_handle(Prompt *prompt, const Event *event, const Completer *completer,
                   char line[PROMPT_SIZE]) {
    const Key key = event->key;
    if (event->type == EVENT_PRESS) prompt_close(prompt);
    if (event->type != EVENT_KEY && !(event->type == EVENT_PASTE && key_is_text(key))) return false;
    if (key == K_TAB || key == K_SHIFT_TAB) {
        complete(prompt, completer, key == K_TAB ? 1 : -1);
        return false;
    }
    completions_clear(&prompt->completions);
    if (key == K_ENTER) {
        memcpy(line, prompt->text, PROMPT_SIZE);
        remember(prompt);
        prompt_close(prompt);
    } else if (key == K_ESCAPE || (key == K_BACKSPACE && !*prompt->text)) {
        prompt_close(prompt);
    } else if (key == K_UP || key == K_DOWN) {
        recall(prompt, key == K_UP ? 1 : -1);
    } else {
        edit(prompt, key);
    }
    return key == K_ENTER;
}
