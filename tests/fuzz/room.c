// Messages of a shared room, both ways. The first byte says whose they are.
#include "fuzz.h"
#include "net/connection.h"
#include "net/frame_delta.h"
#include "net/local_files.h"
#include "player/solo.h"

static Channel channel_with(const uint8_t *data, size_t size) {
    Channel channel = {.fd = -1};
    channel_add(&channel, data, size);
    return (Channel){.fd = -1, .in = channel.out, .deaf = true};
}

// From a guest in another's room, who may change cells and nothing else.
static void take_as_room(Channel channel) {
    const Materials *materials = fuzz_import_options()->materials;
    const RoomSetup setup = {.world = world_new(materials, 48, 32, 1), .materials = materials};
    Player *owner = solo_new(&setup, &(PlayerSetup){.cols = 8, .rows = 4, .name = "ann"});
    Room *room = owner->room;
    const PlayerSetup guest = {.cols = 30, .rows = 10, .name = "bob", .role = ROLE_GUEST};
    Connection connection = {.channel = channel};
    player_act(owner, (Action){.type = ACTION_SHARE, .on = true});
    require(connection_seat(&connection, player_new(room, &guest)), "a guest has a seat");
    while (connection.player && !connection.player->quit && !connection.leaving &&
           connection_has_work(&connection)) {
        connection.busy_until = 0;
        connection_serve(&connection);
        const Player *player = connection.player;
        if (player && connection.wants_frame && player->cols * player->rows <= FUZZ_MAX_CELLS)
            connection_draw(&connection, &(Overlay){0}, 1);
    }
    require(room_advance(room, FUZZ_TICKS) && room_clock(room)->ticks == FUZZ_TICKS,
            "the clock is the owner's");
    require(!room_world_number(room) && world_width(room_world(room)) == 48, "so is the world");
    connection_close(&connection);
    solo_free(owner);
}

static void take_as_guest(Channel channel) {
    LocalFiles files = {.materials = fuzz_import_options()->materials, .refuses_all = true};
    Frame frame = {0};
    for (Message message; channel_next(&channel, MESSAGE_MAX_LARGE, &message);) {
        Reader *body = &message.body;
        if (message.type == MESSAGE_HELLO) hello_read(body, &(Hello){0});
        if (message.type == MESSAGE_END) ending_read(body, &(Ending){0});
        if (message.type == MESSAGE_FRAME) frame_delta_read(body, &frame, &(bool){0});
        if (message.type == MESSAGE_FILE_REQUEST)
            local_files_serve(&files, body, &channel, (Point){80, 24}, &(bool){0});
    }
    for (int i = 0; i < frame.cols * frame.rows; i++)
        require(!frame.tiles[i].glyph || utf8_is_printable((int32_t)frame.tiles[i].glyph),
                "a frame holds no control code");
    frame_free(&frame);
    channel_close(&channel);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size) (*data % 2 ? take_as_room : take_as_guest)(channel_with(data + 1, size - 1));
    return 0;
}
