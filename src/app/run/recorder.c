#include "app/run/recorder.h"

#include "app/game.h"
#include "app/run/scribe.h"
#include "io/keys.h"
#include "io/tape/embedded_world.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SYNC_BEATS = BEATS_PER_SECOND / 4 };

struct Recorder {
    Scribe scribe;
    bool open, unsynced;
    uint64_t synced;      // a beat
    Error failure;        // empty while there is none
    uint64_t beat, ticks; // of the game, when it was last seen short of its end
    int col, row;         // of the pointer, as the replay knows it

    bool took_path;      // during the present event
    bool private_panel;  // a path command opened the menu or the prompt, so the replay has neither
    bool prompt_started; // the prompt opened with some text in it
};

// What ends the run is left out, so that whoever watches the replay can play on.
static bool has_ended(const Game *game) {
    return game->quit || game->ticks >= game->tick_limit;
}

static void write_inlay(Recorder *recorder, uint64_t beat, const char *command,
                        const World *world) {
    FILE *stream = scribe_lines(&recorder->scribe, beat);
    fprintf(stream, "%s\n", command);
    embedded_world_write(world, stream, &recorder->failure);
}

static void write_command(Recorder *recorder, const Game *game, const char *line) {
    char argument[PROMPT_SIZE];
    Error unused;
    const Command *command = command_parse(line, argument, &unused);
    if (!command || command->takes_path || has_ended(game) || !scribe_can_quote(line)) return;
    FILE *stream = scribe_line(&recorder->scribe, game->beat);
    fputs("Command ", stream);
    scribe_quote(stream, line);
}

static void write_start(Recorder *recorder, const Game *game, const Origin *origin) {
    FILE *stream = scribe_lines(&recorder->scribe, 0);
    fprintf(stream,
            "# Recorded by scree. Play it with: scree --script FILE\n"
            "Set Seed %" PRIu64 "\nSet Screen %dx%d\n",
            world_seed(game->world), game->cols, game->rows);
    if (!game->automatic && !origin->inlaid)
        fprintf(stream, "Set Size %dx%d\n", world_width(game->world), world_height(game->world));
    if (origin->scene) fprintf(stream, "Set Scene %s\n", origin->scene);
    if (origin->landscape) fprintf(stream, "Set Generate %s\n", origin->landscape);
    if (game->tick_rate != BEATS_PER_SECOND) fprintf(stream, "Set TickRate %d\n", game->tick_rate);
    if (*origin->viewpoint) fprintf(stream, "Set Viewpoint \"%s\"\n", origin->viewpoint);
    if (game->paused) fputs("Set Paused true\n", stream);
    fputs("Set TypingSpeed 0\nSet SkipFiles true\n", stream);
    for (int i = 0; i < origin->materials.count; i++) {
        if (!origin->materials.items[i][strspn(origin->materials.items[i], "\xef\xbb\xbf")])
            continue;
        fputs("Set Materials\n", stream);
        embedded_world_write_text(origin->materials.items[i], stream);
    }
    if (origin->inlaid) write_inlay(recorder, 0, "Set World", game->world);
    fputc('\n', stream);
    if (game->glyphs == GLYPHS_BLOCKS) write_command(recorder, game, "glyphs blocks");
}

Recorder *recorder_open(const char *path, const Game *game, const Origin *origin, bool flushes,
                        Error *error) {
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) return fail(error, "out of memory"), NULL;
    recorder->open = scribe_open(&recorder->scribe, path, flushes, error);
    recorder->unsynced = true;
    if (recorder->open) write_start(recorder, game, origin);
    if (recorder->open && recorder_watch(recorder, game, error)) return recorder;
    recorder_free(recorder);
    return NULL;
}

