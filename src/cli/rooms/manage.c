#include "cli/rooms/manage.h"

#include "net/address.h"
#include "net/client.h"

#include <string.h>

// False if the room is not running.
static bool ask(const Address *address, Purpose purpose, Ending *ending) {
    bool absent;
    *ending = (Ending){.failed = true};
    Channel channel = {.fd = address_connect(address, &absent, &ending->message)};
    if (channel.fd < 0) return !absent;
    const Hello hello = {.version = PROTOCOL_VERSION, .purpose = purpose};
    const Greeting greeting = client_greet(&channel, &hello, ending);
    channel_close(&channel);
    return greeting != GREETING_DROPPED;
}

typedef struct {
    FILE *stream; // or NULL
    Error names;
    int count;
} RoomList;

static void list_one(void *context, const Address *address) {
    RoomList *list = context;
    Ending ending;
    if (!ask(address, PURPOSE_LIST, &ending)) return;
    if (list->stream) fprintf(list->stream, "%-12s %s\n", address->room, ending.message.text);
    fail(&list->names, "%s%s%s", list->names.text, list->count++ ? ", " : "", address->room);
}

void rooms_list(FILE *stream) {
    address_list(list_one, &(RoomList){.stream = stream});
}

bool rooms_fail_absent(const char *name, Error *error) {
    RoomList list = {0};
    address_list(list_one, &list);
    if (list.count)
        return fail(error, "no room %s is running; these of yours are: %s", name, list.names.text);
    if (strchr(name, '/')) return fail(error, "no room %s is running", name);
    return fail(error, "no room is running; scree --host %s starts one", name);
}

bool rooms_close(const char *name, Error *error) {
    Address address;
    Ending ending;
    if (!address_parse(name, false, &address, error)) return false;
    if (!ask(&address, PURPOSE_CLOSE, &ending)) return rooms_fail_absent(address.room, error);
    *error = ending.message;
    return !ending.failed;
}
