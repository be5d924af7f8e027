#include "player/glyph_mode.h"

#include <stdio.h>

// A blank world that follows the screen takes the new mode's size. Any other keeps its own, and
// stays in view if it was.
static void follow_density(Player *player, bool showed_all) {
    Camera *camera = &player->camera;
    const World *world = player_world(player);
    const bool automatic = room_auto_resizes(player->room);
    if (automatic && world_is_all_air(world)) {
        player->world_density = camera->density;
        player_act(player, (Action){.type = ACTION_FIT_SCREEN, .screen = player_capacity(player)});
        camera_zoom(camera, world, 0, player->cursor.cell);
        cursor_go_home(&player->cursor, camera, world);
    } else if (showed_all && (automatic || camera->fits)) {
        camera_fit(camera, world, player->cursor.cell);
    } else {
        camera_zoom(camera, world, showed_all && camera->zoom <= 0 ? ZOOM_MIN : camera->zoom,
                    player->cursor.cell);
        camera_centre(camera, world, player->cursor.cell);
    }
    player_settle(player);
    player_show_hero(player);
}

static void change_mode(Player *player, Glyphs glyphs, int pixel_density) {
    const bool showed_all = camera_shows_all(&player->camera, player_world(player));
    const int before = player->camera.density;
    player->glyphs = player->mode.wanted = glyphs;
    player->mode.pixel_density = pixel_density;
    player->camera.density = player_density(player);
    if (player->camera.density == before) return;
    if (player->tool.size == tool_first_size(before))
        player->tool.size = tool_first_size(player->camera.density);
    follow_density(player, showed_all);
}

void glyph_mode_set(Player *player, Glyphs glyphs, int pixel_density) {
    change_mode(player, glyphs, pixel_density);
    player->mode.named = true;
}

void glyph_mode_step(Player *player) {
    const Glyphs from = player->glyphs;
    change_mode(player, from == GLYPHS_ASCII ? GLYPHS_BLOCKS : GLYPHS_ASCII, PIXELS_DENSITY);
    player->mode.steps++;
    player->mode.stepped_from = from;
}

static const char *why_not(GlyphSupport support, Glyphs wanted) {
    if (wanted == GLYPHS_PIXELS)
        return support.too_slow ? "The link is too slow for pixels"
                                : "This terminal cannot show pixels";
    if (!support.unicode) return "Without a UTF-8 locale there are no block glyphs";
    return "This terminal has no glyphs for fine";
}

static void tell_mode(Player *player, GlyphSupport support) {
    const char *name = glyphs_names[player->glyphs];
    const Point size = camera_capacity(&player->camera);
    if (player->glyphs != player->mode.wanted)
        player_notify(player, NOTICE_INFO, "%s: using %s", why_not(support, player->mode.wanted),
                      name);
    else if (player->camera.density > player->world_density && room_auto_resizes(player->room))
        player_notify(player, NOTICE_INFO, "%s: r starts a new world of %dx%d cells", name, size.x,
                      size.y);
    else if (player->camera.density > 1)
        player_notify(player, NOTICE_INFO, "%s: %dx%d cells to a character", name,
                      player->camera.density, 2 * player->camera.density);
}

bool glyph_mode_follow(Player *player, GlyphSupport support, CommandRunner *run, void *context) {
    if (player->opened_scene) run(context, "zoom fit");
    player->opened_scene = false;

    const ModeChoice choice = player->mode;
    const Glyphs wanted = choice.steps ? glyphs_next(support, choice.stepped_from) : choice.wanted;
    const Glyphs before = player->glyphs, reached = glyphs_nearest(support, wanted);
    char line[32];
    if (reached == GLYPHS_PIXELS)
        snprintf(line, sizeof line, "glyphs pixels %d", support.pixel_density);
    else
        snprintf(line, sizeof line, "glyphs %s", glyphs_names[reached]);
    if (reached != before ||
        (reached == GLYPHS_PIXELS && choice.pixel_density != support.pixel_density))
        run(context, line);
    player->mode = (ModeChoice){.wanted = wanted, .pixel_density = player->mode.pixel_density};
    const bool chosen = choice.named || choice.steps;
    if (chosen || reached != before) tell_mode(player, support);
    return chosen;
}
