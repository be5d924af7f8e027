#include "cli/outputs/clip.h"

#include "cli/outputs/picture_film.h"
#include "script/film_clock.h"

#include <math.h>

static bool scrub(Player *player, int ticks, Error *error) {
    return !ticks ||
           player_act(player, (Action){.type = ACTION_SCRUB, .number = ticks}) == ACTION_DONE ||
           fail(error, "cannot rewind");
}

static bool film(Raster *raster, FilmWriter *writer, Player *player, const ClipRequest *request,
                 Error *error) {
    const Overlay overlay = {.idle = true, .clip = true};
    const double seconds = request->ticks / request->tick_rate;
    if (!scrub(player, -request->ticks, error)) return false;
    for (int frame = 0, done = 0; !frame || done < request->ticks; frame++) {
        const double time = (double)frame / DEFAULT_FRAMERATE;
        const int due = min_int((int)lround(time * request->tick_rate), request->ticks);
        if (frame && due == done) continue;
        if (!scrub(player, due - done, error)) return false;
        done = due;
        const FilmFrame shot = {raster_draw(raster, player, &overlay, error), fmin(time, seconds),
                                player_world(player)};
        if (!shot.bitmap || !writer->add(writer, &shot, error)) return false;
    }
    return writer->end(writer, seconds, error);
}

bool clip_write(const RasterSetup *setup, Player *player, const ClipRequest *request,
                Error *error) {
    RasterSetup own = *setup;
    own.keeps_size = true;
    Raster *raster = raster_new(&own, error);
    FilmWriter *writer =
        raster ? picture_film_open(request->path.text, request->format, setup->style,
                                   DEFAULT_FRAMERATE, request->ticks / request->tick_rate, error)
               : NULL;
    const bool whole = writer && film(raster, writer, player, request, error);
    if (writer) writer->free(writer);
    raster_free(raster);
    return whole;
}
