#include "app/files/keeper.h"

#include "app/files/viewpoint.h"
#include "io/kept.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_IN_BEATS = BEATS_PER_SECOND / 4, WRITER_NICENESS = 5 };

void keeper_start(Keeper *keeper, const Game *game) {
    void *shared =
        mmap(NULL, sizeof(Error), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *keeper = (Keeper){.started = true, .edits = game->edits};
    if (shared != MAP_FAILED) keeper->verdict = shared;
}

static bool is_touched(const Keeper *keeper) {
    return keeper->edited.tv_sec != 0;
}

static bool name_file(Keeper *keeper, Error *error) {
    return *keeper->path.text || kept_new_path(&keeper->path, error);
}

static bool write_world(Keeper *keeper, const Game *game, Error *error) {
    char note[SAVE_NOTE_SIZE];
    viewpoint_describe(game, note);
    return name_file(keeper, error) &&
           kept_write(keeper->path.text, game->world, note, keeper->edited, error);
}

static void report(Game *game, const Error *error) {
    game_notify(game, NOTICE_ERROR, "cannot keep this world: %s", error->text);
}

// The writer sees the world as it is at the fork. It takes no signal, so that whatever ends or
// stops the game lets it finish.
static bool fork_writer(Keeper *keeper, const Game *game) {
    if (!keeper->verdict || !name_file(keeper, keeper->verdict)) return false;
    fail(keeper->verdict, "the process that writes it was killed");
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const pid_t writer = fork();
    if (writer == 0) {
        (void)!nice(WRITER_NICENESS);
        if (write_world(keeper, game, keeper->verdict)) *keeper->verdict = (Error){0};
        _exit(0);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (writer > 0) keeper->writer = writer;
    return writer > 0;
}

static void reap(Keeper *keeper, Game *game, int options) {
    if (!keeper->writer) return;
    pid_t ended;
    do ended = waitpid(keeper->writer, NULL, options);
    while (ended < 0 && errno == EINTR);
    if (ended == 0) return;
    keeper->writer = 0;
    if (*keeper->verdict->text) report(game, keeper->verdict);
}

static void note_edits(Keeper *keeper, const Game *game) {
    if (!keeper->started || keeper->edits == game->edits) return;
    keeper->edits = game->edits;
    clock_gettime(CLOCK_REALTIME, &keeper->edited);
    if (!keeper->due) keeper->due = game->beat + KEEPER_DELAY;
}

void keeper_watch(Keeper *keeper, Game *game) {
    note_edits(keeper, game);
    reap(keeper, game, WNOHANG);
    if (keeper->due && keeper->due <= game->beat && !keeper->writer) keeper_flush(keeper, game);
}

uint64_t keeper_idle_beats(const Keeper *keeper, const Game *game) {
    if (keeper->writer) return LOOK_IN_BEATS;
    if (!keeper->due) return BEATS_FOREVER;
    return keeper->due > game->beat ? keeper->due - game->beat : 0;
}

// One writer at a time, or an older world could land on a newer.
void keeper_flush(Keeper *keeper, Game *game) {
    note_edits(keeper, game);
    if (!is_touched(keeper)) return;
    reap(keeper, game, 0);
    keeper->due = 0;
    Error error;
    if (!fork_writer(keeper, game) && !write_world(keeper, game, &error)) report(game, &error);
}

void keeper_overlook_edit(Keeper *keeper) {
    keeper->edits++;
}

void keeper_turn_page(Keeper *keeper) {
    keeper->edited = (struct timespec){0};
    keeper->due = 0;
    *keeper->path.text = '\0';
}

bool keeper_finish(Keeper *keeper, Game *game, Error *error) {
    note_edits(keeper, game);
    reap(keeper, game, 0);
    const bool kept = !is_touched(keeper) || write_world(keeper, game, error);
    if (keeper->verdict) munmap(keeper->verdict, sizeof *keeper->verdict);
    *keeper = (Keeper){0};
    return kept || fail(error, "cannot keep this world: %s", error->text);
}
