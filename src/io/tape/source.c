#include "io/tape/source.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool source_scan_path(TapeScanner *scanner, const char *from, Path *path) {
    char *name = scan_text(scanner);
    if (!name) return false;
    const int folder = (int)(path_name(from) - from);
    const bool beside = folder && access(name, F_OK) != 0 &&
                        path_format(path, "%.*s%s", folder, from, name) &&
                        access(path->text, F_OK) == 0;
    const bool found = beside || path_format(path, "%s%s", strcmp(name, "-") ? "" : "./", name);
    free(name);
    return found || fail(scanner->error, "the path is too long");
}
