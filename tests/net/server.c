// A room's server, and players' sockets, in one process.
#include "net/server.h"

#include "io/clock.h"
#include "net/frame_delta.h"
#include "support/documents.h"
#include "support/player.h"
#include "support/program.h"
#include "view/view.h"

#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

typedef struct {
    Channel channel;
    Frame frame;
    Ending ending;
    bool welcomed, ended;
    int frames, requests;
} Peer;

static Room *room;
static Server *server;
static Listening listening;

static void open_room(void) {
    Address address;
    Error error;
    bool taken;
    ck_assert(address_parse("pit", false, &address, &error));
    ck_assert_msg(listening_begin(&listening, &address, &taken, &error), "%s", error.text);
    room = room_new(&(RoomSetup){.world = empty_world(80, 46, 1),
                                 .materials = builtin_materials(),
                                 .history_budget = HISTORY_BUDGET});
    const int first = room_join(room, NULL, ROLE_OWNER);
    room_apply(room, &(Action){.player = first, .type = ACTION_SHARE, .on = true});
    room_apply(room, &(Action){.player = first, .type = ACTION_LEAVE});
    server = server_new(room, &listening);
}

static void close_room(void) {
    server_free(server, NULL);
    room_free(room);
    listening_close(&listening);
}

static void take_messages(Peer *peer) {
    channel_flush(&peer->channel);
    channel_read(&peer->channel);
    for (Message message; channel_next(&peer->channel, MESSAGE_MAX_LARGE, &message);) {
        peer->welcomed |= message.type == MESSAGE_WELCOME;
        peer->requests += message.type == MESSAGE_FILE_REQUEST;
        if (message.type == MESSAGE_END) peer->ended = ending_read(&message.body, &peer->ending);
        if (message.type != MESSAGE_FRAME) continue;
        ck_assert(frame_delta_read(&message.body, &peer->frame, &(bool){0}));
        peer->frames++;
    }
}

static void turn(Peer *peer) {
    struct pollfd fds[SERVER_FDS];
    double until = INFINITY;
    channel_flush(&peer->channel);
    poll(fds, (nfds_t)server_prepare_poll(server, fds, &until), 0);
    server_serve(server, fds);
    server_draw(server, &(Overlay){0});
    take_messages(peer);
}

#define UNTIL(peer, condition)                                                                     \
    while (!(condition) && !(peer)->channel.ended) turn(peer)

static Hello hello_of(const char *name, Purpose purpose) {
    Hello hello = {.version = PROTOCOL_VERSION, .purpose = purpose, .cols = 80, .rows = 24};
    snprintf(hello.name, sizeof hello.name, "%s", name);
    return hello;
}

static Peer *connect_with(Hello hello) {
    static Peer peers[MAX_CONNECTIONS + 4];
    static int count;
    Peer *peer = &peers[count++];
    peer->channel.fd = address_connect(&listening.address, &(bool){0}, &(Error){0});
    ck_assert_int_ge(peer->channel.fd, 0);
    hello_send(&peer->channel, &hello);
    UNTIL(peer, peer->welcomed || peer->ended);
    return peer;
}

static Peer *join(const char *name, Purpose purpose) {
    Peer *peer = connect_with(hello_of(name, purpose));
    ck_assert_msg(peer->welcomed, "%s", peer->ending.message.text);
    return peer;
}

static void send_keys(Peer *peer, const char *keys) {
    for (; *keys; keys++) event_send(&peer->channel, &(Event){.type = EVENT_KEY, .key = *keys});
}

// Since the room answers in order, all that was sent before has been handled too.
static const char *screen_of(Peer *peer) {
    static char *text;
    const int frames = peer->frames;
    display_send(&peer->channel, &DEFAULT_DISPLAY);
    UNTIL(peer, peer->frames > frames);
    free(text);
    return text = frame_text(&peer->frame);
}