static void write_mouse(Recorder *recorder, uint64_t beat, const Event *event) {
    static const char *const names[] = {[EVENT_PRESS] = "MouseDown",
                                        [EVENT_MOVE] = "MouseMove",
                                        [EVENT_RELEASE] = "MouseUp",
                                        [EVENT_WHEEL_UP] = "ScrollUp",
                                        [EVENT_WHEEL_DOWN] = "ScrollDown"};
    FILE *stream = scribe_line(&recorder->scribe, beat);
    if (event->type == EVENT_PRESS && event->button == BUTTON_RIGHT) fputs("Right", stream);
    if (event->type == EVENT_PRESS && event->button == BUTTON_MIDDLE) fputs("Middle", stream);
    fputs(names[event->type], stream);
    const bool placed = event->type == EVENT_PRESS || event->type == EVENT_MOVE;
    if (!placed && event->col == recorder->col && event->row == recorder->row) return;
    fprintf(stream, "%s %d %d", placed || event->type == EVENT_RELEASE ? "" : " 1", event->col,
            event->row);
    recorder->col = event->col;
    recorder->row = event->row;
}

static void write_event(Recorder *recorder, uint64_t beat, const Event *event) {
    Scribe *scribe = &recorder->scribe;
    if (event->type == EVENT_KEY || event->type == EVENT_PASTE)
        scribe_key(scribe, beat, event->key, event->type == EVENT_PASTE);
    else if (event->type == EVENT_RESIZE)
        fprintf(scribe_line(scribe, beat), "Resize %dx%d", event->col, event->row);
    else
        write_mouse(recorder, beat, event);
}

// Only the finished line is written: its typos are of no interest, and completion reads the disk.
static void write_prompt(Recorder *recorder, const Game *game, const char *line) {
    Scribe *scribe = &recorder->scribe;
    if (recorder->private_panel) {
        write_command(recorder, game, line);
        return;
    }
    if (recorder->prompt_started) scribe_key(scribe, scribe->beat, K_CTRL('u'), false);
    scribe_type(scribe, game->beat, line);
    scribe_key(scribe, game->beat, K_ENTER, false);
}

// The game before an event or a command.
typedef struct {
    uint64_t edits;
    const World *clipboard;
    bool prompting, private_menu;
} Before;

static Before look_before(Recorder *recorder, const Game *game) {
    recorder->took_path = false;
    return (Before){game->edits, game->clipboard, game->prompt.open,
                    recorder->private_panel && !game->prompt.open};
}

static void write_what_came_in(Recorder *recorder, const Game *game, Before before) {
    if (recorder->took_path || before.private_menu) {
        if (game->edits != before.edits) recorder_note_world(recorder, game, STEP_OPEN);
        if (game->clipboard != before.clipboard) {
            recorder_note_world(recorder, game, STEP_STAMP);
            write_command(recorder, game, "tool paste");
        }
    }
    recorder->private_panel =
        (recorder->took_path || before.private_menu) && (game->prompt.open || game->menu.kind);
    recorder->prompt_started = *game->prompt.text;
    recorder->unsynced = true;
}

static void handle_in_prompt(Recorder *recorder, Game *game, const Event *event) {
    const Before before = look_before(recorder, game);
    char line[PROMPT_SIZE];
    memcpy(line, game->prompt.text, sizeof line);
    game_handle(game, event);
    const bool entered = event->type == EVENT_KEY && event->key == K_ENTER;
    if (!entered && game->prompt.open) return;
    if (entered && !has_ended(game))
        write_prompt(recorder, game, line);
    else if (!recorder->private_panel)
        scribe_key(&recorder->scribe, game->beat, K_ESCAPE, false);
    write_what_came_in(recorder, game, before);
}

void recorder_handle(Recorder *recorder, Game *game, const Event *event) {
    if (!recorder) {
        game_handle(game, event);
    } else if (event->type == EVENT_RESIZE) {
        game_handle(game, event);
        write_event(recorder, game->beat, event);
        recorder->unsynced = true;
    } else if (game->prompt.open) {
        handle_in_prompt(recorder, game, event);
    } else {
        // A click on the status line goes through a menu, so the replay needs it.
        if (recorder->private_panel && event->type == EVENT_PRESS && event->row == game->rows - 1) {
            menu_close(&game->menu);
            recorder->private_panel = false;
        }
        const Before before = look_before(recorder, game);
        game_handle(game, event);
        if (!before.private_menu && !has_ended(game)) write_event(recorder, game->beat, event);
        write_what_came_in(recorder, game, before);
    }
}

