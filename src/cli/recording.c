#include "cli/recording.h"

#include "cli/report.h"
#include "io/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool recording_make_way(const char *path, Error *error) {
    Path earlier;
    Error note;
    if (!file_move_aside(path, &earlier, error)) return false;
    if (!*earlier.text) return true;
    fail_at(&note, path, 0, "the earlier recording is renamed %s", earlier.text);
    report(&note);
    return true;
}

static bool has_outputs(const Options *options) {
    return options->outputs.count || options->stats;
}

bool room_recording_is_wanted(const Options *options) {
    return options->record || has_outputs(options);
}

bool room_recording_begin(RoomRecording *recording, const Options *options, Error *error) {
    Path *path = &recording->path;
    if (!room_recording_is_wanted(options)) return true;
    if (options->record) {
        if (!recording_make_way(options->record, error)) return false;
        path_format(path, "%s", options->record);
        recording->stream = fopen(path->text, "we");
    } else {
        path_format(path, "%s/scree-XXXXXX", path_temporary_folder());
        const int descriptor = mkstemp(path->text);
        recording->temporary = descriptor >= 0;
        recording->stream = recording->temporary ? fdopen(descriptor, "w") : NULL;
    }
    return recording->stream || fail_at(error, path->text, 0, "%s", strerror(errno));
}

bool room_recording_close(RoomRecording *recording, Error *error) {
    FILE *stream = recording->stream;
    recording->stream = NULL;
    if (!stream) return true;
    const bool written = !ferror(stream);
    return (fclose(stream) == 0 && written) ||
           fail_at(error, recording->path.text, 0, "not all of the recording could be written");
}

bool room_recording_replay(const RoomRecording *recording, const Options *options,
                           Options *replay) {
    *replay = NO_OPTIONS;
    replay->headless = true;
    replay->script = recording->path.text;
    replay->outputs = options->outputs;
    replay->stats = options->stats;
    replay->materials = options->materials;
    replay->glyphs = options->glyphs;
    // Another account's room could put anything in its tape.
    replay->restricted = options->restricted || (options->join && strchr(options->join, '/'));
    return *recording->path.text && has_outputs(options);
}

void room_recording_free(RoomRecording *recording) {
    if (recording->temporary) unlink(recording->path.text);
}
