#include "io/autosave_store.h"

#include "io/file.h"
#include "io/formats.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A file counts as at least this large, or a pool of tiny ones would be slow to list.
enum { LEAST_BYTES = 16 << 10, NOTE_WITHIN = 2048 };

// A note ends with this and the world's hash.
#define HASH_MARK "\nhash "
// Ends the name of a file that two worlds share, so that neither replaces it as it changes.
#define SHARED_ENDING "-shared" SAVE_ENDING

static bool pool_folder(AutosavePool pool, Path *folder, Error *error) {
    return path_in_folder(folder, FOLDER_STATE, pool == POOL_GUESTS ? "guests/" : "kept/", error);
}

Listing autosave_store_list(AutosavePool pool) {
    Path folder;
    Error ignored;
    return pool_folder(pool, &folder, &ignored) ? listing_of(folder.text) : (Listing){0};
}

bool autosave_store_owns(const char *path) {
    Path folder;
    Error ignored;
    for (AutosavePool pool = POOL_OWN; pool <= POOL_GUESTS; pool++)
        if (pool_folder(pool, &folder, &ignored) &&
            path_is_same_file(folder.text, path_folder(path).text))
            return true;
    return false;
}

RunName autosave_store_name_run(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char date[20];
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime(&now.tv_sec));
    RunName name;
    snprintf(name.text, sizeof name.text, "%s.%09ld-%d-", date, now.tv_nsec, getpid());
    return name;
}

static bool slot_path(const AutosaveEntry *entry, int slot, Path *path, Error *error) {
    return pool_folder(entry->pool, path, error) &&
           (path_format(path, "%s%s%d" SAVE_ENDING, path->text, entry->run.text, slot) ||
            fail_at(error, path->text, 0, "%s", strerror(errno)));
}

static bool has_hash(const char *path, const char *hash) {
    char bytes[NOTE_WITHIN], note[SAVE_NOTE_SIZE];
    FILE *file = fopen(path, "re");
    if (!file) return false;
    const Document beginning = {path, bytes, fread(bytes, 1, sizeof bytes, file)};
    (void)fclose(file);
    return save_read_note(&beginning, note) && strstr(note, hash);
}

// Where the pool has this world, but for the entry's own file. Empty if it has none.
static Path find_twin(AutosavePool pool, const char *own, const char *hash) {
    Listing listing = autosave_store_list(pool);
    Path twin = {""};
    for (int i = 0; i < listing.count && !*twin.text; i++)
        if (strcmp(listing.files[i].path, own) != 0 && has_hash(listing.files[i].path, hash))
            path_format(&twin, "%s", listing.files[i].path);
    listing_free(&listing);
    return twin;
}

static bool write_file(const char *path, const AutosaveEntry *entry, const char *hash,
                       Error *error) {
    char note[SAVE_NOTE_SIZE];
    snprintf(note, sizeof note, "%.200s%s", entry->note, hash);
    AtomicFile file;
    if (!path_make_folders(path, error) || !atomic_file_begin(&file, path, error)) return false;
    const bool whole = save_write(entry->world, note, file.stream, error);
    fflush(file.stream);
    futimens(fileno(file.stream), (struct timespec[]){entry->edited, entry->edited});
    return atomic_file_end(&file, whole, error);
}

// The twin stays the file of the run that wrote it first, so this run does not prune it early.
static Path shared_path(const char *twin, const char *hash) {
    Path path = {""};
    if (strstr(path_name(twin), SHARED_ENDING))
        path_format(&path, "%s", twin);
    else
        path_format(&path, "%.*s-%s" SHARED_ENDING, (int)(path_ending(twin) - twin), twin,
                    hash + strlen(HASH_MARK));
    return path;
}

static void prune(const AutosaveEntry *entry, const char *written, Error *message) {
    const int64_t limit =
        entry->pool == POOL_GUESTS ? AUTOSAVE_MAX_GUEST_BYTES : AUTOSAVE_MAX_BYTES;
    Path present = {""};
    slot_path(entry, entry->present, &present, message);
    Listing listing = autosave_store_list(entry->pool);
    int64_t total = 0;
    for (int i = 0; i < listing.count; i++) {
        ListedFile *file = &listing.files[i];
        const bool stays =
            strcmp(file->path, written) == 0 || strcmp(file->path, present.text) == 0;
        file->size = max_int64(file->size, LEAST_BYTES);
        // One huge world counts as half the pool, so that it cannot push out all the others.
        total += stays ? min_int64(file->size, limit / 2) : file->size;
        if (stays) file->size = 0;
    }
    int deleted[2] = {0};
    for (int others = 0; others <= 1; others++)
        for (int i = listing.count - 1; i >= 0 && total > limit; i--) {
            const ListedFile *file = &listing.files[i];
            const bool own =
                strncmp(path_name(file->path), entry->run.text, strlen(entry->run.text)) == 0;
            if (own == others || !file->size) continue;
            deleted[others] += unlink(file->path) == 0;
            total -= file->size;
        }
    listing_free(&listing);
    *message->text = '\0';
    if (deleted[0] || deleted[1])
        fail(message,
             "kept worlds passed %d MB: deleted the oldest, %d of this run and %d of others",
             (int)(limit >> 20), deleted[0], deleted[1]);
}

bool autosave_store_write(const AutosaveEntry *entry, Error *message) {
    Path own;
    if (!slot_path(entry, entry->slot, &own, message)) return false;
    atomic_file_clear_leftovers(path_folder(own.text).text);
    char hash[32];
    snprintf(hash, sizeof hash, HASH_MARK "%016" PRIx64, world_hash(entry->world));
    const Path twin = find_twin(entry->pool, own.text, hash);
    const Path path = *twin.text ? shared_path(twin.text, hash) : own;
    if (!write_file(path.text, entry, hash, message)) return false;
    if (*twin.text) unlink(own.text);
    if (*twin.text && strcmp(twin.text, path.text) != 0) unlink(twin.text);
    prune(entry, path.text, message);
    return true;
}

static World *open_file(const char *path, const ImportOptions *options, SaveSummary *summary,
                        Error *error) {
    Document document;
    if (!format_load(path, &document, error)) return NULL;
    World *world = save_read(&document, options, summary, error);
    document_free(&document);
    char *hash = world ? strstr(summary->note, HASH_MARK) : NULL;
    if (hash) *hash = '\0';
    return world;
}

World *autosave_store_open_newest(AutosavePool pool, const ImportOptions *options,
                                  SaveSummary *summary, Error *message) {
    Listing listing = autosave_store_list(pool);
    World *world = NULL;
    Error later;
    int tried = 0;
    fail(message, "no world has been kept yet");
    for (; tried < listing.count && !world; tried++)
        world = open_file(listing.files[tried].path, options, summary, tried ? &later : message);
    listing_free(&listing);
    if (world && tried == 1) *message->text = '\0';
    if (world && tried > 1)
        fail(message, "the newest kept world cannot be opened, so this is an older one (%s)",
             message->text);
    return import_resize(options, "--resume", world, message);
}
