// A room of another account cannot have a player's process touch files that they did not name.
#include "net/local_files.h"

#include "net/messages.h"
#include "support/picture.h"
#include "support/program.h"

#include <unistd.h>

// Gives whether a world came back.
static bool ask(LocalFiles *files, FileRequest request) {
    Channel room = {.fd = -1}, own = {.fd = -1};
    World *world = PICTURE("#");
    Message message;
    request_send(&room, &(RemoteRequest){.request = request}, request.writes ? world : NULL);
    room.in = room.out, room.out = (ByteQueue){0};
    ck_assert(channel_next(&room, MESSAGE_MAX_LARGE, &message));
    ck_assert(local_files_serve(files, &message.body, &own, (Point){80, 24}, &(bool){0}));
    own.in = own.out, own.out = (ByteQueue){0};
    ck_assert(channel_next(&own, MESSAGE_MAX_LARGE, &message));
    channel_close(&room), channel_close(&own), world_free(world);
    return message.type != MESSAGE_FILE_DONE;
}

static void type_keys(LocalFiles *files, const char *keys) {
    for (; *keys; keys++) local_files_note_event(files, &(Event){.type = EVENT_KEY, .key = *keys});
}

TEST(another_accounts_room_gets_only_the_files_that_were_typed) {
    LocalFiles files = {.materials = builtin_materials(), .wary = true};
    put_file("private.txt", "###\n");
    type_keys(&files, ":say my-private.txt\r");
    ck_assert(!ask(&files, (FileRequest){.name = "private.txt"}));
    ck_assert(!ask(&files, (FileRequest){.name = ""}));
    ask(&files, (FileRequest){.name = "./new.scree", .writes = true});
    ck_assert_int_ne(access("new.scree", F_OK), 0);

    type_keys(&files, ":save ./nee\x7fw.scree\r:stamp private.txt\r");
    ask(&files, (FileRequest){.name = "./new.scree", .writes = true});
    ck_assert_int_eq(access("new.scree", F_OK), 0);
    ck_assert(ask(&files, (FileRequest){.library = LIBRARY_STAMPS, .name = "private.txt"}));
}
