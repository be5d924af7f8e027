#include "net/connection.h"

#include "io/clock.h"
#include "net/frame_delta.h"
#include "player/command.h"
#include "player/glyph_mode.h"
#include "player/guest.h"
#include "player/input.h"
#include "script/recorder.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BINDINGS = 512, MAX_TAPE_BACKLOG = 1 << 20, MAX_IMAGE_DOTS = 1 << 22 };

// Of a core, for one player's messages and the frames that answer them; and for all other frames.
static const double INPUT_SHARE = 0.1, DRAWING_SHARE = 0.6;
// In seconds.
static const double BURST = 0.1, TURN = 0.001, FILE_TURN = 0.05, LEAST_MESSAGE_COST = 20e-6;

bool connection_seat(Connection *connection, Player *player) {
    connection->player = player;
    connection->view = player ? view_new() : NULL;
    if (player) remote_files_attach(&connection->files, &connection->channel, player);
    return connection->view;
}

bool connection_record(Connection *connection) {
    const Player *player = connection->player;
    connection->tape = open_memstream(&connection->tape_bytes, &connection->tape_size);
    if (connection->tape)
        connection->recorder =
            room_recorder_open(player->room, connection->tape, player->cols, player->rows);
    return connection->recorder;
}

static void send_recorded(Connection *connection) {
    // musl leaves the size as it was, until something is written after the rewind.
    if (fflush(connection->tape) != 0 || ftell(connection->tape) <= 0) return;
    channel_begin(&connection->channel, MESSAGE_TAPE);
    channel_add(&connection->channel, connection->tape_bytes, connection->tape_size);
    channel_end(&connection->channel);
    rewind(connection->tape);
}

static void stop_recording(Connection *connection) {
    if (!connection->tape) return;
    room_recorder_close(connection->recorder);
    send_recorded(connection);
    fclose(connection->tape);
    free(connection->tape_bytes);
    connection->recorder = NULL;
    connection->tape = NULL;
}

void connection_send_tape(Connection *connection) {
    if (!connection->recorder) return;
    const World *world = player_world(connection->player);
    const size_t most =
        MAX_TAPE_BACKLOG + (size_t)world_width(world) * world_height(world) * CELL_BYTES;
    if (channel_unsent(&connection->channel) <= most && room_recorder_watch(connection->recorder)) {
        send_recorded(connection);
        return;
    }
    stop_recording(connection);
    player_notify(connection->player, NOTICE_ERROR,
                  "the recording has ended here: it could not keep up");
}

void connection_let_go(const Connection *connection) {
    if (connection->player) input_let_go(connection->player);
}

void connection_leave(Connection *connection) {
    connection_let_go(connection);
    stop_recording(connection);
    player_free(connection->player);
    view_free(connection->view);
    frame_free(&connection->known);
    connection->player = NULL;
    connection->view = NULL;
}

void connection_dismiss(Connection *connection, bool failed, const char *format, ...) {
    Ending ending = {.failed = failed};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ending.message.text, sizeof ending.message.text, format, arguments);
    va_end(arguments);
    connection_leave(connection);
    ending_send(&connection->channel, &ending);
    channel_flush(&connection->channel);
    connection->dismissed = true;
    connection->since = clock_now();
}

void connection_close(Connection *connection) {
    connection_leave(connection);
    channel_close(&connection->channel);
}

// Whoever may replace the world can hold the room up anyway, so one slow command of theirs, such
// as a flip of a vast world, does not leave them unheard for ten times as long.
static void charge(Connection *connection, double since) {
    const Player *player = connection->player;
    double cost = fmax(clock_now() - since, LEAST_MESSAGE_COST);
    if (player && !room_refusal(player->room, player->number, ACTION_REPLACE))
        cost = fmin(cost, BURST / 4);
    connection->busy_until = fmax(connection->busy_until, since) + cost / INPUT_SHARE;
}

double connection_read_due(const Connection *connection) {
    return connection->busy_until - BURST / INPUT_SHARE;
}

bool connection_has_work(const Connection *connection) {
    const RemoteFiles *files = &connection->files;
    return (connection->held_count && !files->waiting) ||
           channel_has_message(&connection->channel, remote_files_limit(files));
}

static void run_line(void *player, const char *line) {
    input_command(player, line);
}

static void follow_terminal(Connection *connection) {
    Player *player = connection->player;
    if (!connection->has_display) return;
    const int64_t density = display_glyph_support(connection->display).pixel_density;
    if (2 * density * density * player->cols * player->rows > MAX_IMAGE_DOTS)
        connection->display.pixels = PIXELS_UNSUPPORTED;
    if (!glyph_mode_follow(player, display_glyph_support(connection->display), run_line, player))
        return;
    channel_begin(&connection->channel, MESSAGE_GLYPHS);
    channel_add_number(&connection->channel, player->mode.wanted);
    channel_end(&connection->channel);
}