TEST(each_player_has_a_screen_of_their_own_and_sees_the_others) {
    open_room();
    Peer *ann = join("ann", PURPOSE_HOST), *bob = join("bob", PURPOSE_JOIN);
    event_send(&bob->channel, &(Event){.type = EVENT_RESIZE, .col = 50, .row = 12});
    send_keys(bob, "w:say look at this\r");
    assert_contains(screen_of(bob), "\nwater ");
    ck_assert(bob->frame.cols == 50 && bob->frame.rows == 12);
    const char *screen = screen_of(ann);
    assert_contains(screen, "bob joined");
    assert_contains(screen, "bob: look at this");
    assert_contains(screen, "\nsand ");
    room_advance(room, 60 * BEATS_PER_SECOND);
    screen = screen_of(ann);
    ck_assert(!strstr(screen, "joined") && strstr(screen, "bob"));
    channel_close(&bob->channel);
    UNTIL(ann, members_find(room_members(room), "bob") < 0);
    assert_contains(screen_of(ann), "bob left");
    close_room();
}

TEST(only_an_unrestricted_host_of_the_same_account_is_the_owner) {
    open_room();
    Hello restricted = hello_of("cy", PURPOSE_HOST);
    restricted.restricted = true;
    join("ann", PURPOSE_HOST), join("bob", PURPOSE_JOIN), connect_with(restricted);
    const Members *members = room_members(room);
    ck_assert(members->of[0].role == ROLE_OWNER && members->of[1].role == ROLE_GUEST &&
              members->of[2].role == ROLE_GUEST);
    restricted.purpose = PURPOSE_CLOSE;
    ck_assert(connect_with(restricted)->ending.failed && !server_is_over(server));
    close_room();
}

TEST(different_versions_refuse_each_other_and_name_both) {
    open_room();
    join("ann", PURPOSE_HOST);
    Hello hello = hello_of("bob", PURPOSE_JOIN);
    strcpy(hello.version, "9.9.9 (7)");
    const Peer *bob = connect_with(hello);
    ck_assert(bob->ending.failed && !bob->welcomed);
    assert_contains(bob->ending.message.text, "9.9.9 (7)");
    assert_contains(bob->ending.message.text, PROTOCOL_VERSION);
    close_room();
}

TEST(a_full_room_says_so) {
    open_room();
    for (int i = 0; i < MAX_MEMBERS; i++) join("ann", PURPOSE_JOIN);
    assert_contains(connect_with(hello_of("bob", PURPOSE_JOIN))->ending.message.text, "is full");
    close_room();
}

TEST(the_room_touches_no_path_for_anyone) {
    open_room();
    Hello restricted = hello_of("cy", PURPOSE_JOIN);
    restricted.restricted = true;
    Peer *peers[] = {join("ann", PURPOSE_HOST), join("bob", PURPOSE_JOIN),
                     connect_with(restricted)};
    const int files = count_files(".");
    for (int i = 0; i < 3; i++) {
        send_keys(peers[i], ":save! ./here.scree\r");
        screen_of(peers[i]);
        ck_assert_int_eq(peers[i]->requests, i < 2);
    }
    ck_assert_int_eq(count_files("."), files);
    close_room();
}

TEST(a_panel_can_be_drawn_before_its_items_have_come) {
    open_room();
    Peer *ann = join("ann", PURPOSE_HOST);
    send_keys(ann, ":open\r");
    channel_begin(&ann->channel, MESSAGE_FILE_MENU);
    channel_add_text(&ann->channel, "Worlds");
    channel_add_number(&ann->channel, false);
    channel_end(&ann->channel);
    assert_contains(screen_of(ann), "Worlds");
    close_room();
}

TEST(a_message_that_is_too_long_or_unasked_for_ends_only_its_sender) {
    static const uint8_t padding[2 * MESSAGE_MAX_SIZE];
    open_room();
    Peer *ann = join("ann", PURPOSE_HOST), *bob = join("bob", PURPOSE_JOIN),
         *cy = join("cy", PURPOSE_JOIN);
    channel_begin(&bob->channel, MESSAGE_EVENT);
    channel_add(&bob->channel, padding, sizeof padding);
    channel_end(&bob->channel);
    UNTIL(bob, false);
    channel_begin(&cy->channel, MESSAGE_FILE_WORLD);
    world_add(&cy->channel, room_world(room));
    channel_end(&cy->channel);
    UNTIL(cy, cy->ended);
    ck_assert(cy->ending.failed);
    send_keys(ann, ":who\r");
    assert_contains(screen_of(ann), "1 here: ann");
    close_room();
}

