#include "storage/loading.h"

#include "io/autosave_store.h"
#include "io/formats.h"
#include "player/command.h"
#include "player/hero_control.h"
#include "storage/names.h"

ImportOptions loading_options(const Player *player) {
    const Point fit = camera_capacity(&player->camera);
    return (ImportOptions){.materials = room_materials(player->room),
                           .seed = world_seed(player_world(player)),
                           .fit_width = fit.x,
                           .fit_height = fit.y};
}

static World *read_world(const Player *player, const Path *path, Error *error) {
    const ImportOptions options = loading_options(player);
    return format_open(path->text, &options, error);
}

bool loading_world(Player *player, CurrentFile *current, bool confined, const char *name,
                   Error *error) {
    Path path;
    if (!name_to_read(LIBRARY_SAVES, confined, name, &path, error)) return false;
    World *world = read_world(player, &path, error);
    if (!world) return false;
    if (!hero_control_open_world(player, world)) return true;
    current_file_opened(current, room_world_number(player->room), path.text);
    if (!player->notice.kind)
        player_notify(player, NOTICE_INFO, "opened %s; u goes back", path_name(path.text));
    return true;
}

bool loading_last_world(Player *player, Error *error) {
    const ImportOptions options = loading_options(player);
    World *world = autosave_store_open_newest(POOL_OWN, &options, &(SaveSummary){0}, error);
    if (!world) return false;
    if (!hero_control_open_world(player, world)) return true;
    if (*error->text)
        player_notify(player, NOTICE_ERROR, "%s", error->text);
    else if (!player->notice.kind)
        player_notify(player, NOTICE_INFO, "opened your last world; Ctrl+O lists the others");
    return true;
}

bool loading_stamp(Player *player, bool confined, const char *name, Error *error) {
    Path path;
    if (!name_to_read(LIBRARY_STAMPS, confined, name, &path, error)) return false;
    World *stamp = read_world(player, &path, error);
    if (!stamp) return false;
    player_set_clipboard(player, stamp);
    return command_run(player, "tool paste", error);
}
