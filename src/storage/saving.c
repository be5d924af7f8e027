#include "storage/saving.h"

#include "io/file.h"
#include "io/formats.h"
#include "room/clip.h"
#include "storage/names.h"

#include <string.h>
#include <unistd.h>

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

// Tells the player where it went, and what the format dropped.
static bool write_file(Player *player, SaveOptions options, const World *world, const char *path,
                       Error *error) {
    Format format;
    AtomicFile output;
    if (!choose_format(options, path, &format, error) || !atomic_file_begin(&output, path, error) ||
        !atomic_file_end(&output, encode(options, format, world, output.stream, error), error))
        return false;
    Error note;
    const Path shown = name_shown(path);
    const bool lossy = format_describe_loss(format, world, shown.text, &note);
    player_notify(player, NOTICE_INFO, "saved %s", lossy ? note.text : shown.text);
    return true;
}

// On yes, the command runs again in its form that does not ask.
static bool ask_to_replace(Player *player, SaveOptions options, const char *command,
                           const char *name, const char *path, Error *error) {
    Format format;
    if (!choose_format(options, path, &format, error)) return false;
    char question[sizeof player->menu.title], line[2 * PROMPT_SIZE];
    snprintf(question, sizeof question, "Replace %.60s?", path_name(path));
    snprintf(line, sizeof line, "%s! \"%s\"", command, name);
    player->notice = (Notice){0};
    return menu_ask(&player->menu, question, line) || fail(error, "out of memory");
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

bool saving_world(Player *player, CurrentFile *current, SaveOptions options,
                  const FileRequest *request, Error *error) {
    const World *world = player_world(player);
    const char *command = request->quit ? "wq" : "save", *name = request->name;
    Path path = current->path, given;
    if (!*name && (!*path.text || request->rename))
        name = ask_for_name(player, options, command, LIBRARY_SAVES, &given);
    if (!name) return true;
    if (*name ? !name_to_write(LIBRARY_SAVES, options.confined, name, &path, error)
              : options.confined && !path_check_below(path.text, error))
        return false;
    if (!request->replace && !current_file_may_replace(current, player->room, path.text) &&
        !is_repeat(options, world, path.text))
        return ask_to_replace(player, options, command, name, path.text, error);
    if (!write_file(player, options, world, path.text, error)) return false;
    current_file_saved(current, player->room, path.text);
    player->quit = request->quit;
    return true;
}

bool saving_stamp(Player *player, SaveOptions options, const FileRequest *request, Error *error) {
    const Rect selection = player->selection;
    if (!selection.width && !player->clipboard)
        return fail(error, "nothing to make a stamp of: select something with x");
    Path path, given;
    const char *name = request->name;
    if (!*name) name = ask_for_name(player, options, "save-stamp", LIBRARY_STAMPS, &given);
    if (!name) return true;
    if (!name_to_write(LIBRARY_STAMPS, options.confined, name, &path, error)) return false;
    World *clip = selection.width ? clip_copy(player_world(player), selection, TURN_NONE) : NULL;
    if (selection.width && !clip) return fail(error, "out of memory");
    const World *stamp = clip ? clip : player->clipboard;
    const bool asks =
        !request->replace && access(path.text, F_OK) == 0 && !is_repeat(options, stamp, path.text);
    const bool done = asks ? ask_to_replace(player, options, "save-stamp", name, path.text, error)
                           : write_file(player, options, stamp, path.text, error);
    world_free(clip);
    return done;
}
