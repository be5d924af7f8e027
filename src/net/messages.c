#include "net/messages.h"

#include "io/numbers.h"
#include "io/save.h"

#include <string.h>

static bool read_flag(Reader *reader) {
    return read_number(reader, 0, 1);
}

static int read_int(Reader *reader, int low, int high) {
    return (int)read_number(reader, low, high);
}

static void add_numbers(Channel *channel, const int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) channel_add_number(channel, numbers[i]);
}

#define ADD_NUMBERS(channel, ...)                                                                  \
    add_numbers(channel, (const int64_t[]){__VA_ARGS__},                                           \
                sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

void hello_send(Channel *channel, const Hello *hello) {
    channel_begin(channel, MESSAGE_HELLO);
    channel_add_text(channel, hello->version);
    channel_add_text(channel, hello->name);
    ADD_NUMBERS(channel, hello->purpose, hello->restricted, hello->records, hello->cols,
                hello->rows, hello->glyphs, hello->allowed.count);
    for (int i = 0; i < hello->allowed.count; i++)
        channel_add_number(channel, hello->allowed.of[i]);
    channel_end(channel);
}

bool hello_read(Reader *reader, Hello *hello) {
    read_text(reader, hello->version, sizeof hello->version);
    read_text(reader, hello->name, sizeof hello->name);
    hello->purpose = (Purpose)read_int(reader, 0, PURPOSE_CLOSE);
    hello->restricted = read_flag(reader);
    hello->records = read_flag(reader);
    hello->cols = read_int(reader, 0, SCREEN_MAX_COLS);
    hello->rows = read_int(reader, 0, SCREEN_MAX_ROWS);
    hello->glyphs = (Glyphs)read_int(reader, 0, GLYPHS_PIXELS);
    hello->allowed.count = read_int(reader, 0, MAX_ALLOWED);
    for (int i = 0; i < hello->allowed.count; i++)
        hello->allowed.of[i] = (uid_t)read_number(reader, 0, UINT32_MAX);
    return !reader->failed;
}

void ending_send(Channel *channel, const Ending *ending) {
    channel_begin(channel, MESSAGE_END);
    channel_add_text(channel, ending->message.text);
    channel_add_number(channel, ending->failed);
    channel_end(channel);
}

bool ending_read(Reader *reader, Ending *ending) {
    read_text(reader, ending->message.text, sizeof ending->message.text);
    utf8_sanitize(ending->message.text);
    ending->failed = read_flag(reader);
    return !reader->failed;
}

_Static_assert(sizeof(Event) == 24, "event_send and event_read must know every field");

void event_send(Channel *channel, const Event *event) {
    channel_begin(channel, MESSAGE_EVENT);
    ADD_NUMBERS(channel, event->type, event->key, event->button, event->col, event->row,
                event->held, event->exact, event->part_col, event->part_row);
    channel_end(channel);
}

bool event_read(Reader *reader, Event *event) {
    *event = (Event){.type = (EventType)read_int(reader, 0, EVENT_KEY_UP)};
    event->key = read_int(reader, 0, INT32_MAX);
    event->button = (Button)read_int(reader, 0, BUTTON_RIGHT);
    event->col = read_int(reader, 0, SCREEN_MAX_COLS);
    event->row = read_int(reader, 0, SCREEN_MAX_ROWS);
    event->held = read_flag(reader);
    event->exact = read_flag(reader);
    event->part_col = (uint8_t)read_int(reader, 0, UINT8_MAX);
    event->part_row = (uint8_t)read_int(reader, 0, UINT8_MAX);
    return !reader->failed;
}

_Static_assert(sizeof(Display) == 24, "display_send and display_read must know every field");

void display_send(Channel *channel, const Display *display) {
    channel_begin(channel, MESSAGE_WANT_FRAME);
    ADD_NUMBERS(channel, display->colors, display->unicode, display->light, display->limited,
                display->fine, display->pixels, display->cell_width, display->cell_height);
    channel_end(channel);
}

bool display_read(Reader *reader, Display *display) {
    const int colors = read_int(reader, 0, TRUE_COLORS);
    *display = (Display){.colors = colors};
    display->unicode = read_flag(reader);
    display->light = read_flag(reader);
    display->limited = read_flag(reader);
    display->fine = (FineGlyphs)read_int(reader, 0, FINE_OCTANTS);
    display->pixels = (PixelSupport)read_int(reader, 0, PIXELS_SHOWN);
    display->cell_width = read_int(reader, 0, UINT16_MAX);
    display->cell_height = read_int(reader, 0, UINT16_MAX);
    return !reader->failed &&
           (!colors || colors == 8 || colors == 16 || colors == 256 || colors == TRUE_COLORS);
}

bool request_send(Channel *channel, const RemoteRequest *remote, const World *world) {
    const FileRequest *request = &remote->request;
    channel_begin(channel, MESSAGE_FILE_REQUEST);
    channel_add_text(channel, request->name);
    ADD_NUMBERS(channel, request->library, request->writes, request->replace, request->rename,
                request->quit, request->last, remote->clicking, remote->same_world);
    const bool whole = !world || world_add(channel, world);
    channel_end(channel);
    return whole;
}

bool request_read(Reader *reader, RemoteRequest *remote) {
    FileRequest *request = &remote->request;
    read_text(reader, remote->name, sizeof remote->name);
    *request = (FileRequest){.name = remote->name};
    request->library = (Library)read_int(reader, 0, LIBRARY_STAMPS);
    request->writes = read_flag(reader);
    request->replace = read_flag(reader);
    request->rename = read_flag(reader);
    request->quit = read_flag(reader);
    request->last = read_flag(reader);
    remote->clicking = read_flag(reader);
    remote->same_world = read_flag(reader);
    return !reader->failed;
}

bool world_add(Channel *channel, const World *world) {
    char *bytes = NULL;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream) return false;
    bool whole = save_write(world, "", stream, &(Error){0});
    whole &= fclose(stream) == 0;
    if (whole) channel_add(channel, bytes, size);
    free(bytes);
    return whole;
}

World *world_read(const Reader *reader, const Materials *materials, int64_t most_cells,
                  Error *error) {
    const Document document = {"the world", (const char *)reader->bytes, reader->left};
    const ImportOptions options = {.materials = materials};
    SaveSummary summary;
    World *thumbnail = save_read_thumbnail(&document, &options, &summary, error);
    if (!thumbnail) return NULL;
    world_free(thumbnail);
    if ((int64_t)summary.width * summary.height <= most_cells)
        return save_read(&document, &options, &summary, error);
    return fail(error, "%dx%d is too large for this room", summary.width, summary.height), NULL;
}