TEST(one_who_floods_and_never_reads_holds_up_nobody_and_is_sent_nothing_more) {
    open_room();
    Peer *ann = join("ann", PURPOSE_HOST), *bob = join("bob", PURPOSE_JOIN);
    for (int i = 0; i < 200000; i++) {
        send_keys(bob, "v");
        display_send(&bob->channel, &DEFAULT_DISPLAY);
    }
    for (int i = 0; i < 20; i++) {
        channel_flush(&bob->channel);
        send_keys(ann, i % 2 ? "w" : "d");
        assert_contains(screen_of(ann), i % 2 ? "\nwater " : "\ndirt ");
    }
    ck_assert_uint_gt(channel_unsent(&bob->channel), 0);
    channel_close(&bob->channel);
    close_room();
}

TEST(strokes_that_were_held_still_outlast_a_dropped_connection) {
    open_room();
    Peer *ann = join("ann", PURPOSE_HOST), *bob = join("bob", PURPOSE_JOIN);
    send_keys(bob, "at:line 0 9 9 9\r");
    assert_contains(screen_of(bob), "holding");
    channel_close(&bob->channel);
    UNTIL(ann, members_find(room_members(room), "bob") < 0);
    ck_assert_int_eq(cells_of(room_world(room), "stone"), 10);
    close_room();
}

static void assert_same_frames(const Frame *a, const Frame *b) {
    ck_assert(a->cols == b->cols && a->rows == b->rows && a->image.width == b->image.width);
    ck_assert_mem_eq(a->tiles, b->tiles, sizeof(Tile) * a->cols * a->rows);
    ck_assert(a->cursor_col == b->cursor_col && a->cursor_row == b->cursor_row);
    const FrameImage *image = &a->image;
    for (int i = 0; i < image->width * image->height; i++) {
        const Tile *row = frame_row(a, i / image->width / image->dots_tall);
        if (row[i % image->width / image->dots_wide].style & STYLE_IMAGE &&
            image->dots[i] != b->image.dots[i])
            ck_abort_msg("dot %d differs", i);
    }
}

TEST_EACH(a_frame_arrives_as_it_was_drawn, 2) {
    static const char *const keys[] = {":scene volcano\r", "g", "m", "\033g", "z", "g",
                                       ":say é世界\r",     "g"};
    int ends[2];
    ck_assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && socket_prepare(ends[0]) &&
              socket_prepare(ends[1]));
    Channel sender = {.fd = ends[0]};
    Peer peer = {.channel.fd = ends[1]};
    Frame known = {0};
    Display display = DEFAULT_DISPLAY;
    if (_i)
        display.colors = TRUE_COLORS, display.pixels = PIXELS_SHOWN, display.cell_width = 8,
        display.cell_height = 16;
    Player *player = play_screen(60, 20);
    View *view = view_new();
    for (int i = 0; i < 3 * COUNT_OF(keys); i++) {
        if (i % 3 == 0) type(player, keys[i / 3]);
        if (i == 10) resize_screen(player, 41, 13);
        advance(player, 7);
        const Frame *frame =
            view_draw(view, player, &(Overlay){0}, display, player->cols, player->rows);
        ck_assert(frame_delta_send(&sender, &known, frame, false));
        while (peer.frames <= i) channel_flush(&sender), take_messages(&peer);
        assert_same_frames(frame, &peer.frame);
    }
    view_free(view), solo_free(player), frame_free(&known), frame_free(&peer.frame);
    channel_close(&sender), channel_close(&peer.channel);
}

TEST(a_frame_with_a_control_code_in_it_is_refused) {
    Frame frame = {0}, known = {0}, shown = {0};
    Channel channel = {.fd = -1};
    Message message;
    frame_resize(&frame, 4, 2);
    frame.tiles[5].glyph = '\033';
    frame_delta_send(&channel, &known, &frame, true);
    channel.in = channel.out, channel.out = (ByteQueue){0};
    ck_assert(channel_next(&channel, MESSAGE_MAX_LARGE, &message));
    ck_assert(!frame_delta_read(&message.body, &shown, &(bool){0}));
    ck_assert_int_eq(shown.tiles[5].glyph, ' ');
    frame_free(&frame), frame_free(&known), frame_free(&shown), channel_close(&channel);
}
