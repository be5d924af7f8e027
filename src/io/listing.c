#include "io/listing.h"

#include "io/formats.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int may_hold_world(const struct dirent *entry) {
    return entry->d_name[0] != '.' && format_may_hold_world(entry->d_name);
}

static int newest_first(const void *one, const void *other) {
    const ListedFile *a = one, *b = other;
    if (a->time.tv_sec != b->time.tv_sec) return a->time.tv_sec < b->time.tv_sec ? 1 : -1;
    if (a->time.tv_nsec != b->time.tv_nsec) return a->time.tv_nsec < b->time.tv_nsec ? 1 : -1;
    return strcmp(b->path, a->path);
}

static void add(Listing *listing, const char *folder, const char *name) {
    char *path = malloc(strlen(folder) + strlen(name) + 1);
    struct stat status;
    if (!path) return;
    stpcpy(stpcpy(path, folder), name);
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        listing->files[listing->count++] =
            (ListedFile){path, file_modified(&status), status.st_size};
    else
        free(path);
}

Listing listing_of(const char *folder) {
    struct dirent **entries;
    const int count = scandir(folder, &entries, may_hold_world, NULL);
    if (count < 0) return (Listing){0};
    Listing listing = {.files = calloc((size_t)count + 1, sizeof(ListedFile))};
    for (int i = 0; i < count; i++) {
        if (listing.files) add(&listing, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    if (listing.files)
        qsort(listing.files, (size_t)listing.count, sizeof(ListedFile), newest_first);
    return listing;
}

void listing_free(Listing *listing) {
    for (int i = 0; i < listing->count; i++) free(listing->files[i].path);
    free(listing->files);
    *listing = (Listing){0};
}
