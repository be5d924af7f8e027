#include "script/recorder.h"

#include "io/keys.h"
#include "io/numbers.h"
#include "io/tape/embedded_world.h"
#include "player/command.h"
#include "player/input.h"
#include "script/tape_writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SYNC_BEATS = BEATS_PER_SECOND / 4 };

struct Recorder {
    TapeWriter writer;
    bool open, unsynced;
    uint64_t synced;      // a beat
    Error failure;        // empty while there is none
    uint64_t beat, ticks; // of the room, when it was last seen short of its end
    Event pointer;        // as the replay knows it

    bool took_path;      // during the present event
    bool private_panel;  // a path command opened the menu or the prompt, so the replay has neither
    bool prompt_started; // the prompt opened with some text in it
};

// What ends the run is left out, so that whoever watches the replay can play on.
static bool has_ended(const Player *player) {
    return player->quit || !clock_ticks_left(player_clock(player));
}

static void write_embedded(Recorder *recorder, uint64_t beat, const char *command,
                           const World *world) {
    FILE *stream = tape_writer_lines(&recorder->writer, beat);
    fprintf(stream, "%s\n", command);
    embedded_world_write(world, stream, &recorder->failure);
}

static void write_command(Recorder *recorder, const Player *player, const char *line) {
    char argument[PROMPT_SIZE];
    Error unused;
    const Command *command = command_parse(line, argument, &unused);
    if (!command || command->takes_path || has_ended(player) || !tape_writer_can_quote(line))
        return;
    FILE *stream = tape_writer_line(&recorder->writer, player_clock(player)->beat);
    fputs("Command ", stream);
    tape_writer_quote(stream, line);
}

static void write_start(Recorder *recorder, const Player *player, const Origin *origin) {
    FILE *stream = tape_writer_lines(&recorder->writer, 0);
    fprintf(stream,
            RECORDING_HEADING " " PACKAGE_VERSION ". Play it with: scree --script FILE\n"
                              "Set Seed %" PRIu64 "\nSet Screen %dx%d\n",
            world_seed(player_world(player)), player->cols, player->rows);
    if (player_puzzle(player)) {
        fputs("Set Puzzle\n", stream);
        embedded_world_write_text(player_puzzle(player)->text, stream);
    } else if (!room_auto_resizes(player->room) && !origin->embedded)
        fprintf(stream, "Set Size %dx%d\n", world_width(player_world(player)),
                world_height(player_world(player)));
    if (player->glyphs != GLYPHS_ASCII)
        fprintf(stream, "Set Glyphs %s\n", glyphs_names[player->glyphs]);
    if (origin->scene) fprintf(stream, "Set Scene %s\n", origin->scene);
    if (origin->landscape) fprintf(stream, "Set Generate %s\n", origin->landscape);
    if (player_clock(player)->tick_rate != BEATS_PER_SECOND)
        fprintf(stream, "Set TickRate %d\n", player_clock(player)->tick_rate);
    if (*origin->viewpoint) fprintf(stream, "Set Viewpoint \"%s\"\n", origin->viewpoint);
    if (player_clock(player)->paused) fputs("Set Paused true\n", stream);
    if (player->restricted) fputs("Set Restricted true\n", stream);
    fputs("Set TypingSpeed 0\nSet SkipFiles true\n", stream);
    for (int i = 0; i < origin->materials.count; i++) {
        if (!origin->materials.items[i][strspn(origin->materials.items[i], "\xef\xbb\xbf")])
            continue;
        fputs("Set Materials\n", stream);
        embedded_world_write_text(origin->materials.items[i], stream);
    }
    if (origin->embedded) write_embedded(recorder, 0, "Set World", player_world(player));
    fputc('\n', stream);
}

