#include "io/autosave_store.h"

#include "io/file.h"
#include "io/formats.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool store_folder(Path *folder, Error *error) {
    return path_in_folder(folder, FOLDER_STATE, "kept/", error);
}

Listing autosave_store_list(void) {
    Path folder;
    Error ignored;
    return store_folder(&folder, &ignored) ? listing_of(folder.text) : (Listing){0};
}

bool autosave_store_owns(const char *path) {
    Path folder;
    Error ignored;
    return store_folder(&folder, &ignored) &&
           path_is_same_file(folder.text, path_folder(path).text);
}

bool autosave_store_new_path(Path *path, Error *error) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char date[32];
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime(&now.tv_sec));
    return store_folder(path, error) && (path_format(path, "%s%s.%06ld-%d" SAVE_ENDING, path->text,
                                                     date, now.tv_nsec / 1000, getpid()) ||
                                         fail_at(error, path->text, 0, "%s", strerror(errno)));
}

// The newest stays whatever its size, and so does the one just written.
static void prune(const char *written) {
    Listing listing = autosave_store_list();
    int64_t bytes = 0;
    for (int i = 0; i < listing.count; i++) {
        const ListedFile *file = &listing.files[i];
        bytes += file->size;
        if (i > 0 && (i >= AUTOSAVE_MAX_FILES || bytes > AUTOSAVE_MAX_BYTES) &&
            strcmp(file->path, written) != 0)
            unlink(file->path);
    }
    listing_free(&listing);
}

bool autosave_store_write(const char *path, const World *world, const char *note,
                          struct timespec edited, Error *error) {
    AtomicFile file;
    atomic_file_clear_leftovers(path_folder(path).text);
    if (!path_make_folders(path, error) || !atomic_file_begin(&file, path, error)) return false;
    const bool whole = save_write(world, note, file.stream, error);
    fflush(file.stream);
    futimens(fileno(file.stream), (struct timespec[]){edited, edited});
    if (!atomic_file_end(&file, whole, error)) return false;
    prune(path);
    return true;
}

World *autosave_store_open_newest(const ImportOptions *options, SaveSummary *summary,
                                  Error *error) {
    Listing listing = autosave_store_list();
    World *world = NULL;
    fail(error, "no world has been kept yet");
    for (int i = 0; i < listing.count && !world; i++) {
        Document document;
        if (format_load(listing.files[i].path, &document, error))
            world = save_read(&document, options, summary, error);
        document_free(&document);
    }
    listing_free(&listing);
    return import_resize(options, "--resume", world, error);
}
