#include "net/client.h"

#include "io/clock.h"
#include "io/numbers.h"
#include "net/frame_delta.h"

#include <math.h>
#include <string.h>

// Mouse moves are dropped, and then keys, rather than pile up for a room that has stopped.
enum { MOVES_BACKLOG = 1 << 12, KEYS_BACKLOG = 1 << 20 };

// In seconds. A room may have a large world to read or to save first.
static const double GREETING_PATIENCE = 30, PARTING_PATIENCE = 5;

typedef struct {
    ClientSetup setup;
    Frame frame; // as the room last drew it

    Display display; // for which it did
    bool fresh;      // nothing has changed since
    bool asked;      // for the next
    bool leaving;
    bool ended;
    Ending ending;
} Client;

// False once there is no more to be had.
static bool exchange(Channel *channel, double until) {
    channel_flush(channel);
    poll(&(struct pollfd){.fd = channel->fd, .events = channel_events(channel)}, 1,
         clock_poll_timeout(until));
    channel_read(channel);
    return channel_has_message(channel, MESSAGE_MAX_LARGE) ||
           (!channel->ended && clock_now() < until);
}

Greeting client_greet(Channel *channel, const Hello *hello, Ending *ending) {
    const double until = clock_now() + GREETING_PATIENCE;
    Message message;
    hello_send(channel, hello);
    *ending = (Ending){.failed = true};
    while (!channel_next(channel, MESSAGE_MAX_SIZE, &message)) {
        if (exchange(channel, until)) continue;
        fail(&ending->message, "the room does not answer");
        return channel->ended ? GREETING_DROPPED : GREETING_ENDED;
    }
    if (message.type == MESSAGE_WELCOME) return GREETING_WELCOME;
    if (message.type == MESSAGE_END) {
        // Of another version's Ending, only the text may be understood.
        ending->failed |= !ending_read(&message.body, ending);
        if (*ending->message.text || !ending->failed) return GREETING_ENDED;
    }
    fail(&ending->message, "the room runs another version of scree than your " PROTOCOL_VERSION);
    return GREETING_ENDED;
}

void client_send_settings(Channel *channel, const Settings *settings) {
    for (const Setting *setting = settings->items;
         setting && setting < settings->items + settings->count; setting++) {
        if (setting->kind == SETTING_OPTION) continue;
        channel_begin(channel, setting->kind == SETTING_KEY ? MESSAGE_BIND : MESSAGE_COMMAND);
        if (setting->kind == SETTING_KEY) channel_add_number(channel, setting->key);
        channel_add_text(channel, setting->value);
        channel_end(channel);
    }
}

static Point screen_of(const Client *client) {
    Point screen;
    tui_size(client->setup.tui, &screen.x, &screen.y);
    return screen;
}

static void show(Client *client, bool at_rest) {
    busy_sign_show_frame(client->setup.sign, &client->frame, at_rest);
}

static void invalidate(Client *client) {
    client->fresh = false;
    tui_invalidate(client->setup.tui);
}

// A slow link takes one frame in parts, which needs nothing more from the room.
static void find_frame(Client *client) {
    const Display display = tui_display(client->setup.tui);
    busy_sign_start_wait(client->setup.sign);
    if (client->fresh && display_equals(display, client->display)) {
        show(client, true);
        return;
    }
    client->display = display;
    client->fresh = true;
    display_send(client->setup.channel, &display);
    client->asked = true;
}

static bool take_frame(Client *client, Reader *body) {
    bool at_rest;
    if (!frame_delta_read(body, &client->frame, &at_rest)) return false;
    if (!client->leaving) show(client, at_rest);
    client->asked = false;
    if (!at_rest) invalidate(client);
    return true;
}

static void leave(Client *client) {
    if (!client->leaving) channel_signal(client->setup.channel, MESSAGE_BYE);
    client->leaving = true;
}