Recorder *recorder_open(const char *path, const Player *player, const Origin *origin, bool flushes,
                        Error *error) {
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) return fail(error, "out of memory"), NULL;
    recorder->open = tape_writer_open(&recorder->writer, path, flushes, error);
    recorder->unsynced = true;
    if (recorder->open) write_start(recorder, player, origin);
    if (recorder->open && recorder_watch(recorder, player, error)) return recorder;
    recorder_free(recorder);
    return NULL;
}

bool recorder_accepts(Event *event) {
    if (event->type == EVENT_PASTE) return key_is_text(event->key);
    Key named;
    if (event->type == EVENT_KEY || event->type == EVENT_KEY_UP)
        return key_parse(key_name(event->key).text, &named) && named == event->key;
    const int first = event->type == EVENT_RESIZE;
    event->col = clamp_int(event->col, first, SCREEN_MAX_COLS - 1 + first);
    event->row = clamp_int(event->row, first, SCREEN_MAX_ROWS - 1 + first);
    return true;
}

// Three decimals, rounded up, read back as the same part of a character.
static void write_place(FILE *stream, int whole, int part, bool exact) {
    fprintf(stream, " %d", whole);
    if (exact) fprintf(stream, ".%03d", div_up(part * 1000, CHARACTER_PARTS));
}

static void write_mouse(Recorder *recorder, uint64_t beat, const Event *event) {
    static const char *const names[] = {[EVENT_PRESS] = "MouseDown",
                                        [EVENT_MOVE] = "MouseMove",
                                        [EVENT_RELEASE] = "MouseUp",
                                        [EVENT_WHEEL_UP] = "ScrollUp",
                                        [EVENT_WHEEL_DOWN] = "ScrollDown"};
    FILE *stream = tape_writer_line(&recorder->writer, beat);
    if (event->type == EVENT_PRESS && event->button == BUTTON_RIGHT) fputs("Right", stream);
    if (event->type == EVENT_PRESS && event->button == BUTTON_MIDDLE) fputs("Middle", stream);
    fputs(names[event->type], stream);
    const bool placed = event->type == EVENT_PRESS || event->type == EVENT_MOVE;
    const Event last = recorder->pointer;
    if (!placed && event->col == last.col && event->row == last.row && !event->exact && !last.exact)
        return;
    if (!placed && event->type != EVENT_RELEASE) fputs(" 1", stream);
    write_place(stream, event->col, event->part_col, event->exact);
    write_place(stream, event->row, event->part_row, event->exact);
    recorder->pointer = *event;
}

static void write_key_change(TapeWriter *writer, uint64_t beat, const Event *event) {
    FILE *stream = tape_writer_line(writer, beat);
    const KeyText name = key_name(event->key);
    fputs(event->type == EVENT_KEY_UP ? "KeyUp " : "KeyDown ", stream);
    if (event->key >= K_UP && event->key <= K_RIGHT)
        fputs(name.text, stream);
    else
        tape_writer_quote(stream, name.text);
}

static void write_event(Recorder *recorder, uint64_t beat, const Event *event) {
    TapeWriter *writer = &recorder->writer;
    if (event->type == EVENT_KEY_UP || event->held)
        write_key_change(writer, beat, event);
    else if (event->type == EVENT_KEY || event->type == EVENT_PASTE)
        tape_writer_key(writer, beat, event->key, event->type == EVENT_PASTE);
    else if (event->type == EVENT_RESIZE)
        fprintf(tape_writer_line(writer, beat), "Resize %dx%d", event->col, event->row);
    else
        write_mouse(recorder, beat, event);
}

// Only the finished line is written: its typos are of no interest, and completion reads the disk.
static void write_prompt(Recorder *recorder, const Player *player, const char *line) {
    TapeWriter *writer = &recorder->writer;
    if (recorder->private_panel) {
        write_command(recorder, player, line);
        return;
    }
    if (recorder->prompt_started) tape_writer_key(writer, writer->beat, K_CTRL('u'), false);
    tape_writer_type(writer, player_clock(player)->beat, line);
    tape_writer_key(writer, player_clock(player)->beat, K_ENTER, false);
}

