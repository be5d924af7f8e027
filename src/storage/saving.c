#include "storage/saving.h"

#include "io/file.h"
#include "io/formats.h"
#include "room/clip.h"
#include "storage/names.h"

#include <string.h>
#include <unistd.h>

enum { MOST_CELLS_AT_ONCE = 1 << 18 }; // the slowest format takes about 30 ms for these

static bool choose_format(SaveOptions options, const char *path, Format *format, Error *error) {
    if (format_of_path(path, format, error) &&
        (format_is_plain(*format) || (*format == FORMAT_PNG && options.write_picture)))
        return true;
    return fail_at(error, path, 0, "unknown ending; use .scree, .txt, .json or .png");
}

static bool encode(SaveOptions options, Format format, const World *world, FILE *stream,
                   Error *error) {
    return format_is_plain(format) ? format_write(format, world, stream, error)
                                   : options.write_picture(world, stream, error);
}

// A tape that is played again need not ask about a file that it would leave exactly as it is.
static bool is_repeat(SaveOptions options, const World *world, const char *path) {
    Format format;
    Error unused;
    char *bytes = NULL;
    size_t size;
    if (!options.confined || !choose_format(options, path, &format, &unused)) return false;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream) return false;
    const bool whole = encode(options, format, world, stream, &unused);
    Document old;
    bool same = fclose(stream) == 0 && whole && file_read(path, size, &old, &unused);
    if (same) {
        same = old.size == size && memcmp(old.bytes, bytes, size) == 0;
        document_free(&old);
    }
    free(bytes);
    return same;
}

typedef struct {
    SaveOptions options;
    const World *world;
    const char *path;
    Format format;
} SaveJob;

// Its message says where the world went, and what the format dropped.
static bool write_job(const void *context, Error *message) {
    const SaveJob *job = context;
    AtomicFile output;
    if (!atomic_file_begin(&output, job->path, message) ||
        !atomic_file_end(&output,
                         encode(job->options, job->format, job->world, output.stream, message),
                         message))
        return false;
    Error note;
    const Path shown = name_shown(job->path);
    const bool lossy = format_describe_loss(job->format, job->world, shown.text, &note);
    fail(message, "saved %s", lossy ? note.text : shown.text);
    return true;
}

static void note_written(Saving *saving, Player *player, const Error *message) {
    player_notify(player, NOTICE_INFO, "%s", message->text);
    if (*saving->path.text)
        current_file_saved(&saving->current, saving->version, saving->path.text);
}

static bool write_file(Saving *saving, Player *player, const SaveJob *job, bool at_once,
                       Error *error) {
    path_format(&saving->path, "%s", job->world == player_world(player) ? job->path : "");
    saving->version = world_version_of(player->room);
    if (saving->in_background && !at_once && !job->options.confined &&
        world_width(job->world) * world_height(job->world) > MOST_CELLS_AT_ONCE &&
        background_write_start(&saving->writer, write_job, job)) {
        player_notify(player, NOTICE_HINT, "saving %s...", name_shown(job->path).text);
        return true;
    }
    if (!write_job(job, error)) return false;
    note_written(saving, player, error);
    return true;
}

static bool collect(Saving *saving, Player *player, int most, Error *error) {
    if (!background_write_collect(&saving->writer, most, error)) return false;
    if (*error->text) note_written(saving, player, error);
    return true;
}

void saving_watch(Saving *saving, Player *player) {
    Error error;
    if (!collect(saving, player, 1, &error)) player_notify(player, NOTICE_ERROR, "%s", error.text);
}

bool saving_finish(Saving *saving, Player *player, Error *error) {
    return collect(saving, player, 0, error);
}

// Not even when told to does it replace a file of another kind. But the current file was read as a
// world, however much like prose it may look, and a file named as a save may be a damaged one.
static bool plan_job(const Saving *saving, SaveJob *job, Error *error) {
    if (!choose_format(job->options, job->path, &job->format, error)) return false;
    return strcmp(job->path, saving->current.path.text) == 0 || job->format == FORMAT_SAVE ||
           file_check_kind(job->path, format_file_kind(job->format), error);
}

// One who clicks is given a name. One who types is asked for it, and then this gives NULL.
static const char *ask_for_name(Player *player, SaveOptions options, const char *command,
                                Library library, Path *name) {
    if (player->clicking) {
        *name = name_unused(library, options.confined);
        return name->text;
    }
    path_format(name, "%s ", command);
    prompt_open(&player->prompt, name->text);
    return NULL;
}

bool saving_world(Saving *saving, Player *player, SaveOptions options, const FileRequest *request,
                  Error *error) {
    const CurrentFile *current = &saving->current;
    const char *command = request->quit ? "wq" : "save", *name = request->name;
    Path path = current->path, given;
    if (!*name && (!*path.text || request->rename))
        name = ask_for_name(player, options, command, LIBRARY_SAVES, &given);
    if (!name) return true;
    if (*name ? !name_to_write(LIBRARY_SAVES, options.confined, name, &path, error)
              : options.confined && !path_check_below(path.text, error))
        return false;
    SaveJob job = {.options = options, .world = player_world(player), .path = path.text};
    if (!plan_job(saving, &job, error)) return false;
    if (!request->replace && !current_file_may_replace(current, player->room, path.text) &&
        !is_repeat(options, job.world, path.text))
        return name_ask_to_replace(player, request->quit ? "wq!" : "save!", name, path.text, error);
    if (!write_file(saving, player, &job, request->quit, error)) return false;
    player->quit = request->quit;
    return true;
}

bool saving_stamp(Saving *saving, Player *player, SaveOptions options, const FileRequest *request,
                  Error *error) {
    const Rect selection = player->selection;
    if (!selection.width && !player->clipboard)
        return fail(error, "nothing to make a stamp of: select something with x");
    Path path, given;
    const char *name = request->name;
    if (!*name) name = ask_for_name(player, options, "save-stamp", LIBRARY_STAMPS, &given);
    if (!name) return true;
    SaveJob job = {.options = options, .path = path.text};
    if (!name_to_write(LIBRARY_STAMPS, options.confined, name, &path, error) ||
        !plan_job(saving, &job, error))
        return false;
    World *clip = selection.width ? clip_copy(player_world(player), selection, TURN_NONE) : NULL;
    if (selection.width && !clip) return fail(error, "out of memory");
    job.world = clip ? clip : player->clipboard;
    const bool asks = !request->replace && access(path.text, F_OK) == 0 &&
                      !is_repeat(options, job.world, path.text);
    const bool done = asks ? name_ask_to_replace(player, "save-stamp!", name, path.text, error)
                           : write_file(saving, player, &job, false, error);
    world_free(clip);
    return done;
}
