#include "cli/rooms/visit.h"

#include "cli/report.h"
#include "cli/rooms/manage.h"
#include "cli/rooms/process.h"
#include "io/clock.h"
#include "net/client.h"
#include "player/guest.h"
#include "player/solo.h"
#include "storage/room_file.h"
#include "view/world_png.h"

#include <poll.h>
#include <pwd.h>
#include <string.h>
#include <unistd.h>

enum { RETRY_MILLISECONDS = 20 };

// In seconds, for a room that another process is starting, or is saving as it ends.
static const double PATIENCE = 60;

static bool make_hello(const RoomVisit *visit, Purpose purpose, Hello *hello, Error *error) {
    const Options *options = &visit->start->options;
    const struct passwd *account = getpwuid(geteuid());
    *hello = (Hello){.version = PROTOCOL_VERSION,
                     .purpose = options->watch ? PURPOSE_WATCH : purpose,
                     .restricted = options->restricted,
                     .glyphs = options->glyphs < 0 ? GLYPHS_ASCII : (Glyphs)options->glyphs};
    snprintf(hello->name, sizeof hello->name, "%s",
             options->name ? options->name
             : account     ? account->pw_name
                           : "");
    tui_limit_size(visit->tui, GUEST_MAX_COLS, GUEST_MAX_ROWS);
    tui_size(visit->tui, &hello->cols, &hello->rows);
    if (options->allowed.count > MAX_ALLOWED)
        return fail(error, "--allow: at most %d accounts", MAX_ALLOWED);
    for (int i = 0; i < options->allowed.count; i++)
        if (!account_find(options->allowed.items[i], &hello->allowed.of[hello->allowed.count++],
                          error))
            return fail(error, "--allow: %s", error->text);
    return true;
}

// On a stand-in, so that a mistake is told with its line, as in a game played alone.
static bool check_settings(const RoomVisit *visit, Error *error) {
    const Materials *materials = &visit->start->materials;
    const RoomSetup room = {.world = world_new(materials, 1, 1, 1), .materials = materials};
    Game game = {.player = solo_new(&room, &(PlayerSetup){.cols = 1, .rows = 1})};
    const bool good = game.player ? game_apply_settings(&game, visit->settings, false, error)
                                  : fail(error, "out of memory");
    solo_free(game.player);
    return good;
}

// Gives the player from whom the room will start, in the world that it had unless another is asked
// for.
static Player *load_room(const RoomVisit *visit, const char *name, const Hello *hello,
                         Error *error) {
    Start *start = visit->start;
    Options *options = &start->options;
    const bool chosen = options_name_world(options);
    Path path;
    if (!room_file_path(name, &path, error)) return NULL;
    if (!chosen && access(path.text, F_OK) == 0) {
        options->file = path.text;
        options->size = (OptionSize){0}; // or a room whose players have enlarged it could not start
    }
    Player *player = start_player(start, (OptionSize){hello->cols, hello->rows}, error);
    if (!chosen) options->file = NULL;
    if (player && (!chosen || room_file_set_aside(name, &start->materials, error)) &&
        (options->restricted || room_file_set_owned(name, error)))
        return player;
    solo_free(player);
    return NULL;
}

// Gives -1 with `taken` set if another process has the room.
static int start_room(const RoomVisit *visit, const Address *address, const Hello *hello,
                      bool *taken, Error *error) {
    Listening listening;
    if (!listening_begin(&listening, address, taken, error)) return -1;
    Player *player = load_room(visit, address->room, hello, error);
    const int socket = player ? room_process_start(player, &listening, error) : -1;
    solo_free(player);
    listening_stop(&listening);
    listening_close(&listening);
    return socket;
}

