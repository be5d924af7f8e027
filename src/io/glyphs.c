#include "io/glyphs.h"

#include "io/paths.h"

#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>

const char *const glyphs_names[] = {"ascii", "blocks", "fine", "pixels", NULL};

bool glyphs_find(const char *name, Glyphs *glyphs) {
    for (int i = 0; glyphs_names[i]; i++)
        if (strcasecmp(name, glyphs_names[i]) == 0) return *glyphs = (Glyphs)i, true;
    return false;
}

static bool find_path(Path *path) {
    return path_in_folder(path, FOLDER_STATE, "glyphs", &(Error){0});
}

// Not through an AtomicFile: waiting for the disk would make the key stall.
void glyphs_remember(Glyphs glyphs) {
    Path path;
    if (!find_path(&path) || !path_make_folders(path.text, &(Error){0})) return;
    FILE *file = fopen(path.text, "w");
    if (!file) return;
    fprintf(file, "%s\n", glyphs_names[glyphs]);
    (void)fclose(file);
}

bool glyphs_recall(const char *settings, Glyphs *glyphs) {
    Path path;
    struct stat chosen, edited;
    if (!find_path(&path) || stat(path.text, &chosen) != 0 || !S_ISREG(chosen.st_mode))
        return false;
    if (settings && stat(settings, &edited) == 0 && edited.st_mtime > chosen.st_mtime) return false;
    char name[16];
    FILE *file = fopen(path.text, "r");
    const bool read = file && fscanf(file, "%15s", name) == 1;
    if (file) (void)fclose(file);
    return read && glyphs_find(name, glyphs);
}
