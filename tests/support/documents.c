#include "support/documents.h"

#include <dirent.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

Document text_document(const char *text) {
    return (Document){"in", text, strlen(text)};
}

Document world_document(Format format, const World *world) {
    char *bytes = NULL;
    size_t size = 0;
    Error error;
    FILE *stream = open_memstream(&bytes, &size);
    ck_assert_msg(format_write(format, world, stream, &error), "%s", error.text);
    fclose(stream);
    return (Document){"in", bytes, size};
}

ImportOptions plain_import_options(void) {
    return (ImportOptions){.materials = builtin_materials(), .seed = 1};
}

World *must_read(Document document) {
    const ImportOptions options = plain_import_options();
    Error error;
    World *world = format_read(&document, &options, &error);
    ck_assert_msg(world, "%s", error.text);
    return world;
}

World *must_open(const char *path) {
    const ImportOptions options = plain_import_options();
    Error error;
    World *world = format_open(path, &options, &error);
    ck_assert_msg(world, "%s", error.text);
    return world;
}

void assert_refused(Document document, const char *part) {
    const ImportOptions options = plain_import_options();
    Error error;
    ck_assert_msg(!format_read(&document, &options, &error), "read, but expected: %s", part);
    assert_contains(error.text, part);
}

void assert_contains(const char *text, const char *part) {
    ck_assert_msg(strstr(text, part), "no '%s' in: %.900s", part, text);
}

World *busy_world(uint64_t seed) {
    const Materials *materials = builtin_materials();
    const char *names[MAX_KINDS + 1] = {0};
    for (int kind = 0, count = 0; kind < materials->count; kind++)
        if (!materials->of[kind].hidden) names[count++] = materials->of[kind].name;
    World *world = random_world(names, seed);
    world_step(world, 20);
    return world;
}

Cell cell_as_drawn(const World *world, int x, int y) {
    Cell cell = world_get(world, x, y);
    world_show_heroes(world, x, y, 1, &cell);
    return cell;
}

int count_files(const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries) return 0;
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(entries));)
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    closedir(entries);
    return count;
}

void limit_file_size(long bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < 0 ? limit.rlim_max : (rlim_t)bytes;
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
}
