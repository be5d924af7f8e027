#include "storage/rescue.h"

#include "io/formats.h"
#include "io/paths.h"
#include "io/save.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool rescue_world(const World *world, Error *error) {
    Path path;
    int descriptor = -1;
    errno = EEXIST;
    for (long n = getpid(); descriptor < 0 && errno == EEXIST; n++)
        if (path_format(&path, "%s/scree-%06ld" SAVE_ENDING, path_temporary_folder(), n))
            descriptor = open(path.text, O_WRONLY | O_CREAT | O_EXCL, 0600);
        else
            return false;
    if (descriptor < 0) return false;
    close(descriptor);
    if (!format_save(FORMAT_SAVE, world, path.text, &(Error){0})) return unlink(path.text), false;
    fail(error, "%s; it is in %s", error->text, path.text);
    return true;
}
