#include "cli/rooms/process.h"

#include "cli/rate_meter.h"
#include "cli/tick_timer.h"
#include "io/clock.h"
#include "net/server.h"
#include "storage/room_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_INHERITED_FDS = 4096 };

// The longest that a run of ticks keeps everyone's keys waiting.
static const double SLICE_SECONDS = 0.008;

static int signal_pipe[2];

static void note_signal(int number) {
    const int saved = errno;
    (void)!write(signal_pipe[1], &number, 1);
    errno = saved;
}

static bool catch_signals(void) {
    if (pipe(signal_pipe) != 0 || !socket_prepare(signal_pipe[1])) return false;
    // The terminal's handlers must not run here.
    enum { MOST_SIGNAL = 64 }; // a number that the system lacks is refused, which does no harm
    for (int number = 1; number <= MOST_SIGNAL; number++)
        signal(number,
               number == SIGHUP || number == SIGPIPE || number == SIGXFSZ ? SIG_IGN : SIG_DFL);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = note_signal}, NULL);
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_signal}, NULL);
    sigset_t none;
    sigemptyset(&none);
    return sigprocmask(SIG_SETMASK, &none, NULL) == 0;
}

// With any of the terminal still open, sshd would not let the host log out.
static void leave_terminal(const Listening *listening, int socket) {
    for (int fd = 0; fd < MOST_INHERITED_FDS; fd++)
        if (fd != listening->lock && fd != listening->socket && fd != socket) close(fd);
    for (int fd = 0; fd >= 0 && fd < STDERR_FILENO;) fd = open("/dev/null", O_RDWR);
    path_leave_current_folder();
}

// The run keeps the time and the autosaves as it does for a game played alone. Its player is one
// whom nobody sees.
static Run *begin_run(Room *room, bool owned, Error *error) {
    const PlayerSetup unseen = {.cols = 80, .rows = 24, .restricted = !owned, .role = ROLE_SYSTEM};
    Player *player = player_new(room, &unseen);
    if (!player) return fail(error, "out of memory"), NULL;
    return run_new(
        &(RunSetup){
            .part.player = player, .attended = true, .slice = SLICE_SECONDS, .ticks = RUN_FOREVER},
        error);
}

typedef struct {
    Server *server;
    Run *run;
    RoomFile *file;
    double beat_at; // the time of the last beat
    RateMeter meter;
    Notice told; // the last that the autosave has had to say
} RoomLoop;

static void watch_files(RoomLoop *loop) {
    const Notice *notice = &run_player(loop->run)->notice;
    Error error;
    run_watch(loop->run);
    if (!room_file_watch(loop->file, &error)) server_warn(loop->server, error.text);
    const bool matters = notice->kind == NOTICE_WARNING || notice->kind == NOTICE_ERROR;
    if (!matters || strcmp(notice->text, loop->told.text) == 0) return;
    loop->told = *notice;
    server_warn(loop->server, notice->text);
}

// False if a signal has asked the room to end.
static bool take_turn(RoomLoop *loop) {
    Server *server = loop->server;
    Run *run = loop->run;
    struct pollfd fds[SERVER_FDS + 1] = {{.fd = signal_pipe[0], .events = POLLIN}};
    double until = fmin(tick_timer_due(loop->beat_at, run), room_file_due(loop->file));
    const int count = server_prepare_poll(server, fds + 1, &until);
    poll(fds, (nfds_t)count + 1, clock_poll_timeout(until));
    // Beats first: time spent at rest must pass before a key sets the world moving.
    if (tick_timer_advance(&loop->beat_at, run, clock_now)) server_invalidate(server);
    run_begin_slice(run);
    if (server_serve(server, fds + 1) && run_work(run).left) run_input(run, ESCAPE_EVENT);
    watch_files(loop);
    if (rate_meter_update(&loop->meter, clock_now(), player_clock(run_player(run))->ticks,
                          run_tick_rate(run)))
        server_invalidate(server);
    Overlay overlay = {0};
    overlay_show_pace(&overlay, run_work(run), loop->meter.reached);
    server_draw(server, &overlay);
    return !fds[0].revents;
}

static int run_room(Player *player, Listening *listening, int socket) {
    Room *room = player->room;
    const char *name = listening->address.room;
    const bool owned = room_file_is_owned(name);
    RoomFile file = {.room = room};
    Error error, later;
    player->quit = player->title_card = player->demo.possible = false;
    player->host = (HostHook){0};
    player_act(player, (Action){.type = ACTION_SHARE, .on = owned});
    Run *run = begin_run(room, owned, &error);
    Server *server = run ? server_new(room, listening) : NULL;
    if (!server || !server_adopt(server, socket, player) ||
        !room_file_path(name, &file.path, &error))
        return EXIT_FAILURE;
    RoomLoop loop = {.server = server, .run = run, .file = &file, .beat_at = clock_now()};
    while (!server_is_over(server) && !run_is_over(run) && take_turn(&loop)) continue;
    listening_stop(listening);
    server_let_go(server);
    bool good = room_file_finish(&file, &error);
    good &= run_finish(run, good ? &error : &later);
    listening_close(listening);
    server_free(server, good ? NULL : &error);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

int room_process_start(Player *player, Listening *listening, Error *error) {
    int ends[2] = {-1, -1};
    fflush(NULL);
    const bool paired = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && socket_prepare(ends[0]) &&
                        socket_prepare(ends[1]);
    const pid_t child = paired ? fork() : -1;
    if (child == 0) {
        // A grandchild in a process group of its own is nobody's to wait for, or to hang up on.
        if (setsid() < 0 || fork() != 0) _exit(EXIT_SUCCESS);
        leave_terminal(listening, ends[1]);
        _exit(catch_signals() ? run_room(player, listening, ends[1]) : EXIT_FAILURE);
    }
    if (child < 0) {
        fail(error, "cannot start the room: %s", strerror(errno));
        listening_stop(listening);
        close(ends[0]);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    close(ends[1]);
    listening_close(listening);
    return child > 0 ? ends[0] : -1;
}
