#include "io/kept.h"

#include "io/file.h"
#include "io/formats.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool kept_folder(Path *folder, Error *error) {
    return path_in_folder(folder, FOLDER_STATE, "kept/", error);
}

Listing kept_list(void) {
    Path folder;
    Error ignored;
    return kept_folder(&folder, &ignored) ? listing_of(folder.text) : (Listing){0};
}

bool kept_owns(const char *path) {
    Path folder;
    Error ignored;
    return kept_folder(&folder, &ignored) && path_is_same_file(folder.text, path_folder(path).text);
}

bool kept_new_path(Path *path, Error *error) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char date[32];
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime(&now.tv_sec));
    return kept_folder(path, error) && (path_format(path, "%s%s.%06ld-%d" SAVE_ENDING, path->text,
                                                    date, now.tv_nsec / 1000, getpid()) ||
                                        fail_at(error, path->text, 0, "%s", strerror(errno)));
}

// The newest stays whatever its size, and so does the one just written.
static void prune(const char *written) {
    Listing listing = kept_list();
    int64_t bytes = 0;
    for (int i = 0; i < listing.count; i++) {
        const Listed *file = &listing.files[i];
        bytes += file->size;
        if (i > 0 && (i >= KEPT_MAX_FILES || bytes > KEPT_MAX_BYTES) &&
            strcmp(file->path, written) != 0)
            unlink(file->path);
    }
    listing_free(&listing);
}

bool kept_write(const char *path, const World *world, const char *note, struct timespec edited,
                Error *error) {
    Draft draft;
    draft_clear_leftovers(path_folder(path).text);
    if (!path_make_folders(path, error) || !draft_begin(&draft, path, error)) return false;
    const bool whole = save_write(world, note, draft.stream, error);
    fflush(draft.stream);
    futimens(fileno(draft.stream), (struct timespec[]){edited, edited});
    if (!draft_end(&draft, whole, error)) return false;
    prune(path);
    return true;
}

World *kept_open_newest(const Opening *opening, SaveSummary *summary, Error *error) {
    Listing listing = kept_list();
    World *world = NULL;
    fail(error, "no world has been kept yet");
    for (int i = 0; i < listing.count && !world; i++) {
        Document document;
        if (format_load(listing.files[i].path, &document, error))
            world = save_read(&document, opening, summary, error);
        document_free(&document);
    }
    listing_free(&listing);
    return opening_resize(opening, "--resume", world, error);
}
