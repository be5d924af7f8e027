// The completions, each in its own shell.
#include "cli/options.h"
#include "core/scree.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define COMPLETIONS SOURCE_DIR "/packaging/completions"

// Each shows a prompt of "ready>" once it has read its completions.
static const struct {
    const char *name, *startup_file, *startup, *command;
} shells[] = {
    {"bash", "rc",
     ". '" COMPLETIONS "/scree.bash'; bind 'set show-all-if-ambiguous on'; PS1='ready> '",
     "bash --rcfile rc"},
    {"zsh", ".zshrc",
     "fpath=('" COMPLETIONS "' $fpath); autoload compinit; compinit -u -D; LISTMAX=1000\n"
     "bindkey -e; unsetopt list_ambiguous; PS1='ready> '",
     "ZDOTDIR=. zsh --no-globalrcs"},
    {"fish", "rc",
     "source '" COMPLETIONS "/scree.fish'; set fish_autosuggestion_enabled 0\n"
     "function fish_prompt; echo 'ready> '; end",
     "fish --no-config --init-command 'source rc'"},
};

static Pty *start_shell(int index) {
    put_file(shells[index].startup_file, shells[index].startup);
    char command[200];
    snprintf(command, sizeof command, "exec env %s", shells[index].command);
    Pty *pty = SHELL_ON(((PtySetup){.cols = 200, .rows = 60}), command);
    pty_wait_text(pty, "ready>");
    return pty;
}

// Types the words but for their last letter, and Tab. Then clears the line and the screen.
static void assert_completes(Pty *pty, const char *before, const char *word) {
    char keys[100], line[100];
    snprintf(keys, sizeof keys, "scree %s%.*s\t", before, (int)strlen(word) - 1, word);
    snprintf(line, sizeof line, "ready> scree %s%s", before, word);
    pty_type(pty, keys);
    pty_wait_text(pty, line);
    pty_type(pty, "\025\014");
    pty_wait_no_text(pty, "scree");
}

// OptionalNumber, so that --screen is not found in --screensaver.
static bool shows_word(Pty *pty, const void *word) {
    const char *screen = pty_screen(pty);
    for (const char *at = screen; (at = strstr(at + 1, word));)
        if (strchr(" \n", at[-1]) && strchr(" \n=", at[strlen(word)])) return true;
    return false;
}

static void leave_shell(Pty *pty) {
    pty_type(pty, "\025exit 0\r");
    pty_wait_exit(pty);
    pty_hang_up(pty); // the modes left are the shell's own
    pty_finish(pty);
}

TEST_EACH(a_shell_offers_every_option, COUNT_OF(shells)) {
    require_tool(shells[_i].name);
    Pty *pty = start_shell(_i);
    pty_type(pty, "scree -\t");
    for (const Option *option = option_table; option->help; option++) {
        char name[40];
        snprintf(name, sizeof name, "--%s", option->name ? option->name : "");
        if (option->name) pty_wait(pty, shows_word, name);
        snprintf(name, sizeof name, "-%c", option->letter);
        if (option->letter) pty_wait(pty, shows_word, name);
    }
    leave_shell(pty);
}

TEST_EACH(a_shell_completes_values, COUNT_OF(shells)) {
    require_tool(shells[_i].name);
    put_file("castle.scree", "");
    Pty *pty = start_shell(_i);
    assert_completes(pty, "--scene ", "hourglass");
    assert_completes(pty, "--scene=", "hourglass");
    assert_completes(pty, "--demo ", "tour");
    assert_completes(pty, "--glyphs ", "pixels");
    assert_completes(pty, "--puzzle ", "castle.scree");
    assert_completes(pty, "--color ", "none");
    for (int i = 0; landscape_name(i); i++) assert_completes(pty, "--generate ", landscape_name(i));
    assert_completes(pty, "-o ", "castle.scree");
    assert_completes(pty, "--paused ", "castle.scree");
    leave_shell(pty);
}