static void play(Connection *connection, Event event) {
    if (event.type == EVENT_RESIZE) {
        event.col = min_int(event.col, GUEST_MAX_COLS);
        event.row = min_int(event.row, GUEST_MAX_ROWS);
    }
    if (!recorder_accepts(&event)) return;
    player_expire_notice(connection->player);
    input_handle(connection->player, &event);
    follow_terminal(connection);
    const Player *player = connection->player;
    connection->escaped |= event.type == EVENT_KEY && event.key == K_ESCAPE &&
                           !room_refusal(player->room, player->number, ACTION_STEP);
    connection->urgent |= event.type != EVENT_MOVE;
}

static bool take_event(Connection *connection, Reader *body) {
    Event event;
    if (!event_read(body, &event)) return false;
    if (!connection->files.waiting && !connection->held_count)
        play(connection, event);
    else if (connection->held_count < MAX_HELD_EVENTS)
        connection->held[connection->held_count++] = event;
    return true;
}

static void play_held_event(Connection *connection) {
    const Event event = connection->held[0];
    memmove(connection->held, connection->held + 1,
            (size_t)--connection->held_count * sizeof event);
    play(connection, event);
}

// Settings were checked where they were read. What this room refuses of them is let pass.
static bool take_setting(Connection *connection, Message *message) {
    Player *player = connection->player;
    char line[PROMPT_SIZE];
    const Key key =
        message->type == MESSAGE_BIND ? (Key)read_number(&message->body, 0, INT32_MAX) : 0;
    read_text(&message->body, line, sizeof line);
    if (message->type == MESSAGE_BIND)
        return player->bindings.count < MAX_BINDINGS && bindings_set(&player->bindings, key, line);
    const Notice notice = player->notice;
    if (!connection->files.waiting) input_command(player, line);
    player->notice = notice;
    return true;
}

static bool take_message(Connection *connection, Message *message) {
    switch (message->type) {
    case MESSAGE_EVENT: return take_event(connection, &message->body);
    case MESSAGE_WANT_FRAME:
        connection->wants_frame = connection->has_display =
            display_read(&message->body, &connection->display);
        follow_terminal(connection);
        return connection->has_display;
    case MESSAGE_BIND:
    case MESSAGE_COMMAND: return take_setting(connection, message) && !message->body.failed;
    case MESSAGE_BYE: return connection->leaving = true;
    default: connection->urgent = true; return remote_files_take(&connection->files, message);
    }
}

// A socket takes a vast world in hundreds of parts, which must not each wait for a tick.
static void carry_file(Connection *connection) {
    const double start = clock_now();
    if (!connection->files.waiting || start < connection_read_due(connection)) return;
    while (channel_carry_on(&connection->channel, remote_files_limit(&connection->files)) &&
           clock_now() < start + FILE_TURN)
        continue;
    charge(connection, start);
}

bool connection_serve(Connection *connection) {
    carry_file(connection);
    const double start = clock_now();
    bool changed = false;
    for (double now = start; now < start + TURN && now >= connection_read_due(connection);
         now = clock_now()) {
        Message message;
        if (!connection->player || connection->player->quit || connection->leaving) break;
        if (connection->held_count && !connection->files.waiting) {
            play_held_event(connection);
            changed = true;
        } else if (!channel_next(&connection->channel, remote_files_limit(&connection->files),
                                 &message)) {
            break;
        } else {
            changed |= message.type != MESSAGE_WANT_FRAME;
            if (!take_message(connection, &message))
                connection_dismiss(connection, true, "the room could not make sense of a message");
        }
        charge(connection, now);
    }
    return changed;
}

void connection_invalidate(Connection *connection) {
    if (!connection->at_rest || !connection->player) return;
    connection->at_rest = false;
    channel_signal(&connection->channel, MESSAGE_CHANGED);
}

double connection_frame_due(const Connection *connection) {
    if (!connection->player || !connection->wants_frame || channel_unsent(&connection->channel))
        return INFINITY;
    return connection->urgent ? fmin(connection_read_due(connection), connection->frame_due)
                              : connection->frame_due;
}

void connection_draw(Connection *connection, const Overlay *overlay, int sharers) {
    Player *player = connection->player;
    const double start = clock_now();
    player_expire_notice(player);
    const Frame *frame = view_draw(connection->view, player, overlay, connection->display,
                                   player->cols, player->rows);
    connection->at_rest = player_idle_beats(player) > 0 && !*overlay->pace;
    if (!frame ||
        !frame_delta_send(&connection->channel, &connection->known, frame, connection->at_rest)) {
        connection_dismiss(connection, true, "the room is out of memory");
        return;
    }
    channel_flush(&connection->channel);
    if (start < connection->frame_due) charge(connection, start);
    connection->frame_due = start + (clock_now() - start) * sharers / DRAWING_SHARE;
    connection->wants_frame = connection->urgent = false;
}
