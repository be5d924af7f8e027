// Random keys, clicks and resizes through the real program, whose recording must give the same
// world. SCREE_MONKEY sets how many: try 1000000, with sanitizers and CK_TIMEOUT_MULTIPLIER=0.
#include "io/keys.h"
#include "io/materials.h"
#include "support/picture.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { USUAL_ACTIONS = 6000, ROUND = 2000, LIVE_ACTIONS = 400 };

typedef struct {
    uint64_t random;
    Materials materials;
    int next_material, cols, rows;
} Monkey;

static int below(Monkey *monkey, int bound) {
    return random_below(&monkey->random, bound);
}

static Key any_key(Monkey *monkey) {
    static const Key common[] = {' ',   K_ENTER, K_ESCAPE, K_ESCAPE,
                                 K_TAB, 0xe9,    0x4e16,   K_BACKSPACE};
    const int sort = below(monkey, 10);
    if (sort < 3) return common[below(monkey, COUNT_OF(common))];
    if (sort < 5) return K_UP + below(monkey, K_SHIFT_TAB - K_UP + 1);
    const Key key = below(monkey, 0x7f);
    return key == K_CTRL('c') ? 'c' : key; // that would end the game
}

static void write_key(Monkey *monkey, FILE *tape) {
    const Key key = any_key(monkey);
    const char quote = key == '"' ? '`' : '"';
    if (!key_is_text(key))
        fputs(key_name(key).text, tape);
    else
        fprintf(tape, "%s %c%s%c", below(monkey, 20) ? "Type" : "Paste", quote,
                utf8_encode(key).text, quote);
}

static void write_action(Monkey *monkey, FILE *tape) {
    static const char *const mouse[] = {
        "MouseDown", "MouseDown", "RightMouseDown", "MiddleMouseDown", "MouseMove",   "MouseMove",
        "MouseMove", "MouseUp",   "Click",          "ScrollUp 1",      "ScrollDown 1"};
    static const char *const lines[] = {
        "edges open",       "edges wrap", "edges solid", "resize 50x30", "resize screen",
        "generate volcano", "scene dam",  "save! w",     "open w",       "save-stamp! s",
        "stamp s",          "pause off",  "speed 1",     "tool brush"};
    const int sort = below(monkey, 100);
    if (sort < 45) {
        write_key(monkey, tape);
    } else if (sort < 88) {
        fputs(mouse[below(monkey, COUNT_OF(mouse))], tape);
        fprintf(tape, " %d", below(monkey, monkey->cols + 2));
        fprintf(tape, " %d", below(monkey, monkey->rows + 1));
    } else if (sort < 96) {
        const int kind = monkey->next_material++ % monkey->materials.count;
        fprintf(tape, "Escape Type ':material %s' Enter", monkey->materials.of[kind].name);
    } else if (sort < 99) {
        fprintf(tape, "Escape Type ':%s' Enter", lines[below(monkey, COUNT_OF(lines))]);
    } else {
        monkey->cols = 1 + below(monkey, 120);
        monkey->rows = 1 + below(monkey, 40);
        fprintf(tape, "Resize %dx%d", monkey->cols, monkey->rows);
    }
    fprintf(tape, " Sleep %dt\n", below(monkey, 3));
}

static Monkey *new_monkey(int seed) {
    static Monkey monkey;
    monkey = (Monkey){.random = (uint64_t)seed, .cols = 80, .rows = 24};
    Error error;
    ck_assert(materials_builtin(&monkey.materials, &error));
    return &monkey;
}

static void assert_replay_agrees(int seed) {
    const Outcome replay = SCREE("--headless", "--script", "recorded.tape", "--stats", "-");
    ck_assert_msg(replay.status == 0, "seed %d: %.2000s", seed, replay.err);
    ck_assert_str_eq(stats_hash(replay.out), stats_hash(file_text("stats.json")));
}

static bool blames_only_the_tape(const char *errors) {
    static const char start[] = "scree: monkey.tape:";
    for (; *errors; errors = strchr(errors, '\n') + 1)
        if (strncmp(errors, start, strlen(start)) != 0) return false;
    return true;
}

// False if the monkey found a way to quit before its last action. The cast has the screen drawn.
static bool play_round(int seed) {
    Monkey *monkey = new_monkey(seed);
    FILE *tape = fopen("monkey.tape", "w");
    fprintf(tape, "Set Seed %d Set TypingSpeed 0 Set Framerate 6 Bind q ''\n", seed);
    for (int i = 0; i < ROUND; i++) write_action(monkey, tape);
    fputs("Screenshot end.txt\n", tape);
    unlink("recorded.tape"); // of an earlier round
    fclose(tape);
    const Outcome play = SCREE("--headless", "--script", "monkey.tape", "--record", "recorded.tape",
                               "--stats", "stats.json", "-o", "monkey.cast");
    // Many of its saves go wrong, and a tape then ends with status 1.
    ck_assert_msg(play.status <= 1 && blames_only_the_tape(play.err), "seed %d: status %d: %.2000s",
                  seed, play.status, play.err);
    assert_replay_agrees(seed);
    return unlink("end.txt") == 0;
}

TEST(a_monkeys_recording_replays) {
    const char *wanted = getenv("SCREE_MONKEY");
    const long actions = wanted ? strtol(wanted, NULL, 10) : USUAL_ACTIONS;
    for (int seed = 1, rounds = 0; (long)rounds * ROUND < actions; seed++) {
        rounds += play_round(seed);
        ck_assert_msg(seed < 10 * (rounds + 1), "the monkey keeps quitting");
    }
}
END_TEST

// On a terminal the timing is the machine's own, and the recording must hold that too.
TEST(so_does_one_made_on_a_terminal) {
    Monkey *monkey = new_monkey(1);
    Pty *pty = PLAY("--record", "recorded.tape", "--stats", "stats.json");
    pty_wait_status(pty, "sand");
    for (int i = 0; i < LIVE_ACTIONS; i++) {
        static const char keys[] = "swdtehjklHJKL \r\t[]bixcPzZuUr<>.pgv+-";
        const int col = below(monkey, 80), row = below(monkey, 20);
        if (i % 3)
            pty_type(pty, utf8_encode(keys[below(monkey, sizeof keys - 1)]).text);
        else
            pty_mouse(pty, below(monkey, 2) ? PTY_LEFT : PTY_DRAG, col, row);
        if (i % 40) continue;
        pty_resize(pty, 80 + col / 4, 24 + row / 4);
        pty_type(pty, i % 80 ? ":material lava\r" : ":material acid\r");
        pty_wait_status(pty, i % 80 ? "lava" : "acid");
    }
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    assert_replay_agrees(1);
}
END_TEST
