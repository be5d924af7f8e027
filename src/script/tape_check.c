#include "script/tape_check.h"
#include "io/keys.h"
#include "io/utf8.h"
#include "player/command.h"
#include "player/keymap.h"
#include "script/action_text.h"

#include <string.h>

static bool check_action(const char *text, Error *error) {
    char copy[ACTION_TEXT_SIZE];
    return action_from_text(text, copy, NULL, &(Action){0}, error);
}

bool tape_check_commands(const Tape *tape, Error *error) {
    EACH_STEP (tape, step) {
        char argument[PROMPT_SIZE];
        if (step->type == STEP_ACTION && !check_action(step->text, error))
            return tape_locate_error(step, error);
        if (step->type != STEP_COMMAND && step->type != STEP_BIND) continue;
        if (*step->text && !command_parse(step->text, argument, error))
            return tape_locate_error(step, error);
    }
    return true;
}

// It goes back in time, or leads to every other command.
static bool reaches_history(const Command *command) {
    static const char *const names[] = {"undo",   "redo", "rewind", "forward",
                                        "prompt", "menu", "help",   NULL};
    for (const char *const *name = names; *name; name++)
        if (strcmp(command->name, *name) == 0) return true;
    return false;
}

static bool key_reaches_history(Key key) {
    EACH_COMMAND (table, command) {
        for (const Shortcut *shortcut = command->keys; shortcut && shortcut->key; shortcut++)
            if (shortcut->key == keymap_default(key) &&
                (reaches_history(command) || command->takes_path))
                return true;
    }
    return false;
}

static bool text_reaches_history(const char *text) {
    Key key;
    for (size_t length; (length = utf8_decode(text, &key)); text += length)
        if (key_reaches_history(key)) return true;
    return false;
}

static bool step_reaches_history(const Step *step, int rows) {
    const Event *event = &step->event;
    char argument[PROMPT_SIZE];
    Error unused;
    if (step->type == STEP_TYPE) return text_reaches_history(step->text);
    if (step->type == STEP_COMMAND || step->type == STEP_BIND) {
        const Command *command = command_parse(step->text, argument, &unused);
        return command && (reaches_history(command) || command->takes_path);
    }
    if (step->type != STEP_EVENT) return false;
    if (event->type == EVENT_KEY) return key_reaches_history(event->key);
    // The status line has buttons, and a resize moves it.
    return event->type == EVENT_RESIZE || (event->type == EVENT_PRESS && event->row == rows - 1);
}

bool tape_needs_history(const Tape *tape, int rows) {
    EACH_STEP (tape, step)
        if (step_reaches_history(step, rows)) return true;
    return false;
}
