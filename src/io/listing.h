// The files of a folder that may hold worlds, newest first.
#pragma once

#include <stdint.h>
#include <time.h>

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