// `started` is set if it is this process that has started the room.
static bool enter(const RoomVisit *visit, const Address *address, const Hello *hello,
                  Channel *channel, bool *started, Error *error) {
    const Options *options = &visit->start->options;
    for (const double until = clock_now() + PATIENCE; clock_now() < until;
         poll(NULL, 0, RETRY_MILLISECONDS)) {
        bool absent, taken = false;
        Ending ending;
        *channel = (Channel){.fd = address_connect(address, &absent, error)};
        if (absent && !options->host) return rooms_fail_absent(options->join, error);
        if (absent) channel->fd = start_room(visit, address, hello, &taken, error);
        if (taken) continue;
        if (channel->fd < 0) return false;
        *started = absent;
        const Greeting greeting = client_greet(channel, hello, &ending);
        if (greeting == GREETING_WELCOME) return true;
        channel_close(channel);
        *error = ending.message;
        if (greeting == GREETING_ENDED || *started) return false;
    }
    return false;
}

static LocalFiles files_for(const RoomVisit *visit, const Address *address) {
    return (LocalFiles){.materials = &visit->start->materials,
                        .storage.options.write_picture = world_png_write,
                        .refuses_all = visit->start->options.restricted,
                        .wary = address->account != geteuid()};
}

static bool play(const RoomVisit *visit, const Address *address, const Hello *hello,
                 Channel *channel, LocalFiles *files) {
    const Ending ending =
        client_play(&(ClientSetup){channel, address->room, visit->tui, visit->sign, files,
                                   visit->recording->stream, hello->glyphs, hello->restricted});
    channel_close(channel);
    if (*ending.message.text) report(&ending.message);
    return !ending.failed;
}

bool visit_room(const RoomVisit *visit) {
    const Options *options = &visit->start->options;
    Address address;
    Hello hello;
    Channel channel;

    Error error;
    bool started = false;
    if (!address_parse(options->host ? options->host : options->join, !options->host, &address,
                       &error) ||
        !make_hello(visit, options->host ? PURPOSE_HOST : PURPOSE_JOIN, &hello, &error) ||
        !check_settings(visit, &error))
        return report(&error);
    hello.records = room_recording_is_wanted(options);
    if (!enter(visit, &address, &hello, &channel, &started, &error)) return report(&error);
    if (!room_recording_begin(visit->recording, options, &error))
        return channel_close(&channel), report(&error);
    if (!started && !options->restricted && options_name_world(options)) {
        fail(&error,
             "room %s was running already, so it kept its world; :open or :scene changes that",
             address.room);
        report(&error);
    }
    client_send_settings(&channel, visit->settings);
    LocalFiles files = files_for(visit, &address);
    if (started && options->file)
        current_file_opened(&files.storage.saving.current, 0, options->file);
    return play(visit, &address, &hello, &channel, &files);
}

bool visit_reserve(const char *name, const Materials *materials, Listening *listening,
                   Error *error) {
    Address address;
    bool taken;
    if (!address_parse(name, false, &address, error) ||
        !listening_begin(listening, &address, &taken, error))
        return false;
    if (room_file_set_aside(address.room, materials, error) &&
        room_file_set_owned(address.room, error))
        return true;
    listening_stop(listening);
    listening_close(listening);
    return false;
}

static bool start_own_room(const RoomVisit *visit, Player *player, Listening *listening,
                           const Hello *hello, Channel *channel, Ending *ending) {
    busy_sign_begin(visit->sign);
    channel->fd = room_process_start(player, listening, &ending->message);
    const bool welcome =
        channel->fd >= 0 && client_greet(channel, hello, ending) == GREETING_WELCOME;
    busy_sign_end(visit->sign);
    return welcome;
}

bool visit_own_game(const RoomVisit *visit, const Game *game, Listening *listening) {
    Player *player = game->player;
    LocalFiles files = files_for(visit, &listening->address);
    local_files_set_current(&files, &game->storage.saving.current, player->room);
    Hello hello;
    Ending ending;
    Channel channel = {.fd = -1};
    const bool ready = make_hello(visit, PURPOSE_HOST, &hello, &ending.message);
    hello.glyphs = player->glyphs;
    if (ready && start_own_room(visit, player, listening, &hello, &channel, &ending))
        return play(visit, &listening->address, &hello, &channel, &files);
    channel_close(&channel);
    tui_stop(visit->tui);
    return report(&ending.message);
}
