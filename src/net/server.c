#include "net/server.h"

#include "io/clock.h"
#include "net/connection.h"
#include "player/guest.h"
#include "player/input.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_RECORDINGS = 4 };

// How long a process has to say hello, or to take its last message.
static const double PATIENCE = 5;

struct Server {
    Room *room;
    Listening *listening;
    Accounts allowed;
    Connection *connections[MAX_CONNECTIONS];
    int count;
    uint64_t notice_beat; // at which something on someone's screen goes by itself
    bool closed;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is a name to declare
#define EACH_CONNECTION(server, each)                                                              \
    for (Connection *const *each = (server)->connections;                                          \
         each < (server)->connections + (server)->count; each++)
// NOLINTEND(bugprone-macro-parentheses)

Server *server_new(Room *room, Listening *listening) {
    Server *server = malloc(sizeof *server);
    if (server)
        *server = (Server){.room = room, .listening = listening, .notice_beat = BEATS_FOREVER};
    return server;
}

static const char *name_of(const Server *server) {
    return server->listening->address.room;
}

static Connection *add_connection(Server *server, int socket, uid_t account) {
    Connection *connection = server->count < MAX_CONNECTIONS ? calloc(1, sizeof *connection) : NULL;
    if (!connection) return close(socket), NULL;
    connection->channel.fd = socket;
    connection->account = account;
    connection->since = clock_now();
    return server->connections[server->count++] = connection;
}

bool server_adopt(Server *server, int socket, Player *player) {
    Connection *connection = add_connection(server, socket, geteuid());
    if (!connection) return player_free(player), false;
    return !player || connection_seat(connection, player);
}

static bool admits(const Server *server, uid_t account) {
    for (int i = 0; i < server->allowed.count; i++)
        if (server->allowed.of[i] == account) return true;
    return account == geteuid();
}

// One who is not admitted is not listened to at all, and takes up no place.
static void accept_one(Server *server) {
    const int socket = accept(server->listening->socket, NULL, NULL);
    uid_t account = (uid_t)-1;
    if (socket < 0) return;
    Connection refused = {.channel.fd = socket};
    if (!socket_prepare(socket) || !account_of_peer(socket, &account) || !admits(server, account)) {
        connection_dismiss(&refused, true,
                           "room %s does not admit your account; its owner can add --allow",
                           name_of(server));
    } else if (server->count == MAX_CONNECTIONS) {
        connection_dismiss(&refused, true, "room %s is full", name_of(server));
    } else {
        add_connection(server, socket, account);
        return;
    }
    connection_close(&refused);
}

static void allow(Server *server, const Accounts *accounts) {
    for (int i = 0; i < accounts->count && server->allowed.count < MAX_ALLOWED; i++) {
        if (admits(server, accounts->of[i])) continue;
        server->allowed.of[server->allowed.count++] = accounts->of[i];
        listening_open_to_others(server->listening);
    }
}

static void list_members(const Server *server, Connection *connection) {
    const Members *members = room_members(server->room);
    Error list = {""};
    for (int number = 0; number < members->end; number++)
        if (*members->of[number].name)
            fail(&list, "%s%s%s", list.text, *list.text ? ", " : "", members->of[number].name);
    connection_dismiss(connection, false, "%s", list.text);
}

static int count_recordings(const Server *server) {
    int count = 0;
    EACH_CONNECTION(server, each) count += (*each)->recorder != NULL;
    return count;
}

static void welcome(Server *server, Connection *connection, const Hello *hello, Role role) {
    const PlayerSetup setup = {.cols = min_int(hello->cols, GUEST_MAX_COLS),
                               .rows = min_int(hello->rows, GUEST_MAX_ROWS),
                               .glyphs = hello->glyphs,
                               .restricted = hello->restricted,
                               .name = *hello->name ? hello->name : "guest",
                               .role = role};
    Player *player = connection->player;
    if (player) {

        player_act(player, (Action){.type = ACTION_JOIN, .join = {setup.name, role}});
        player_set_screen(player, setup.cols, setup.rows);
    } else if (!connection_seat(connection, player = player_new(server->room, &setup))) {
        connection_dismiss(connection, true, "room %s is full", name_of(server));
        return;
    }
    if (role == ROLE_OWNER) player_act(player, (Action){.type = ACTION_SHARE, .on = true});
    input_command(player, "");
    player_notify(player, NOTICE_HINT, "You are in room %s. :say talks, :who lists, ? for help",
                  name_of(server));
    channel_signal(&connection->channel, MESSAGE_WELCOME);
    if (hello->records &&
        (count_recordings(server) == MAX_RECORDINGS || !connection_record(connection)))
        connection_dismiss(connection, true, "room %s cannot be recorded by one more player",
                           name_of(server));
}

static void greet(Server *server, Connection *connection, Message *message) {
    Hello hello = {0};
    const bool sound = message->type == MESSAGE_HELLO && hello_read(&message->body, &hello);
    const bool own = connection->account == geteuid(), trusted = own && !hello.restricted;
    connection->greeted = true;
    utf8_sanitize(hello.version);
    if (strcmp(hello.version, PROTOCOL_VERSION) != 0) {
        connection_dismiss(connection, true,
                           "room %s runs scree " PROTOCOL_VERSION
                           ", and you have %s: use the same version, or restart the room",
                           name_of(server), *hello.version ? hello.version : "another program");
    } else if (!sound || (hello.purpose == PURPOSE_CLOSE && !trusted)) {
        connection_dismiss(connection, true, "room %s refuses that", name_of(server));
    } else if (hello.purpose == PURPOSE_LIST) {
        list_members(server, connection);
    } else if (hello.purpose == PURPOSE_CLOSE) {
        server->closed = connection->leaving = true;
    } else {
        const bool hosts = hello.purpose == PURPOSE_HOST && own;
        if (hosts) allow(server, &hello.allowed);
        welcome(server, connection, &hello,
                hosts && trusted                 ? ROLE_OWNER
                : hello.purpose == PURPOSE_WATCH ? ROLE_WATCHER
                                                 : ROLE_GUEST);
    }
}

static bool is_waiting(const Connection *connection) {
    return !connection->greeted || connection->dismissed;
}

// Their process has gone, and all that it sent has been handled.
static bool has_gone(const Connection *connection) {
    return connection->channel.ended && !connection_has_work(connection);
}

static bool is_staying(const Connection *connection) {
    return connection->player && !connection->player->quit && !connection->leaving &&
           !has_gone(connection);
}

bool server_is_over(const Server *server) {
    EACH_CONNECTION(server, each)
    if (is_staying(*each)) return server->closed;
    return true;
}

static int count_players(const Server *server) {
    int count = 0;
    EACH_CONNECTION(server, each) count += (*each)->player != NULL;
    return count;
}

void server_invalidate(Server *server) {
    EACH_CONNECTION(server, each) connection_invalidate(*each);
}

void server_warn(Server *server, const char *text) {
    const Members *members = room_members(server->room);
    bool owner_is_here = false;
    for (int number = 0; number < members->end; number++)
        owner_is_here |= members->of[number].role == ROLE_OWNER;
    EACH_CONNECTION(server, each) {
        Player *player = (*each)->player;
        if (player && (!owner_is_here || members->of[player->number].role == ROLE_OWNER))
            player_notify(player, NOTICE_ERROR, "%s", text);
    }
    server_invalidate(server);
}

// A screen at rest must still lose its notice on time.
static double watch_notices(Server *server) {
    const uint64_t beat = room_clock(server->room)->beat;
    if (beat >= server->notice_beat) server_invalidate(server);
    server->notice_beat = BEATS_FOREVER;
    if (!room_is_idle(server->room)) return INFINITY;
    uint64_t soonest = BEATS_FOREVER;
    EACH_CONNECTION(server, each) {
        if (!(*each)->player) continue;
        player_expire_notice((*each)->player);
        const uint64_t idle = player_idle_beats((*each)->player);
        if (idle < soonest) soonest = idle;
    }
    if (soonest == BEATS_FOREVER) return INFINITY;
    server->notice_beat = beat + soonest;
    return clock_now() + (double)soonest / BEATS_PER_SECOND;
}

int server_prepare_poll(Server *server, struct pollfd fds[SERVER_FDS], double *until) {
    *until = fmin(*until, watch_notices(server));
    const double now = clock_now();
    for (int i = 0; i < server->count; i++) {
        Connection *connection = server->connections[i];
        const double read_due = connection_read_due(connection);
        const bool working = !connection->dismissed && connection_has_work(connection);
        const bool listening =
            !connection->dismissed && !connection->channel.ended && read_due <= now;
        connection_send_tape(connection);
        channel_flush(&connection->channel);
        const short events =
            (short)(channel_events(&connection->channel) & ~(listening ? 0 : POLLIN));
        fds[i] = (struct pollfd){.fd = events ? connection->channel.fd : -1, .events = events};
        if (working || read_due > now) *until = fmin(*until, read_due);
        if (is_waiting(connection)) *until = fmin(*until, connection->since + PATIENCE);
        *until = fmin(*until, connection_frame_due(connection));
    }
    fds[server->count] = (struct pollfd){.fd = server->listening->socket, .events = POLLIN};
    return server->count + 1;
}

// True if what anyone sees may have changed.
static bool take_turn(Server *server, Connection *connection, short happened) {
    Message message;
    if (connection->dismissed) return false;
    if (happened & ~POLLOUT) channel_read(&connection->channel);
    if (connection->greeted) return connection_serve(connection);
    if (!channel_next(&connection->channel, MESSAGE_MAX_SIZE, &message)) return false;
    greet(server, connection, &message);
    return true;
}

// True if anyone has left.
static bool see_off(Server *server) {
    bool left = false;
    for (int i = server->count - 1; i >= 0; i--) {
        Connection *connection = server->connections[i];
        if (connection->player && !is_staying(connection)) {
            const bool kicked = connection->player->kicked;
            connection_dismiss(connection, kicked, "%s",
                               kicked ? "the owner has kicked you out of the room" : "");
            left = true;
        }
        const bool done =
            connection->dismissed ? !channel_unsent(&connection->channel) : has_gone(connection);
        if (!done && !(is_waiting(connection) && clock_now() >= connection->since + PATIENCE))
            continue;
        left |= connection->player != NULL;
        connection_close(connection);
        free(connection);
        server->connections[i] = server->connections[--server->count];
    }
    return left;
}

// Those that answer a key go first, and then one other: ticks and keys never wait for more than
// that.
void server_draw(Server *server, const Overlay *overlay) {
    const int sharers = count_players(server);
    Connection *next = NULL;
    double due = clock_now();
    EACH_CONNECTION(server, each) {
        const double own = connection_frame_due(*each);
        if (own > clock_now()) continue;
        if ((*each)->urgent)
            connection_draw(*each, overlay, sharers);
        else if (own <= due)
            next = *each, due = own;
    }
    if (next) connection_draw(next, overlay, sharers);
}

bool server_serve(Server *server, const struct pollfd *fds) {
    const int count = server->count;
    bool changed = false;
    // In the order of the players, then those who are none yet.
    for (int number = 0; number <= room_members(server->room)->end; number++) {
        for (int i = 0; i < count; i++) {
            Connection *connection = server->connections[i];
            const int end = room_members(server->room)->end;
            if ((connection->player ? connection->player->number : end) == number)
                changed |= take_turn(server, connection, fds[i].revents);
        }
    }
    if (fds[count].revents) accept_one(server);
    // The last to leave hears from the room only when its world is safe.
    if (server_is_over(server)) return false;
    changed |= see_off(server);
    if (changed) server_invalidate(server);
    bool escaped = false;
    EACH_CONNECTION(server, each) {
        escaped |= (*each)->escaped;
        (*each)->escaped = false;
    }
    return escaped;
}

static void wait_until_sent(Channel *channel, double until) {
    for (channel_flush(channel); channel_unsent(channel) && clock_now() < until;
         channel_flush(channel))
        poll(&(struct pollfd){.fd = channel->fd, .events = POLLOUT}, 1, clock_poll_timeout(until));
}

void server_let_go(const Server *server) {
    EACH_CONNECTION(server, each) connection_let_go(*each);
}

void server_free(Server *server, const Error *failure) {
    if (!server) return;
    EACH_CONNECTION(server, each) {
        Connection *connection = *each;
        // One who has only just connected hears nothing, and tries again.
        if (is_waiting(connection)) continue;
        if (failure)
            connection_dismiss(connection, true, "%s", failure->text);
        else if (is_staying(connection))
            connection_dismiss(connection, false, "room %s has been closed; its world is kept",
                               name_of(server));
        else
            connection_dismiss(connection, false, "%s", "");
    }
    const double until = clock_now() + PATIENCE;
    EACH_CONNECTION(server, each) {
        wait_until_sent(&(*each)->channel, until);
        connection_close(*each);
        free(*each);
    }
    free(server);
}