static bool run_line(Game *game, const char *line, Error *error) {
    const Notice notice = game->notice;
    game->notice = (Notice){0};
    game_command(game, line);
    if (game->notice.kind == NOTICE_ERROR) return fail(error, "%s", game->notice.text);
    if (!game->notice.kind) game->notice = notice;
    return true;
}

bool recorder_command(Recorder *recorder, Game *game, const char *line, Error *error) {
    if (!recorder) return run_line(game, line, error);
    const Before before = look_before(recorder, game);
    const bool done = run_line(game, line, error);
    write_command(recorder, game, line);
    if (recorder->took_path) write_what_came_in(recorder, game, before);
    if (!before.prompting) recorder->prompt_started = *game->prompt.text;
    return done;
}

void recorder_note_path(Recorder *recorder) {
    if (recorder) recorder->took_path = true;
}

void recorder_note_binding(Recorder *recorder, const Game *game, Key key, const char *line) {
    if (!recorder) return;
    FILE *stream = scribe_line(&recorder->scribe, game->beat);
    fputs("Bind ", stream);
    scribe_quote(stream, key_name(key).text);
    fputc(' ', stream);
    scribe_quote(stream, scribe_can_quote(line) ? line : "");
}

void recorder_note_world(Recorder *recorder, const Game *game, StepType where) {
    if (!recorder) return;
    if (where == STEP_OPEN)
        write_inlay(recorder, game->beat, "Open", game->world);
    else
        write_inlay(recorder, game->beat, "Stamp", game->clipboard);
}

bool recorder_watch(Recorder *recorder, const Game *game, Error *error) {
    if (!recorder) return true;
    if (*recorder->failure.text) return fail(error, "%s", recorder->failure.text);
    if (has_ended(game)) return true;
    recorder->beat = game->beat;
    recorder->ticks = game->ticks;
    const bool resting = game_idle_beats(game) > 0;
    if (!recorder->unsynced && !resting && game->beat < recorder->synced + SYNC_BEATS) return true;
    recorder->unsynced = false;
    recorder->synced = game->beat;
    return scribe_sync(&recorder->scribe, game->beat, error);
}

// A limit may stop the game within a beat of many ticks, or within a command. A replay runs those
// whole, so it steps through what there was of them. Gives the beat at which the tape ends.
static uint64_t write_last_ticks(Recorder *recorder, const Game *game) {
    const uint64_t beats = game->beat - recorder->beat;
    const bool fast = game->tick_rate << max_int(game->speed, 0) > BEATS_PER_SECOND;
    if (game->ticks == recorder->ticks || beats > (fast ? 1 : 0)) return game->beat;
    FILE *stream = scribe_lines(&recorder->scribe, recorder->beat);
    for (int left = (int)(game->ticks - recorder->ticks); left > 0; left -= MAX_STEP_TICKS)
        fprintf(stream, "Command \"step %d\"\n", min_int(left, MAX_STEP_TICKS));
    if (!game->paused) fputs("Command \"pause off\"\n", stream);
    return recorder->beat;
}

bool recorder_finish(Recorder *recorder, const Game *game, Error *error) {
    if (!recorder) return true;
    const uint64_t beat = write_last_ticks(recorder, game);
    // Whoever plays on from the replay must not find a line half typed.
    if (game->prompt.open && !recorder->private_panel)
        scribe_key(&recorder->scribe, beat, K_ESCAPE, false);
    fprintf(scribe_lines(&recorder->scribe, beat),
            "\nExpect %016" PRIx64 "  # the world's hash: delete this line if you edit the tape\n",
            world_hash(game->world));
    recorder->open = false;
    return scribe_close(&recorder->scribe, beat, error);
}

void recorder_free(Recorder *recorder) {
    Error unused;
    if (recorder && recorder->open) scribe_close(&recorder->scribe, recorder->scribe.beat, &unused);
    free(recorder);
}
