#include "io/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_errno(Error *error, const char *name) {
    return fail_at(error, name, 0, "%s", strerror(errno));
}

// Reads on until the end, or until the document holds `capacity` bytes.
static bool read_up_to(int descriptor, size_t capacity, Document *document) {
    char *bytes = realloc((void *)document->bytes, capacity + 1);
    if (!bytes) return false;
    document->bytes = bytes;
    ssize_t count = 1;
    while (document->size < capacity && count > 0) {
        count = read(descriptor, bytes + document->size, capacity - document->size);
        if (count > 0) document->size += (size_t)count;
    }
    bytes[document->size] = '\0';
    return count >= 0;
}

static bool read_document(int descriptor, size_t limit, LimitOf *limit_of, Document *document,
                          Error *error) {
    struct stat status;
    size_t capacity = BUFSIZ;
    if (fstat(descriptor, &status) != 0 || !read_up_to(descriptor, capacity, document))
        return fail_errno(error, document->name);
    if (limit_of) limit = limit_of(document);
    // One byte more than the limit is enough to know that it was passed.
    const size_t stated = (size_t)status.st_size;
    while (stated <= limit && document->size <= limit) {
        if (document->size < capacity) return true;
        capacity = capacity <= stated     ? stated + 1
                   : capacity < limit / 2 ? 2 * capacity
                                          : limit + 1;
        if (!read_up_to(descriptor, capacity, document)) return fail_errno(error, document->name);
    }
    const bool in_megabytes = limit >= 1 << 20;
    return fail_at(error, document->name, 0, "larger than the limit of %zu %s",
                   limit >> (in_megabytes ? 20 : 10), in_megabytes ? "MB" : "kB");
}

static bool read_path(const char *path, size_t limit, LimitOf *limit_of, Document *document,
                      Error *error) {
    const bool piped = strcmp(path, "-") == 0;
    *document = (Document){.name = piped ? "standard input" : path};
    const int descriptor = piped ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) return fail_errno(error, path);
    const bool whole = read_document(descriptor, limit, limit_of, document, error);
    if (!piped) close(descriptor);
    if (!whole) document_free(document);
    return whole;
}

bool file_read(const char *path, size_t limit, Document *document, Error *error) {
    return read_path(path, limit, NULL, document, error);
}

bool file_read_by_content(const char *path, LimitOf *limit_of, Document *document, Error *error) {
    return read_path(path, 0, limit_of, document, error);
}

void document_free(Document *document) {
    free((void *)document->bytes);
    document->bytes = NULL;
    document->size = 0;
}

// A rename would cut such a file off from the descriptor that the shell has opened on it.
static int standard_stream(const char *path) {
    if (strcmp(path, "-") == 0 || path_is_same_file(path, "/dev/stdout")) return STDOUT_FILENO;
    return path_is_same_file(path, "/dev/stderr") ? STDERR_FILENO : -1;
}

// A writer holds a lock on its temporary file, so one with no lock was left by a kill.
static bool lock(int descriptor, const char *path) {
    struct stat opened, named;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

static void remove_if_left(const char *path) {
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) return;
    if (lock(descriptor, path)) unlink(path);
    close(descriptor);
}

void atomic_file_clear_leftovers(const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries) return;
    Path path;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (fnmatch(".*.part", entry->d_name, 0) == 0 &&
            path_format(&path, "%s%s", folder, entry->d_name))
            remove_if_left(path.text);
    closedir(entries);
}

static int create_locked(const char *path, mode_t mode) {
    remove_if_left(path);
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0 || lock(descriptor, path)) return descriptor;
    close(descriptor);
    errno = EEXIST;
    return -1;
}

static int open_temporary(AtomicFile *file, const struct stat *old) {
    const char *target = file->target.text;
    if (old && access(target, W_OK) != 0) return -1;
    int descriptor = -1;
    errno = EEXIST;
    for (int n = 0; descriptor < 0 && errno == EEXIST; n++)
        if (path_format(&file->temporary, "%s.%.200s.%d.part", path_folder(target).text,
                        path_name(target), n))
            descriptor = create_locked(file->temporary.text, old ? old->st_mode & 0777 : 0666);
    // Only root may give a file away, and not every disk has modes: neither stops a save.
    if (descriptor >= 0 && old) {
        (void)!fchown(descriptor, old->st_uid, old->st_gid);
        (void)fchmod(descriptor, old->st_mode & 0777);
    }
    return descriptor;
}

static int open_descriptor(AtomicFile *file, const char *path) {
    const int standard = standard_stream(path);
    if (standard >= 0) {
        fflush(stdout);
        return dup(standard);
    }
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (!path_resolve(&file->target, path)) return -1;
    return open_temporary(file, exists ? &old : NULL);
}

bool atomic_file_begin(AtomicFile *file, const char *path, Error *error) {
    *file = (AtomicFile){0};
    if (!path_format(&file->name, "%s", strcmp(path, "-") == 0 ? "standard output" : path))
        return fail_errno(error, path);
    const int descriptor = open_descriptor(file, path);
    if (descriptor < 0) return fail_errno(error, file->name.text);
    file->stream = fdopen(descriptor, "w");
    if (file->stream) return true;
    fail_errno(error, file->name.text);
    close(descriptor);
    atomic_file_abandon(file);
    return false;
}

// Makes the rename itself outlast a power cut.
static void sync_folder_of(const char *file) {
    const int descriptor = open(path_folder(file).text, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

static bool put_in_place(AtomicFile *file) {
    if (fflush(file->stream) != 0 || ferror(file->stream)) return false;
    if (!file->temporary.text[0]) return true;
    if (fsync(fileno(file->stream)) != 0) return false;
    if (rename(file->temporary.text, file->target.text) != 0) return false;
    file->temporary.text[0] = '\0';
    sync_folder_of(file->target.text);
    return true;
}

bool atomic_file_commit(AtomicFile *file, Error *error) {
    const bool written = put_in_place(file) || fail_errno(error, file->name.text);
    atomic_file_abandon(file);
    return written;
}

void atomic_file_abandon(AtomicFile *file) {
    if (file->temporary.text[0]) unlink(file->temporary.text);
    if (file->stream) fclose(file->stream);
    file->temporary.text[0] = '\0';
    file->stream = NULL;
}

bool atomic_file_end(AtomicFile *file, bool whole, Error *error) {
    if (whole) return atomic_file_commit(file, error);
    atomic_file_abandon(file);
    return false;
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error) {
    AtomicFile file;
    if (!atomic_file_begin(&file, path, error)) return false;
    fwrite(bytes, 1, size, file.stream);
    return atomic_file_commit(&file, error);
}

// The new name is first taken as an empty file, so two processes cannot choose the same one.
bool file_move_aside(const char *path, Path *moved, Error *error) {
    struct stat status;
    Path real;
    *moved->text = '\0';
    if (standard_stream(path) >= 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        !status.st_size)
        return true;
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && path_resolve(&real, path))
        path = real.text;
    const char *ending = path_ending(path);
    int descriptor = -1;
    errno = EEXIST;
    for (int n = 1; descriptor < 0 && errno == EEXIST; n++)
        if (path_format(moved, "%.*s.%d%s", (int)(ending - path), path, n, ending))
            descriptor = open(moved->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0) return fail_errno(error, path);
    close(descriptor);
    if (rename(path, moved->text) == 0) return true;
    fail_errno(error, path);
    unlink(moved->text);
    return false;
}