// The player before an event or a command.
typedef struct {
    uint64_t edits;
    const World *clipboard;
    bool prompting, private_menu;
} PlayerBefore;

static PlayerBefore look_before(Recorder *recorder, const Player *player) {
    recorder->took_path = false;
    return (PlayerBefore){room_edits(player->room), player->clipboard, player->prompt.open,
                          recorder->private_panel && !player->prompt.open};
}

static void write_what_came_in(Recorder *recorder, const Player *player, PlayerBefore before) {
    if (recorder->took_path || before.private_menu) {
        if (room_edits(player->room) != before.edits) {
            recorder_note_world(recorder, player, STEP_OPEN);
            if (player_hero(player)) write_command(recorder, player, "control on");
        }
        if (player->clipboard != before.clipboard) {
            recorder_note_world(recorder, player, STEP_STAMP);
            write_command(recorder, player, "tool paste");
        }
    }
    recorder->private_panel =
        (recorder->took_path || before.private_menu) && (player->prompt.open || player->menu.kind);
    recorder->prompt_started = *player->prompt.text;
    recorder->unsynced = true;
}

static void handle_in_prompt(Recorder *recorder, Player *player, const Event *event) {
    const PlayerBefore before = look_before(recorder, player);
    char line[PROMPT_SIZE];
    memcpy(line, player->prompt.text, sizeof line);
    input_handle_mapped(player, event);
    const bool entered = event->type == EVENT_KEY && event->key == K_ENTER;
    if (!entered && player->prompt.open) return;
    if (entered && !has_ended(player))
        write_prompt(recorder, player, line);
    else if (!recorder->private_panel)
        tape_writer_key(&recorder->writer, player_clock(player)->beat, K_ESCAPE, false);
    write_what_came_in(recorder, player, before);
}

void recorder_handle(Recorder *recorder, Player *player, const Event *event) {
    if (!recorder) {
        input_handle_mapped(player, event);
    } else if (event->type == EVENT_RESIZE || event->type == EVENT_KEY_UP) {
        input_handle_mapped(player, event);
        write_event(recorder, player_clock(player)->beat, event);
        recorder->unsynced = true;
    } else if (player->prompt.open) {
        handle_in_prompt(recorder, player, event);
    } else {
        // A click on the status line goes through a menu, so the replay needs it.
        if (recorder->private_panel && event->type == EVENT_PRESS &&
            event->row == player->rows - 1) {
            menu_close(&player->menu);
            recorder->private_panel = false;
        }
        const PlayerBefore before = look_before(recorder, player);
        input_handle_mapped(player, event);
        if (!before.private_menu && !has_ended(player))
            write_event(recorder, player_clock(player)->beat, event);
        write_what_came_in(recorder, player, before);
    }
}

static bool run_line(Player *player, const char *line, Error *error) {
    const Notice notice = player->notice;
    player->notice = (Notice){0};
    input_command(player, line);
    if (player->notice.kind == NOTICE_ERROR) return fail(error, "%s", player->notice.text);
    if (!player->notice.kind) player->notice = notice;
    return true;
}

bool recorder_command(Recorder *recorder, Player *player, const char *line, Error *error) {
    if (!recorder) return run_line(player, line, error);
    const PlayerBefore before = look_before(recorder, player);
    const bool done = run_line(player, line, error);
    write_command(recorder, player, line);
    if (recorder->took_path) write_what_came_in(recorder, player, before);
    if (!before.prompting) recorder->prompt_started = *player->prompt.text;
    return done;
}

void recorder_note_path(Recorder *recorder) {
    if (recorder) recorder->took_path = true;
}

void recorder_note_limit(Recorder *recorder, const Clock *clock) {
    if (!recorder) return;
    const uint64_t beat = clock->beat - (clock->work.kind == WORK_BEATS);
    fprintf(tape_writer_line(&recorder->writer, beat), "Limit %" PRIu64, clock->work.done);
}

