#include "storage/clips.h"

#include "storage/names.h"

#include <math.h>
#include <unistd.h>

typedef struct {
    const Clips *clips;
    Player *player;
    Autosave *autosave;
    ClipRequest request;
} ClipJob;

static bool write_job(const void *context, Error *message) {
    const ClipJob *job = context;
    room_remove_listener(job->player->room, &job->autosave->listener); // a rewind would set it off
    room_set_guard(job->player->room, NULL, NULL);
    if (!job->clips->write(job->clips->context, job->player, &job->request, message)) return false;
    fail(message, "saved %s: the last %.1f seconds", name_shown(job->request.path.text).text,
         job->request.ticks / job->request.tick_rate);
    return true;
}

static bool choose_path(Clips *clips, const char *name, bool confined, ClipRequest *clip,
                        Error *error) {
    Path *path = &clip->path;
    *path = name_with_ending(name, ".gif");
    for (bool taken = !*name; taken; taken = access(path->text, F_OK) == 0)
        path_format(path, "clip-%d.gif", ++clips->last_number);
    if (!format_of_path(path->text, &clip->format, error) || clip->format < FORMAT_GIF ||
        clip->format > FORMAT_WEBM)
        return fail_at(error, path->text, 0, "a clip ends in .gif, .mp4 or .webm");
    return path_make_output_folders(path->text, confined, error) &&
           (!confined || path_check_below(path->text, error)) &&
           name_check_regular(path->text, error) &&
           file_check_kind(path->text, format_file_kind(clip->format), error);
}

bool clips_start(Clips *clips, Player *player, Autosave *autosave, const FileRequest *request,
                 bool confined, Error *error) {
    if (!clips->write) return fail(error, "a clip cannot be made here");
    ClipJob job = {clips, player, autosave, {.tick_rate = clock_rate(player_clock(player))}};
    const int kept = history_ticks_behind(room_history(player->room));
    job.request.ticks = (int)fmin(ceil(request->clip_seconds * job.request.tick_rate), kept);
    if (!job.request.ticks)
        return fail(error, "nothing has moved yet, so there is nothing to film");
    if (!choose_path(clips, request->name, confined, &job.request, error)) return false;
    // A tape's films replace their own kind, as its other outputs do.
    if (!confined && !request->replace && access(job.request.path.text, F_OK) == 0) {
        char again[PROMPT_SIZE];
        snprintf(again, sizeof again, "clip! %.3f", job.request.ticks / job.request.tick_rate);
        return name_ask_to_replace(player, again, request->name, job.request.path.text, error);
    }
    // A tape waits its turn, as it cannot try again.
    if (confined && !background_write_collect(&clips->writers, MAX_WRITERS - 1, error))
        return false;
    if (!background_write_start(&clips->writers, write_job, &job))
        return fail(error, "too busy to make another clip: try again in a moment");
    player_notify(player, NOTICE_INFO, "filming %s...", name_shown(job.request.path.text).text);
    return true;
}

void clips_watch(Clips *clips, Player *player) {
    Error message;
    const bool made = background_write_collect(&clips->writers, MAX_WRITERS, &message);
    if (*message.text) player_notify(player, made ? NOTICE_INFO : NOTICE_ERROR, "%s", message.text);
}

bool clips_finish(Clips *clips, Error *error) {
    return background_write_collect(&clips->writers, 0, error);
}