// What is awaited next is the outcome of a key, as much as if one had been typed.
static bool serve_file(Client *client, Reader *body) {
    const Point screen = screen_of(client);
    BusySign *sign = client->setup.sign;
    bool quit = false;
    if (!client->asked) busy_sign_start_wait(sign);
    tui_hurry(client->setup.tui);
    busy_sign_begin(sign);
    const bool served =
        local_files_serve(client->setup.files, body, client->setup.channel, screen, &quit);
    busy_sign_end(sign);
    invalidate(client);
    if (quit) leave(client);
    return served;
}

static bool take_message(Client *client, Message *message) {
    const ClientSetup *setup = &client->setup;
    switch (message->type) {
    case MESSAGE_FRAME: return take_frame(client, &message->body);
    case MESSAGE_CHANGED: invalidate(client); return true;
    case MESSAGE_FILE_REQUEST: return serve_file(client, &message->body);
    case MESSAGE_GLYPHS:
        if (!setup->restricted)
            glyphs_remember((Glyphs)read_number(&message->body, 0, GLYPHS_PIXELS));
        return true;
    case MESSAGE_TAPE:
        if (!setup->tape) return false;
        fwrite(message->body.bytes, 1, message->body.left, setup->tape);
        fflush(setup->tape);
        return true;
    case MESSAGE_END: return client->ended = ending_read(&message->body, &client->ending);
    default: return false;
    }
}

static void end_with(Client *client, const char *what) {
    client->ended = client->ending.failed = true;
    fail(&client->ending.message, "room %s %s", client->setup.room, what);
}

static void take_messages(Client *client) {
    Channel *channel = client->setup.channel;
    for (Message message; !client->ended && channel_next(channel, MESSAGE_MAX_LARGE, &message);)
        if (!take_message(client, &message)) end_with(client, "sent what scree cannot show");
    if (!client->ended && channel->ended)
        end_with(client, "has stopped unexpectedly; --host brings it back as it was last saved");
}

static void send_events(Client *client) {
    Channel *channel = client->setup.channel;
    for (Event event; tui_next_event(client->setup.tui, &event);) {
        if (channel_unsent(channel) > (event.type == EVENT_MOVE ? MOVES_BACKLOG : KEYS_BACKLOG))
            continue;
        event.col = clamp_int(event.col, 0, SCREEN_MAX_COLS);
        event.row = clamp_int(event.row, 0, SCREEN_MAX_ROWS);
        local_files_note_event(client->setup.files, &event);
        event_send(channel, &event);
        client->fresh = false;
    }
}

static void take_turn(Client *client) {
    Tui *tui = client->setup.tui;
    Channel *channel = client->setup.channel;
    struct pollfd fds[TUI_FDS + 1];
    send_events(client);
    if (tui_wants_frame(tui)) find_frame(client);
    channel_flush(channel);
    fds[TUI_FDS] = (struct pollfd){.fd = channel->fd, .events = channel_events(channel)};
    const double sign_due = client->asked ? busy_sign_update(client->setup.sign) : INFINITY;
    poll(fds, TUI_FDS + 1, clock_poll_timeout(fmin(sign_due, tui_prepare_poll(tui, fds))));
    tui_read(tui, fds);
    if (fds[TUI_FDS].revents & ~POLLOUT) channel_read(channel);
    take_messages(client);
    if (tui_state(tui) == TUI_SUSPENDING && !client->ended) tui_suspend(tui);
}

Ending client_play(const ClientSetup *setup) {
    Client client = {.setup = *setup};
    // Otherwise a fine mode would be given up for the moment until the terminal has answered.
    if (setup->glyphs >= GLYPHS_FINE) tui_await_display(setup->tui);
    tui_start(setup->tui);
    take_messages(&client);
    while (!client.ended && !client.leaving && tui_state(setup->tui) < TUI_ENDED)
        take_turn(&client);
    if (!client.ended) send_events(&client);
    leave(&client);
    tui_stop(setup->tui);
    // The room has the end of the recording to send, and perhaps its world to save.
    for (const double until = clock_now() + PARTING_PATIENCE;
         !client.ended && exchange(setup->channel, until);)
        take_messages(&client);
    if (tui_state(setup->tui) == TUI_FAILED)
        client.ending.failed = !fail(&client.ending.message, "out of memory");
    frame_free(&client.frame);

    return client.ending;
}