void recorder_note_binding(Recorder *recorder, const Player *player, Key key, const char *line) {
    if (!recorder) return;
    FILE *stream = tape_writer_line(&recorder->writer, player_clock(player)->beat);
    fputs("Bind ", stream);
    tape_writer_quote(stream, key_name(key).text);
    fputc(' ', stream);
    tape_writer_quote(stream, tape_writer_can_quote(line) ? line : "");
}

void recorder_note_action(Recorder *recorder, const Player *player, const char *text) {
    if (!recorder) return;
    FILE *stream = tape_writer_line(&recorder->writer, player_clock(player)->beat);
    fputs("Action ", stream);
    tape_writer_quote(stream, text);
}

void recorder_note_world(Recorder *recorder, const Player *player, StepType where) {
    if (!recorder) return;
    if (where == STEP_OPEN)
        write_embedded(recorder, player_clock(player)->beat, "Open", player_world(player));
    else
        write_embedded(recorder, player_clock(player)->beat, "Stamp", player->clipboard);
}

bool recorder_watch(Recorder *recorder, const Player *player, Error *error) {
    if (!recorder) return true;
    if (*recorder->failure.text) return fail(error, "%s", recorder->failure.text);
    if (has_ended(player) || player_clock(player)->work.left) return true;
    recorder->beat = player_clock(player)->beat;
    recorder->ticks = player_clock(player)->ticks;
    const bool resting = player_idle_beats(player) > 0;
    if (!recorder->unsynced && !resting &&
        player_clock(player)->beat < recorder->synced + SYNC_BEATS)
        return true;
    recorder->unsynced = false;
    recorder->synced = player_clock(player)->beat;
    return tape_writer_sync(&recorder->writer, player_clock(player)->beat, error);
}

// A limit may stop the room within a beat of many ticks, or within a command. A replay runs those
// whole, so it steps through what there was of them. Gives the beat at which the tape ends.
static uint64_t write_last_ticks(Recorder *recorder, const Player *player) {
    const uint64_t beats = player_clock(player)->beat - recorder->beat;
    const bool fast = clock_top_rate(player_clock(player)) > BEATS_PER_SECOND;
    if (player_clock(player)->ticks == recorder->ticks || beats > (fast ? 1 : 0))
        return player_clock(player)->beat;
    FILE *stream = tape_writer_lines(&recorder->writer, recorder->beat);
    for (int left = (int)(player_clock(player)->ticks - recorder->ticks); left > 0;
         left -= MAX_STEP_TICKS)
        fprintf(stream, "Command \"step %d\"\n", min_int(left, MAX_STEP_TICKS));
    if (!player_clock(player)->paused) fputs("Command \"pause off\"\n", stream);
    return recorder->beat;
}

bool recorder_finish(Recorder *recorder, const Player *player, Error *error) {
    if (!recorder) return true;
    // A tape was stopped among ticks that its replay will finish, so there is no hash to expect.
    const bool midway = player_clock(player)->work.left;
    const uint64_t beat = midway ? player_clock(player)->beat : write_last_ticks(recorder, player);
    // Whoever plays on from the replay must not find a line half typed.
    if (player->prompt.open && !recorder->private_panel)
        tape_writer_key(&recorder->writer, beat, K_ESCAPE, false);
    if (!midway)
        fprintf(tape_writer_lines(&recorder->writer, beat),
                "\nExpect %016" PRIx64
                "  # the world's hash: delete this line if you edit the tape\n",
                world_hash(player_world(player)));
    recorder->open = false;
    return tape_writer_close(&recorder->writer, beat, error);
}

void recorder_free(Recorder *recorder) {
    Error unused;
    if (recorder && recorder->open)
        tape_writer_close(&recorder->writer, recorder->writer.beat, &unused);
    free(recorder);
}
