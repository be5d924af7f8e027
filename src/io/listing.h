// The files of a folder that may hold worlds, newest first.
#pragma once

#include <stdint.h>
#include <sys/stat.h>
#include <time.h>

static inline struct timespec file_modified(const struct stat *status) {
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}

typedef struct {
    char *path;
    struct timespec time; // of its last change
    int64_t size;
} ListedFile;

typedef struct {
    ListedFile *files;
    int count;
} Listing;

// `folder` ends in a slash. One that cannot be read is empty.
Listing listing_of(const char *folder);
void listing_free(Listing *listing);
