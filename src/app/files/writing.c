#include "app/files/writing.h"

#include "app/files.h"
#include "app/files/names.h"
#include "io/file.h"
#include "io/formats.h"

#include <string.h>

static bool choose_format(const Game *game, const char *path, Format *format, Error *error) {
    if (format_of_path(path, format, error) &&
        (format_is_plain(*format) || (*format == FORMAT_PNG && game->files->write_picture)))
        return true;
    return fail_at(error, path, 0, "unknown ending; use .scree, .txt, .json or .png");
}

static bool encode(const Game *game, Format format, const World *world, FILE *stream,
                   Error *error) {
    return format_is_plain(format) ? format_write(format, world, stream, error)
                                   : game->files->write_picture(world, stream, error);
}

bool writing_is_repeat(const Game *game, const World *world, const char *path) {
    Format format;
    Error unused;
    char *bytes = NULL;
    size_t size;
    if (!game->files->confined || !choose_format(game, path, &format, &unused)) return false;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream) return false;
    const bool whole = encode(game, format, world, stream, &unused);
    Document old;
    bool same = fclose(stream) == 0 && whole && file_read(path, size, &old, &unused);
    if (same) {
        same = old.size == size && memcmp(old.bytes, bytes, size) == 0;
        document_free(&old);
    }
    free(bytes);
    return same;
}

bool writing_do(Game *game, const World *world, const char *path, Error *error) {
    Format format;
    AtomicFile output;
    if (!choose_format(game, path, &format, error) || !atomic_file_begin(&output, path, error) ||
        !atomic_file_end(&output, encode(game, format, world, output.stream, error), error))
        return false;
    Error note;
    const Path shown = name_shown(path);
    const bool lossy = format_describe_loss(format, world, shown.text, &note);
    game_notify(game, NOTICE_INFO, "saved %s", lossy ? note.text : shown.text);
    return true;
}

bool writing_ask(Game *game, const char *command, const char *name, const char *path,
                 Error *error) {
    Format format;
    if (!choose_format(game, path, &format, error)) return false;
    char question[sizeof game->menu.title], line[2 * PROMPT_SIZE];
    snprintf(question, sizeof question, "Replace %.60s?", path_name(path));
    snprintf(line, sizeof line, "%s! \"%s\"", command, name);
    return menu_ask(game, question, line) || fail(error, "out of memory");
}
